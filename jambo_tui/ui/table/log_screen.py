"""The whole log, on a screen of its own. It follows a game that goes on behind it."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from jambo_tui.app.session import Flow
from jambo_tui.controller import keymap
from jambo_tui.page import Page
from jambo_tui.text.narration import Line
from jambo_tui.text.notation import KeyHints
from jambo_tui.text.spans import Spans
from jambo_tui.ui.table.log import rows_of
from jambo_tui.ui.toolkit.canvas import ROUND, Canvas
from jambo_tui.ui.toolkit.screens import FullScreen
from jambo_tui.ui.toolkit.scrolling import ScrollingPane, draw_scroll_bar

_COLUMN_WIDTH = 48  # the least, with its gutter
_GUTTER = 4
_KEYS: KeyHints = (
    *(("up", ""), ("down", "scroll"), ("left", ""), ("right", "turn")),
    *(("left_square_bracket", ""), ("right_square_bracket", "page")),
    *(("f", "first"), ("l", "last"), ("escape", "back")),
)


class WholeLog(ScrollingPane):
    """It runs on from column to column, and stays at the end until it is scrolled."""

    def __init__(self, lines: Sequence[Line]) -> None:
        super().__init__()
        self._lines = list(lines)
        self._top: int | None = None
        self._last_top = self._page = 0
        self._width = 0
        self._laid_out = 0  # how many of the lines
        self._rows: list[Spans] = []
        self._turns: list[int] = []  # the row on which each begins

    def show(self, lines: Sequence[Line]) -> None:
        before, self._lines = self._lines, list(lines)
        if self._lines[: len(before)] != before:
            self._width = 0
        self.repaint()

    def move(self, rows: int) -> None:
        self.go_to(self._first_row + rows)

    def turn_pages(self, pages: int) -> None:
        self.move(pages * (self._page - 1))

    def move_turns(self, step: int) -> None:
        ahead = [row for row in self._turns[::step] if (row - self._first_row) * step > 0]
        self.go_to(ahead[0] if ahead else 0 if step < 0 else None)

    def go_to(self, row: int | None) -> None:
        """None is the end."""
        self._top = None if row is None or row >= self._last_top else max(0, row)
        self.repaint()

    @property
    def _first_row(self) -> int:
        return self._last_top if self._top is None else min(self._top, self._last_top)

    def paint(self, canvas: Canvas) -> None:
        canvas.box(canvas.area, ROUND, "faint")
        canvas.text(2, 0, " The whole log ", "primary strong")
        area = canvas.area.shrink((1, 1, 1, 2))
        if not area:
            return
        columns = max(1, area.width // _COLUMN_WIDTH)
        pitch = area.width // columns
        self._lay_out(pitch - _GUTTER)
        self._page = columns * area.height
        self._last_top = max(0, len(self._rows) - self._page)
        for place, row in enumerate(self._rows[self._first_row :][: self._page]):
            column, y = divmod(place, area.height)
            canvas.write(area.x + column * pitch, area.y + y, row)
        draw_scroll_bar(canvas, area, self._first_row, self._last_top + area.height)

    def _lay_out(self, width: int) -> None:
        if width != self._width:
            self._width, self._laid_out, self._rows, self._turns = width, 0, [], []
        for line in self._lines[self._laid_out :]:
            if line.kind == "turn":
                self._rows += [[]] if self._rows else []
                self._turns.append(len(self._rows))
            self._rows += rows_of(line, width)
        self._laid_out = len(self._lines)


class LogScreen(FullScreen[Flow]):
    """It lies over the screen of its flow."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("up", "move(-1)"),
        ("down", "move(1)"),
        ("left", "move_turns(-1)"),
        ("right", "move_turns(1)"),
        (",".join(keymap.OLDER_LOG.keys), "turn_pages(-1)"),
        (",".join([*keymap.NEWER_LOG.keys, "space"]), "turn_pages(1)"),
        ("f,home", "go_to(0)"),
        ("l,end", "go_to(None)"),
        (f"escape,q,{keymap.WHOLE_LOG.key}", "app.pop_screen"),
    ]

    def __init__(self, flow: Flow, lines: Sequence[Line]) -> None:
        super().__init__(flow)
        self.whole_log = WholeLog(lines)

    def body(self) -> ComposeResult:
        yield self.whole_log

    def show(self, page: Page) -> None:
        self.key_bar.show(_KEYS)

    def press(self, key: str) -> bool:
        return False

    def action_move(self, rows: int) -> None:
        self.whole_log.move(rows)

    def action_move_turns(self, step: int) -> None:
        self.whole_log.move_turns(step)

    def action_turn_pages(self, pages: int) -> None:
        self.whole_log.turn_pages(pages)

    def action_go_to(self, row: int | None) -> None:
        self.whole_log.go_to(row)
