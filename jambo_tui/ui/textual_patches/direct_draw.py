"""Turning what is painted into text for one client's terminal."""

from collections.abc import Callable, Iterable
from itertools import chain

from rich.color import ColorSystem
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual.app import App
from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.widget import Widget

from jambo_tui.ui.textual_patches.first_frame import settling


class DirectDrawMixin(App[None]):
    def draw_directly(
        self,
        pane: Widget,
        stretches: list[Region],
        segments_in: Callable[[list[Region]], list[list[Segment]]],
    ) -> bool:
        """Send a pane's changes past the compositor, which takes twice as long as all else that
        a key causes. Returns False if something may lie over the pane."""
        origin = self._unobscured_origin(pane)
        if origin is None or self._driver is None:
            return False
        filters, background = pane.get_line_filters(), pane.background_colors[1]
        # Stretches in one style, such as the sides of a card, share its colour codes.
        by_style: dict[Style | None, list[Segment]] = {}
        for stretch, segments in zip(stretches, segments_in(stretches), strict=True):
            for line_filter in filters:
                segments = line_filter.apply(segments, background)
            place = f"\x1b[{origin.y + stretch.y + 1};{origin.x + stretch.x + 1}H"
            style = segments[0].style
            by_style.setdefault(style, []).extend([Segment(place, style), *segments])
        self._driver.write(_ansi(chain.from_iterable(by_style.values()), self.console))
        pane._styles_cache.clear()  # for the next time that the compositor draws it
        return True

    def _unobscured_origin(self, pane: Widget) -> Offset | None:
        if self._batch_count or not self._running or self.screen in settling:
            return None
        screen, area = self.screen, pane.content_region
        if screen._layout_required or screen._scroll_required or screen.size != self.size:
            return None
        for widget, (region, clip) in screen._compositor.visible_widgets.items():  # front to back
            if widget is pane:
                return area.offset if clip.contains_region(area) else None
            if region.overlaps(area):
                return None
        return None


def _ansi(segments: Iterable[Segment], console: Console) -> str:
    depth = console._color_system or ColorSystem.STANDARD
    output, current = [], ""
    for text, style, _ in segments:
        codes = "" if style is None else Strip.render_ansi(style, depth)
        output.append(text if codes == current else f"\x1b[0;{codes or 0}m{text}")
        current = codes
    return "".join(output) + ("\x1b[m" if current else "")


# Styles and blank strips are shared, and would keep the colour codes of their first user.
PATCHES = ((Strip, "render", _ansi),)
