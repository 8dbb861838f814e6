"""A page's listing, with a header and a marked row. Only the rows in sight are laid out."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region
from textual.message import Message

from jambo_tui.page import Listing, Row, spans_of
from jambo_tui.text.spans import Spans
from jambo_tui.ui.toolkit.canvas import Canvas, width_of, wrap
from jambo_tui.ui.toolkit.pane import Pane, ScrollingPane, draw_scroll_arrows, window

_GAP, _WIDEST_GAP = 2, 14
_MEASURED_ROWS = 200
_STEPS = {"up": -1, "down": 1}
_PAGES = {"left": -1, "pageup": -1, "right": 1, "pagedown": 1, "home": -10_000, "end": 10_000}


class _RowTarget(NamedTuple):
    place: int


class Rows(ScrollingPane):
    """One click marks a row, and another on it does what Enter does."""

    class CursorMoved(Message):
        """The marked row may have changed."""

    def __init__(self) -> None:
        super().__init__()
        self._listing = Listing((), ())
        self._widths: list[int] = []
        self._place = 0
        self._first = 0

    @property
    def marked(self) -> Row | None:
        return self._listing.rows[self._place] if self._listing.rows else None

    def show(self, listing: Listing) -> None:
        """The mark stays on its item, or else in its place."""
        marked, items = self.marked, [row.item for row in listing.rows]
        self._listing, self._widths = listing, _natural_widths(listing)
        self.mark(items.index(marked.item) if marked and marked.item in items else self._place)

    def mark(self, place: int) -> None:
        self._place = max(0, min(place, len(self._listing.rows) - 1))
        self.repaint()
        self.post_message(self.CursorMoved())

    def press(self, key: str) -> bool:
        """Returns whether it took the key."""
        if key in _STEPS:
            self.mark(self._place + _STEPS[key])
        elif key in _PAGES:
            self.move(_PAGES[key] * max(1, self.size.height - 2))
        return key in _STEPS or key in _PAGES

    def move(self, rows: int) -> None:
        """Scroll, and take the mark along."""
        self._first += rows
        self.mark(self._place + rows)

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        message.stop()
        if message.target == _RowTarget(self._place):
            self.app.simulate_key("enter")
        elif isinstance(message.target, _RowTarget):
            self.mark(message.target.place)

    def paint(self, canvas: Canvas) -> None:
        columns, rows = self._listing.columns, self._listing.rows
        if not rows:
            lines = wrap([(self._listing.when_empty, "muted")], canvas.width - 8)
            for y, line in enumerate(lines, (canvas.height - len(lines)) // 2):
                canvas.centre(canvas.area, y, line)
            return
        cells = _cells_in(canvas.width - 1, self._widths)
        self._draw_row(canvas, 0, cells, [[(each.title, "muted marked")] for each in columns])
        shown = window(len(rows), canvas.height - 1, self._place, self._first)
        self._first = shown.start
        for y, place in enumerate(shown, 1):
            texts = [spans_of(cell) for cell in rows[place].cells]
            if place == self._place:
                canvas.text(0, y, "▸", "accent strong")
                texts[0] = [(text, "primary chip") for text, _ in texts[0]]
            self._draw_row(canvas, y, cells, texts)
            canvas.add_hit_region(Region(0, y, canvas.width, 1), _RowTarget(place))
        draw_scroll_arrows(canvas, shown, len(rows), ("pageup", "pagedown"), top=1)

    def _draw_row(self, canvas: Canvas, y: int, cells: list[range], texts: Sequence[Spans]) -> None:
        for column, cell, text in zip(self._listing.columns, cells, texts, strict=False):
            x = max(cell.start, cell.stop - width_of(text)) if column.is_number else cell.start
            canvas.write(x, y, text, canvas.width - 1 if text is texts[-1] else cell.stop)


def _natural_widths(listing: Listing) -> list[int]:
    widths = [len(column.title) for column in listing.columns]
    for row in listing.rows[:_MEASURED_ROWS]:
        if len(row.cells) == len(widths):
            widths = [max(w, width_of(spans_of(c))) for w, c in zip(widths, row.cells, strict=True)]
    return widths


def _cells_in(width: int, natural: list[int]) -> list[range]:
    """Spare room widens the gaps. Where there is too little, the widest column gives way."""
    widths = natural.copy()
    for _ in range(sum(widths) + _GAP * len(widths) - width):
        widths[widths.index(max(widths))] -= 1
    gap = max(_GAP, min(_WIDEST_GAP, (width - _GAP - sum(widths)) // len(widths)))
    cells, x = [], _GAP
    for each in widths:
        cells.append(range(x, x + each))
        x += each + gap
    return cells
