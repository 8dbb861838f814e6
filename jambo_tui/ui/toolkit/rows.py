"""A table with a header and a marked row. Only the rows in sight are laid out."""

from collections.abc import Sequence
from typing import ClassVar, Generic, NamedTuple, TypeVar

from textual import events
from textual.binding import BindingType
from textual.geometry import Region
from textual.message import Message

from jambo_tui.text.spans import Spans, wrap
from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.pane import Pane, draw_scroll_arrows, window

T = TypeVar("T")

_GAP = 2
_WHEEL_ROWS = 3


class Column(NamedTuple):
    title: str
    width: int  # the least
    grows: bool = False


class _RowTarget(NamedTuple):
    place: int


class Rows(Pane, Generic[T], can_focus=True):
    """One click marks a row, and another on it does what Enter does."""

    COLUMNS: tuple[Column, ...] = ()
    BINDINGS: ClassVar[list[BindingType]] = [
        ("up", "step(-1)"),
        ("down", "step(1)"),
        ("left,pageup", "page(-1)"),
        ("right,pagedown", "page(1)"),
        ("home", "to_end(-1)"),
        ("end", "to_end(1)"),
    ]

    class CursorMoved(Message):
        """Another row may be marked."""

    def __init__(self) -> None:
        super().__init__()
        self._items: Sequence[T] = ()
        self._when_empty = ""
        self._place = 0
        self._first = 0

    def cells(self, item: T) -> Sequence[Spans]:
        """If there are fewer than columns, the last takes the rest of the row."""
        raise NotImplementedError

    @property
    def marked(self) -> T | None:
        return self._items[self._place] if self._items else None

    def show(self, items: Sequence[T], when_empty: str = "") -> None:
        """The mark stays on its item, or else in its place."""
        marked = self.marked
        self._items, self._when_empty = items, when_empty
        self.mark(items.index(marked) if marked in items else self._place)

    def mark(self, place: int) -> None:
        self._place = max(0, min(place, len(self._items) - 1))
        self.repaint()
        self.post_message(self.CursorMoved())

    def action_step(self, rows: int) -> None:
        self.mark(self._place + rows)

    def action_page(self, pages: int) -> None:
        self._scroll_by(pages * (self.size.height - 2))

    def action_to_end(self, direction: int) -> None:
        self._scroll_by(direction * len(self._items))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._scroll_by(-_WHEEL_ROWS)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._scroll_by(_WHEEL_ROWS)

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        message.stop()
        if message.target == _RowTarget(self._place):
            self.app.simulate_key("enter")
        elif isinstance(message.target, _RowTarget):
            self.mark(message.target.place)

    def paint(self, canvas: Canvas) -> None:
        if not self._items:
            rows = wrap([(self._when_empty, "muted")], canvas.width - 8)
            for y, row in enumerate(rows, (canvas.height - len(rows)) // 2):
                canvas.centre(canvas.area, y, row)
            return
        edges = self._edges(canvas.width - 1)
        _draw_row(canvas, 0, edges, [[(column.title, "muted marked")] for column in self.COLUMNS])
        shown = window(len(self._items), canvas.height - 1, self._place, self._first)
        self._first = shown.start
        for y, place in enumerate(shown, 1):
            cells = self.cells(self._items[place])
            if place == self._place:
                canvas.text(0, y, "▸", "accent strong")
                cells = [[(text, "primary chip") for text, _ in cells[0]], *cells[1:]]
            _draw_row(canvas, y, edges, cells)
            canvas.add_hit_region(Region(0, y, canvas.width, 1), _RowTarget(place))
        draw_scroll_arrows(canvas, shown, len(self._items), ("left", "right"), top=1)

    def _scroll_by(self, rows: int) -> None:
        """Scroll, and take the mark along."""
        self._first += rows
        self.action_step(rows)

    def _edges(self, width: int) -> list[int]:
        """Where each column begins, and where one more would."""
        spare = width - sum(column.width + _GAP for column in self.COLUMNS)
        share = max(0, spare) // max(1, sum(column.grows for column in self.COLUMNS))
        edges = [_GAP]
        for column in self.COLUMNS:
            edges.append(edges[-1] + column.width + share * column.grows + _GAP)
        return edges


def _draw_row(canvas: Canvas, y: int, edges: list[int], cells: Sequence[Spans]) -> None:
    ends = [*edges[1 : len(cells)], edges[-1]]
    for x, end, cell in zip(edges, ends, cells, strict=False):
        canvas.write(x, y, cell, end - _GAP)
