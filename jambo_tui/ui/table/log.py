"""The log: the pane beside the table, and the screen that shows all of it."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

from textual.app import ComposeResult
from textual.geometry import Region

from jambo_tui.app.session import Flow
from jambo_tui.controller import keymap
from jambo_tui.page import Page
from jambo_tui.text import notation
from jambo_tui.text.narration import Line
from jambo_tui.text.notation import KeyHints, key_label
from jambo_tui.text.reactions import Reaction
from jambo_tui.text.spans import Span, Spans
from jambo_tui.ui.rival import picture_of, rows_at_table
from jambo_tui.ui.toolkit.canvas import ROUND, Canvas, first_fitting, width_of, wrap
from jambo_tui.ui.toolkit.pane import ScrollingPane, draw_scroll_bar
from jambo_tui.ui.toolkit.screens import FullScreen

_STYLES = {"rule": "muted", "notice": "warning", "result": "gold strong", "talk": "accent"}
_COLUMN_WIDTH = 48  # the least, with its gutter
_GUTTER = 4
_LEAST_UNDER_GOAL = 4  # rows of the log
_KEYS: KeyHints = (
    *(("up", ""), ("down", "scroll"), ("left", ""), ("right", "turn")),
    *(("left_square_bracket", ""), ("right_square_bracket", "page")),
    *(("f", "first"), ("l", "last"), ("escape", "back")),
)


class LogLine(NamedTuple):
    """The target of a click on the log."""

    number: int


class Log(ScrollingPane):
    """A rival sits above it. Only the lines in sight are laid out, so a long game is no slower."""

    wheel_rows = 1

    def __init__(self) -> None:
        super().__init__()
        self._lines: Sequence[Line] = ()
        self.offers_talk = False
        self._status = self._goal = ""
        self._rival: Reaction | None = None
        self._is_outdated = False
        self._back = 0  # how many of the latest lines are scrolled out of sight
        self._oldest_in_sight = 0

    def show(self, lines: Sequence[Line]) -> None:
        if self._back or self._is_outdated or lines != self._lines:
            self._lines, self._back, self._is_outdated = list(lines), 0, False
            self.repaint()

    def set_status(self, status: str, goal: str, rival: Reaction | None) -> None:
        """The status is a few words, which take the place of the log's title."""
        self._is_outdated |= (status, goal, rival) != (self._status, self._goal, self._rival)
        self._status, self._goal, self._rival = status, goal, rival

    def turn_pages(self, pages: int) -> None:
        self.move(pages * max(1, self.size.height // 3))

    def move(self, rows: int) -> None:
        self._back = max(0, self._back + min(-rows, self._oldest_in_sight))
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        frame, speaker = canvas.area, None
        if self._rival and (taken := rows_at_table(self._rival, *frame.size)):
            canvas.paste(0, 0, picture_of(self._rival, frame.width, taken, canvas.is_ascii))
            frame, speaker = frame.shrink((taken, 0, 0, 0)), self._rival.seat
        canvas.box(frame, ROUND, "faint")
        area = frame.shrink((1, 1, 1, 1) if canvas.width < 36 else (1, 2, 1, 2))
        area = area.shrink((self._draw_goal(canvas, area), 0, 0, 0))
        rows: list[tuple[int, list[Span]]] = []
        number = len(self._lines) - self._back
        while number > 0 and len(rows) < area.height:
            number -= 1
            line = self._lines[number]
            if speaker is None or (line.kind, line.seat) != ("talk", speaker):
                rows[:0] = [(number, row) for row in rows_of(line, area.width)]
        self._oldest_in_sight = number + (len(rows) > area.height)
        for y, (place, row) in enumerate(rows[-area.height :] if area.height else [], area.y):
            canvas.write(area.x, y, row, area.right)
            canvas.add_hit_region(Region(area.x, y, area.width, 1), LogLine(place))
        self._label(canvas, frame)

    def _draw_goal(self, canvas: Canvas, area: Region) -> int:
        """Returns the rows that it takes. In a small log it only fills room that is unused."""
        rows = wrap([(self._goal, "gold")], area.width) if self._goal else []
        latest = self._lines[-_LEAST_UNDER_GOAL:]
        needed = min(_LEAST_UNDER_GOAL, sum(len(rows_of(line, area.width)) for line in latest))
        if len(rows) + needed > area.height:
            return 0
        for y, row in enumerate(rows, area.y):
            canvas.write(area.x, y, row, area.right)
        return len(rows)

    def _label(self, canvas: Canvas, frame: Region) -> None:
        """A long title moves `older` to the foot, and gives way while the log is scrolled."""
        words = self._status if self._status and not self._back else "Log"
        title = first_fitting(frame.width - 2, [(f" {words} ", "muted")], [(words, "muted")])
        end = canvas.write(1 + (width_of(title) < frame.width - 3), frame.y, title)
        right, bottom = frame.width - 11, frame.bottom - 1
        _draw_button(canvas, 2, bottom, "whole log", keymap.WHOLE_LOG.key)
        if self._oldest_in_sight:
            y = frame.y if end <= right else bottom
            _draw_button(canvas, right, y, "older", keymap.OLDER_LOG.key)
        if self._back:
            _draw_button(canvas, right, bottom, "newer", keymap.NEWER_LOG.key)
        elif self.offers_talk:
            _draw_button(canvas, right + 1, bottom, "talk", keymap.TALK.key)


def _draw_button(canvas: Canvas, x: int, y: int, words: str, key: str) -> None:
    canvas.button(x, y, [(f" {key_label(key)}", "key"), (f" {words} ", "muted")], key)


@functools.lru_cache(maxsize=2048)
def rows_of(line: Line, width: int) -> list[list[Span]]:
    if line.kind == "turn":
        style = "bad strong" if line.is_last_turn else "primary"
        *rows, last = wrap([(f"── {line}", style)], width, 3)
        rest = width - width_of(last)
        return [*rows, [*last, (" ".ljust(rest, "─")[:rest], "faint")]]
    indent = 1 if line.kind in ("detail", "rule") else 0
    sentence = [(" " * indent, ""), *notation.sentence(line, _STYLES.get(line.kind, ""))]
    rows = wrap(sentence, width, indent + 1)
    if line.gold:
        gold = notation.gold(line.gold)
        if width_of(rows[-1]) + len(gold[0]) >= width:
            rows = wrap(sentence, width - len(gold[0]) - 1, indent + 1)
        rows[-1] += [(" " * (width - width_of(rows[-1]) - len(gold[0])), ""), gold]
    return rows


class WholeLog(ScrollingPane):
    """The log in as many columns as fit. It stays at the end until it is scrolled."""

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
    """The whole log, over its flow's screen. It follows the game that goes on behind it."""

    def __init__(self, flow: Flow, lines: Sequence[Line]) -> None:
        super().__init__(flow)
        self.whole_log = WholeLog(lines)

    def body(self) -> ComposeResult:
        yield self.whole_log

    def show(self, page: Page) -> None:
        self.key_bar.show(_KEYS)

    def press(self, key: str) -> bool:
        log = self.whole_log
        if key in ("up", "down"):
            log.move(1 if key == "down" else -1)
        elif key in ("left", "right"):
            log.move_turns(1 if key == "right" else -1)
        elif key in keymap.LOG_STEPS or key == "space":
            log.turn_pages(-1 if key in keymap.OLDER_LOG else 1)
        elif key in ("f", "home", "l", "end"):
            log.go_to(0 if key in ("f", "home") else None)
        elif key in ("escape", "q") or key in keymap.WHOLE_LOG:
            self.app.pop_screen()
        else:
            return False
        return True
