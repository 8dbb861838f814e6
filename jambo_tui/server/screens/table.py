"""The table of a game between people: its clock in the key bar, and messages in the log."""

from rich.cells import chop_cells
from textual.app import ComposeResult
from textual.geometry import Size

from jambo_tui.controller.keymap import CLAIM_GAME
from jambo_tui.page import Page
from jambo_tui.server.pages.table import OnlineTable
from jambo_tui.text.narration import Line
from jambo_tui.text.spans import Span
from jambo_tui.ui.table.screen import TableScreen
from jambo_tui.ui.toolkit.canvas import Canvas, cut, width_of
from jambo_tui.ui.toolkit.pane import Pane

_LONGEST_WORD_IN_LOG = 20
_LONGEST_NAME_IN_STATUS = 14


class StatusLabel(Pane):
    """Takes as much of the key bar's line as it needs."""

    def __init__(self) -> None:
        super().__init__()
        self.span: Span = ("", "")

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return width_of([self.span])

    def paint(self, canvas: Canvas) -> None:
        canvas.write(0, 0, [self.span])
        canvas.add_hit_region(canvas.area, CLAIM_GAME.key)


class OnlineTableScreen(TableScreen[OnlineTable]):
    def __init__(self, flow: OnlineTable) -> None:
        super().__init__(flow)
        self._status = StatusLabel()
        self._messages_logged = 0

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._status

    def on_mount(self) -> None:
        if self.flow.opponent is not None:
            self.table.offer_talk()

    def show(self, page: Page) -> None:
        names = [cut(name, _LONGEST_NAME_IN_STATUS) for name in self.flow.game.names]
        text, style = self.flow.clocks.status(names)
        self._show_status((text and f" {text} ", style))
        for message in self.flow.messages[self._messages_logged :]:
            words = [chop_cells(word, _LONGEST_WORD_IN_LOG) for word in message.split()]
            self.table.add_to_log(Line("talk", None, (" ".join(map(" ".join, words)),)))
        self._messages_logged = len(self.flow.messages)

    def _show_status(self, span: Span) -> None:
        before, self._status.span = self._status.span, span
        if width_of([span]) != width_of([before]):
            self.key_bar.styles.padding = (0, 0, 0, width_of([span]))
            self._status.refresh(layout=True)
        if span != before:
            self._status.repaint()
