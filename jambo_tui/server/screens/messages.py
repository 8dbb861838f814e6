"""The box for messages, whose list of them scrolls."""

from collections.abc import Sequence
from dataclasses import replace

from rich.cells import chop_cells
from textual.app import ComposeResult

from jambo_tui.page import Page
from jambo_tui.server.pages.messages import NO_MESSAGES, Conversation, Message
from jambo_tui.text.notation import KeyHints
from jambo_tui.text.spans import Spans
from jambo_tui.ui.toolkit.canvas import Canvas, wrap
from jambo_tui.ui.toolkit.pane import ScrollingPane, draw_scroll_arrows
from jambo_tui.ui.toolkit.screens import Dialog


class MessageList(ScrollingPane):
    """The latest message is at the bottom."""

    def __init__(self) -> None:
        super().__init__()
        self._messages: Sequence[Message] = ()
        self._back = 0  # rows that are scrolled out of sight below

    def show(self, messages: Sequence[Message]) -> None:
        if messages != self._messages:
            self._messages, self._back = messages, 0
            self.repaint()

    def move(self, rows: int) -> None:
        self._back -= rows
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        rows = [row for each in self._messages for row in _rows_of(each, canvas.width - 2)]
        rows = rows or [[(NO_MESSAGES, "muted")]]
        self._back = max(0, min(self._back, len(rows) - canvas.height))
        end = len(rows) - self._back
        shown = range(max(0, end - canvas.height), end)
        for y, place in enumerate(shown, canvas.height - len(shown)):
            canvas.write(0, y, rows[place])
        draw_scroll_arrows(canvas, shown, len(rows), ("up", "down"))


def _rows_of(message: Message, width: int) -> Sequence[Spans]:
    text = " ".join(part for word in message.text.split() for part in chop_cells(word, width - 2))
    author = message.author, "primary strong" if message.is_own else "accent strong"
    return wrap([author, (f": {text} ", ""), (message.when, "faint")], width, indent=2)


class MessageBox(Dialog[Conversation]):
    def __init__(self, flow: Conversation) -> None:
        super().__init__(flow)
        self._list = MessageList()

    def body(self) -> ComposeResult:
        yield from (self._list, self.facts)

    def show(self, page: Page) -> None:
        self._list.show(self.flow.messages)
        super().show(replace(page, facts=[[(note, "muted")] for note in [self.flow.note] if note]))

    def hints(self, page: Page) -> KeyHints:
        return [("up", ""), ("down", "scroll"), *super().hints(page)]

    def press(self, key: str) -> bool:
        if key in ("up", "down"):
            self._list.move(-1 if key == "up" else 1)
            return True
        is_stray_enter = key == "enter" and self.page.prompt and not self.field.value.strip()
        return bool(is_stray_enter) or super().press(key)
