"""Widgets that are drawn on a canvas, and send the terminal only the cells that changed."""

import functools
from typing import TYPE_CHECKING

from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip

from jambo_tui.text.ansi import Stretch
from jambo_tui.text.notation import KeyHints, key_label
from jambo_tui.ui.textual_patches.drawing import DirectDrawWidget, SpanRenderer
from jambo_tui.ui.toolkit.base_app import BaseApp
from jambo_tui.ui.toolkit.canvas import Canvas


class Pane(DirectDrawWidget):
    ALLOW_SELECT = False

    if TYPE_CHECKING:

        @property
        def app(self) -> BaseApp: ...  # type: ignore[override]

    class Clicked(Message):
        """A hit region was clicked whose target is not a key."""

        def __init__(self, pane: "Pane", target: object) -> None:
            super().__init__()
            self.pane = pane
            self.target = target

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._canvas = Canvas(0, 0)
        # Kept until Textual next draws the pane, as it does after any change of style.
        self._renderer: SpanRenderer | None = None

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def repaint(self) -> None:
        before, area = self._canvas, self.unobscured_area()
        width, height = self.size if area is None else area[2:]
        if before.width != width or before.height != height or not width * height:
            self._canvas = Canvas(0, 0)  # or a hidden pane would come back as it was
            self.refresh()  # it is painted when its first line is asked for
            return
        self._paint_afresh(width, height)
        if not (changes := self._canvas.differences(before)):
            return
        if area is None:
            self.refresh(*(Region(each.x, each.y, each.width, 1) for each in changes))
        else:
            self.draw_directly(self._span_renderer().output(changes, area, self.app.named_style))

    def redraw(self, was_hidden: bool) -> None:
        """Paint and send all of it, after it has been moved."""
        if was_hidden:
            self._renderer = None  # its styles may have changed unseen
        if (area := self.unobscured_area()) is None:
            self._canvas = Canvas(0, 0)
            self.refresh()
            return
        self._paint_afresh(*area.size)
        rows = self._canvas.whole_rows()
        self.draw_directly(self._span_renderer().output(rows, area, self.app.named_style))

    def render_lines(self, crop: Region) -> list[Strip]:
        self._renderer, size = None, self.size
        if self._canvas.area.size != size or self._canvas.is_ascii != self.app.is_ascii:
            self._paint_afresh(*size)
        if crop != self._canvas.area or not self.is_undecorated:
            return super().render_lines(crop)
        renderer, named_style = self._span_renderer(), self.app.named_style
        rows = map(self._canvas.row, crop.line_range)
        return [Strip(renderer.filtered(row, named_style), crop.width) for row in rows]

    def render_line(self, y: int) -> Strip:
        row = self._canvas.row(y) if y < self._canvas.height else [(" " * self.size.width, "")]
        return Strip(self._span_renderer().segments(row, self.app.named_style))

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        target = None if offset is None else self._canvas.target_at(*offset)
        if isinstance(target, str):
            self.app.simulate_key(target)
        elif target is not None:
            self.post_message(self.Clicked(self, target))

    def _span_renderer(self) -> SpanRenderer:
        self._renderer = self._renderer or self.app.span_renderer_for(self)
        return self._renderer

    def _paint_afresh(self, width: int, height: int) -> None:
        self._canvas = Canvas(width, height, self.app.is_ascii)
        self.paint(self._canvas)


class PaneContainer(DirectDrawWidget):
    """A container whose panes can change places without the whole screen being drawn again."""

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


def window(count: int, fitting: int, selected: int | None, start: int) -> range:
    """Which of `count` things to show, scrolled from `start` as far as the selection needs."""
    if selected is not None:
        start = min(max(start, selected - fitting + 1), selected)
    start = max(0, min(start, count - fitting))
    return range(start, min(count, start + fitting))


def draw_scroll_arrows(
    canvas: Canvas, shown: range, count: int, keys: tuple[str, str], top: int = 0
) -> None:
    """Mark the ends at which a `window` hides rows. A click there presses one of `keys`."""
    for arrow, y, key, is_more in (
        ("▲", top, keys[0], shown.start > 0),
        ("▼", canvas.height - 1, keys[1], shown.stop < count),
    ):
        if is_more:
            canvas.text(canvas.width - 1, y, arrow, "key")
            canvas.add_hit_region(Region(canvas.width - 2, y, 2, 1), key)


class ScrollingPane(Pane):
    """A pane whose content is longer than its window."""

    wheel_rows = 3

    def move(self, rows: int) -> None:
        raise NotImplementedError

    def turn_pages(self, pages: int) -> None:
        self.move(pages * max(1, self.size.height - 3))

    def on_mouse_scroll_up(self) -> None:
        self.move(-self.wheel_rows)

    def on_mouse_scroll_down(self) -> None:
        self.move(self.wheel_rows)


def draw_scroll_bar(canvas: Canvas, area: Region, top: int, length: int) -> None:
    """Down the right edge of `area`. A click above or below the thumb turns a page."""
    if length <= area.height:
        return
    x, track = area.right - 1, area.height - 2
    size = max(1, track * area.height // length)
    start = area.y + 1 + round((track - size) * top / (length - area.height))
    for y in range(area.y + 1, area.bottom - 1):
        is_thumb = start <= y < start + size
        canvas.text(x, y, "┃" if is_thumb else "│", "primary" if is_thumb else "faint")
    canvas.text(x, area.y, "▲", "key" if top else "faint")
    canvas.text(x, area.bottom - 1, "▼", "key" if top + area.height < length else "faint")
    canvas.add_hit_region(Region(x - 1, area.y, 2, start - area.y), "pageup")
    canvas.add_hit_region(Region(x - 1, start + size, 2, area.bottom - start - size), "pagedown")


class KeyBar(Pane):
    """The line of keys at the foot of a screen. Clicking one presses it.

    Keys that do not fit are left out from the middle, so put the way out last.
    """

    def __init__(self) -> None:
        super().__init__()
        self._keys: KeyHints = ()

    def show(self, keys: KeyHints) -> None:
        if tuple(keys) != self._keys:
            self._keys = tuple(keys)
            self.repaint()

    def paint(self, canvas: Canvas) -> None:
        keys = list(self._keys)
        while len(keys) > 2 and sum(_key_width(*entry) for entry in keys) > canvas.width:
            del keys[-3]
            while len(keys) > 2 and not keys[-3][1]:  # it shared the words that have just gone
                del keys[-3]
        x = 1
        for key, action in keys:
            # A key with no words shares those of the next: ("left", ""), ("right", "card").
            spans = [(key_label(key), "key"), (f" {action}  " if action else "", "muted")]
            x = canvas.button(x, 0, spans, key)


def _key_width(key: str, action: str) -> int:
    return len(key_label(key)) + (len(action) + 3 if action else 0)
