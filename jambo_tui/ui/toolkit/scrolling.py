"""A pane that is longer than its window."""

from textual.geometry import Region

from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.pane import Pane


class ScrollingPane(Pane):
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
