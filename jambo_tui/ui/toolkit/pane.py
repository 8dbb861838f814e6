"""A widget that is drawn on a canvas, and sends the terminal only the cells that changed."""

from typing import TYPE_CHECKING

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from jambo_tui.ui.textual_patches.direct_draw import Encoded, SpanEncoder
from jambo_tui.ui.toolkit.base_app import BaseApp
from jambo_tui.ui.toolkit.canvas import Canvas


class Pane(Widget):
    ALLOW_SELECT = False

    if TYPE_CHECKING:

        @property
        def app(self) -> BaseApp: ...  # type: ignore[override]

    class Clicked(Message):
        """A hit region was clicked whose target is not a key."""

        def __init__(self, target: object) -> None:
            super().__init__()
            self.target = target

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._canvas = Canvas(0, 0)
        # Both last until Textual next draws the pane, as it does after any change of style.
        self._styles: dict[str, Style] = {}
        self._encoder: SpanEncoder | None = None

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def repaint(self) -> None:
        before, size = self._canvas, self.size
        if (before.width, before.height) != size or not size:
            self._canvas = Canvas(0, 0)  # or a hidden pane would come back as it was
            self.refresh()  # it is painted when its first line is asked for
            return
        self._paint_afresh(size)
        if changes := list(self._canvas.differences(before)):
            self.app.show_changes(self, changes)

    def encode(self, stretch: Region) -> list[Encoded]:
        """What is painted in a region that is one line high."""
        self._encoder = self._encoder or SpanEncoder(self)
        spans = self._canvas.row(stretch.y, stretch.x, stretch.right)
        return self._encoder.encode(spans, self._style)

    def render_lines(self, crop: Region) -> list[Strip]:
        self._styles, self._encoder = {}, None
        size = self.size
        if self._canvas.area.size != size or self._canvas.is_ascii != self.app.is_ascii:
            self._paint_afresh(size)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        if y >= self._canvas.height:
            return Strip.blank(self.size.width, self._style(""))
        segments = [Segment(text, self._style(style)) for text, style in self._canvas.row(y)]
        return Strip(segments).adjust_cell_length(self._canvas.width, self._style(""))

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        target = None if offset is None else self._canvas.target_at(*offset)
        if isinstance(target, str):
            self.app.simulate_key(target)
        elif target is not None:
            self.post_message(self.Clicked(target))

    def _style(self, style: str) -> Style:
        if style not in self._styles:
            self._styles[style] = (
                self._style("") + self.app.named_style(style) if style else self.rich_style
            )
        return self._styles[style]

    def _paint_afresh(self, size: Size) -> None:
        self._canvas = Canvas(*size, self.app.is_ascii)
        self.paint(self._canvas)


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
