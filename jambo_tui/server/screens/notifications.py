"""A player's ntfy topic, as a link and a QR code."""

from textual.app import ComposeResult

from jambo_tui.page import Page
from jambo_tui.server.pages.notifications import NtfyTopic
from jambo_tui.ui.toolkit.canvas import Canvas, wrap
from jambo_tui.ui.toolkit.pane import Pane
from jambo_tui.ui.toolkit.screens import FullScreen, Heading, hints_of

_TEXT_WIDTH = 35  # beside the largest code, in 80 columns
_GAP = 3


class TopicPane(Pane):
    DEFAULT_CSS = "TopicPane { height: 1fr; }"

    def __init__(self, flow: NtfyTopic) -> None:
        super().__init__()
        self._flow = flow

    def paint(self, canvas: Canvas) -> None:
        flow = self._flow
        code = [] if canvas.is_ascii else flow.qr_code  # in ASCII it would need twice the rows
        steps = ["Scan the code to get the link."] * bool(code) + flow.advice
        text = [row for step in steps for row in ([], *wrap([(step, "")], _TEXT_WIDTH))]
        code_width = len(code[0]) + _GAP if code else 0
        left = max(1, (canvas.width - code_width - _TEXT_WIDTH) // 2)
        height = max(len(code), len(text))
        top = max(0, (canvas.height - height - 2) // 2)
        for y, row in enumerate(code, top):
            canvas.text(left, y, row, "qr-code")
        for y, spans in enumerate(text, top):
            canvas.write(left + code_width, y, spans, canvas.width)
        canvas.centre(
            canvas.area, min(top + height + 1, canvas.height - 1), [(flow.link, "strong")]
        )


class NtfyTopicScreen(FullScreen[NtfyTopic]):
    def __init__(self, flow: NtfyTopic) -> None:
        super().__init__(flow)
        self._pane = TopicPane(flow)

    def body(self) -> ComposeResult:
        yield Heading(self.page.heading)
        yield self._pane

    def show(self, page: Page) -> None:
        self._pane.repaint()
        self.key_bar.show(hints_of(*page.choices, page.back))
