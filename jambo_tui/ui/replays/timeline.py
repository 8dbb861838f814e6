"""A replay as one line: where the cursor is, whose turn it was when, and the speed of autoplay."""

from collections.abc import Mapping

from textual import events
from textual.geometry import Region

from jambo_tui.replay import Cursor
from jambo_tui.text.spans import Span, width_of
from jambo_tui.ui.table.gold_chart import SEAT_STYLES
from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.chart import Seek, add_seek_regions, column_of, number_at
from jambo_tui.ui.toolkit.pane import Pane


class Timeline(Pane):
    """A click or a drag reaches the screen as `Pane.Clicked` with a `Seek`."""

    def __init__(self) -> None:
        super().__init__()
        self.marks: Mapping[int, Span] = {}  # one character at a move's number
        self._cursor: Cursor | None = None
        self._speed = ""

    def show(self, cursor: Cursor, speed: str) -> None:
        self._cursor, self._speed = cursor, speed
        self.repaint()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        target = self._canvas.target_at(event.x, event.y)
        if event.button == 1 and isinstance(target, Seek):
            self.post_message(self.Clicked(target))

    def paint(self, canvas: Canvas) -> None:
        if (cursor := self._cursor) is None:
            return
        turn = f"{cursor.moment.turn:>{len(str(cursor.turns))}}"
        buttons = [
            ("l", "l", " last  "),
            ("t", "t", f" turn {turn} of {cursor.turns}  "),
            ("minus", "-", f" {self._speed:^3} "),
            ("plus", "+", " "),
        ]
        start = _draw_button(canvas, 1, "f", "f", " first ")
        x = canvas.width - sum(width_of([(sign + words, "")]) for _, sign, words in buttons)
        self._draw_track(canvas, Region(start, 0, max(0, x - 1 - start), 1), cursor)
        for button in buttons:
            x = _draw_button(canvas, x, *button)

    def _draw_track(self, canvas: Canvas, track: Region, cursor: Cursor) -> None:
        here = column_of(cursor.number, cursor.last, track.width)
        for column in range(here):
            seat = cursor.active_at(number_at(column, cursor.last, track.width))
            canvas.text(track.x + column, 0, "━", SEAT_STYLES[seat])
        canvas.text(track.x + here, 0, "─" * (track.width - here), "faint")
        add_seek_regions(canvas, track, cursor.last)
        for number, mark in self.marks.items():
            x = track.x + column_of(number, cursor.last, track.width)
            canvas.text(x, 0, *mark)
            canvas.add_hit_region(Region(x, 0, 1, 1), Seek(number))
        canvas.text(track.x + here, 0, "●", "accent strong")


def _draw_button(canvas: Canvas, x: int, key: str, sign: str, words: str) -> int:
    end = canvas.write(x, 0, [(sign, "key"), (words, "muted")])
    canvas.add_hit_region(Region(x, 0, end - x, 1), key)
    return end
