"""The log. Only the lines in sight are laid out, so a long game costs nothing."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

from textual import events
from textual.geometry import Region

from jambo_tui.controller import keymap
from jambo_tui.text import notation
from jambo_tui.text.narration import Line
from jambo_tui.text.notation import key_label
from jambo_tui.text.spans import Span
from jambo_tui.ui.toolkit.canvas import ROUND, Canvas, width_of, wrap
from jambo_tui.ui.toolkit.pane import Pane

_STYLES = {"rule": "muted", "notice": "warning", "result": "gold strong", "talk": "accent"}


class LogLine(NamedTuple):
    """The target of a click on the log."""

    number: int


class Log(Pane):
    def __init__(self) -> None:
        super().__init__()
        self._lines: Sequence[Line] = ()
        self.offers_talk = False
        self._status = ""
        self._back = 0  # how many of the latest lines are scrolled out of sight
        self._oldest_in_sight = 0

    def show(self, lines: Sequence[Line]) -> None:
        if self._back or lines != self._lines:
            self._lines, self._back = list(lines), 0
            self.repaint()

    def show_status(self, status: str) -> None:
        """A few words that stay above the lines."""
        if status != self._status:
            self._status = status
            self.repaint()

    def turn_page(self, direction: int) -> None:
        self._scroll(direction * max(1, self.size.height // 3))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._scroll(1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._scroll(-1)

    def _scroll(self, lines: int) -> None:
        self._back = max(0, self._back + min(lines, self._oldest_in_sight))
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        canvas.box(canvas.area, ROUND, "faint")
        area = canvas.area.shrink((1, 1, 1, 1) if canvas.width < 36 else (1, 2, 1, 2))
        if self._status and area.height > 1:
            canvas.centre(area, area.y, [(self._status, "secondary")])
            area = area.shrink((1, 0, 0, 0))
        rows: list[tuple[int, list[Span]]] = []
        number = len(self._lines) - self._back
        while number > 0 and len(rows) < area.height:
            number -= 1
            rows[:0] = [(number, row) for row in rows_of(self._lines[number], area.width)]
        self._oldest_in_sight = number + (len(rows) > area.height)
        for y, (line, row) in enumerate(rows[-area.height :] if area.height else [], area.y):
            canvas.write(area.x, y, row, area.right)
            canvas.add_hit_region(Region(area.x, y, area.width, 1), LogLine(line))
        canvas.text(2, 0, " Log ", "muted")
        right, bottom = canvas.width - 11, canvas.height - 1
        _draw_button(canvas, 2, bottom, "whole log", keymap.WHOLE_LOG.key)
        if self._oldest_in_sight:
            _draw_button(canvas, right, 0, "older", keymap.OLDER_LOG.key)
        if self._back:
            _draw_button(canvas, right, bottom, "newer", keymap.NEWER_LOG.key)
        elif self.offers_talk:
            _draw_button(canvas, right + 1, bottom, "talk", keymap.TALK.key)


def _draw_button(canvas: Canvas, x: int, y: int, words: str, key: str) -> None:
    end = canvas.write(x, y, [(f" {key_label(key)}", "key"), (f" {words} ", "muted")])
    canvas.add_hit_region(Region(x, y, end - x, 1), key)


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
