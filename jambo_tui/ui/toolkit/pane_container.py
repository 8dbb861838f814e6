"""A widget whose panes can change places without the whole screen being drawn again."""

import functools
from typing import TYPE_CHECKING

from textual.geometry import Region, Size

from jambo_tui.text.ansi import Stretch
from jambo_tui.ui.textual_patches.drawing import DirectDrawWidget
from jambo_tui.ui.toolkit.base_app import BaseApp
from jambo_tui.ui.toolkit.pane import Pane


class PaneContainer(DirectDrawWidget):
    BLANK = True  # so Textual does not render it line by line

    if TYPE_CHECKING:

        @property
        def app(self) -> BaseApp: ...  # type: ignore[override]

    def move_panes(self) -> list[Pane] | None:
        """Apply its layout again, and return the panes that it has drawn in a new place.

        None means that Textual will do so later.
        """
        panes = [child for child in self.children if isinstance(child, Pane)]
        if not panes or len(panes) < len(self.children) or not self.can_lay_out_directly():
            for child in self.children[:1]:
                child.refresh(layout=True)  # an arrangement is renewed for a child's sake
            return None
        before = [pane.unobscured_area() for pane in panes]
        self.lay_out_directly()
        areas, area = [pane.unobscured_area() for pane in panes], self.content_region
        moved = []
        for pane, old, new in zip(panes, before, areas, strict=True):
            if old != new:
                pane.redraw(was_hidden=old is None)
                moved.append(pane)
        gaps = _gaps(area.size, tuple(each.translate(-area.offset) for each in areas if each))
        renderer = self.app.span_renderer_for(self)
        self.draw_directly(renderer.output(gaps, area, self.app.named_style))
        return moved


@functools.lru_cache(maxsize=256)
def _gaps(size: Size, regions: tuple[Region, ...]) -> list[Stretch]:
    """Blanks for all that the regions leave uncovered."""
    gaps = []
    for y in range(size.height):
        x, covered = 0, sorted(each.column_span for each in regions if y in each.line_range)
        for start, stop in (*covered, (size.width, size.width)):
            if start > x:
                gaps.append(Stretch(x, y, start - x, [(" " * (start - x), "")]))
            x = max(x, stop)
    return gaps
