"""The stock screen for a page with a link: its QR code beside the text, and the link below."""

import textwrap

from textual.app import ComposeResult

from jambo_tui.page import Choice, Fact, Page, Text, Verbatim, spans_of
from jambo_tui.text.qr_code import QUIET_ZONE, block_rows
from jambo_tui.text.spans import Span, Spans
from jambo_tui.ui.toolkit.canvas import Canvas, wrap
from jambo_tui.ui.toolkit.pane import Pane
from jambo_tui.ui.toolkit.screens import F, FullScreen, Heading, hints_of

_TEXT_WIDTH = 35  # beside the largest code, in 80 columns
_GAP = 3
_SCAN = "Scan the code to get the link."
_NO_ROOM = "A larger window shows the link as a QR code."


class LinkPane(Pane):
    DEFAULT_CSS = "LinkPane { height: 1fr; }"

    def __init__(self, page: Page) -> None:
        super().__init__()
        self.page = page

    def paint(self, canvas: Canvas) -> None:
        link = self.page.link or ""
        link_rows = textwrap.wrap(link, max(1, canvas.width), break_on_hyphens=False)
        room = canvas.height - len(link_rows)
        facts = [each for each in self.page.facts if each is not link]
        code: list[str] = []
        if link and not canvas.is_ascii:  # in ASCII it would need twice the rows
            code = _code_within(link, canvas.width - _TEXT_WIDTH - _GAP - 1, room)
            facts.append([(_SCAN if code else _NO_ROOM, "muted")])
        code_width = len(code[0]) + _GAP if code else 0
        text = [row for each in facts for row in ([], *_rows_of(each))]
        left = max(1, (canvas.width - code_width - _TEXT_WIDTH) // 2)
        height = max(len(code), len(text))
        top = max(0, (room - height - 1) // 2)
        for y, row in enumerate(code, top):
            canvas.text(left, y, row, "qr-code")
        for y, spans in enumerate(text, top):
            canvas.write(left + code_width, y, spans, canvas.width)
        for y, row in enumerate(link_rows, min(top + height + 1, room)):
            canvas.centre(canvas.area, y, [(row, "strong")])


class LinkScreen(FullScreen[F]):
    """Its choices are in the key bar, so each needs a key."""

    def __init__(self, flow: F) -> None:
        super().__init__(flow)
        self._pane = LinkPane(self.page)
        self._copy = Choice("copy the link", self._copy_link, "c")

    def body(self) -> ComposeResult:
        yield Heading(self.page.heading)
        yield self._pane

    def show(self, page: Page) -> None:
        self._pane.page = page
        self._pane.repaint()
        self.key_bar.show(hints_of(self._copy, *page.choices, page.back))

    def press(self, key: str) -> bool:
        if key != self._copy.key:
            return super().press(key)
        self._copy_link()  # unlike a choice, it leaves a dialog open
        return True

    def _copy_link(self) -> None:
        ui = self.flow.session.ui
        ui.copy_to_clipboard(self.page.link or "")
        ui.tell("Copied, if your terminal allows it.")


def _code_within(link: str, width: int, height: int) -> list[str]:
    """A long link gets a narrower quiet zone."""
    codes = (block_rows(link, border) for border in (QUIET_ZONE, 2))
    return next((rows for rows in codes if len(rows) <= height and len(rows[0]) <= width), [])


def _rows_of(fact: Text | Fact) -> list[list[Span]]:
    spans: Spans
    if isinstance(fact, Fact):
        spans = [(f"{fact.label}: ", "muted"), *spans_of(fact.text)]
    else:
        spans = [(fact, "strong")] if isinstance(fact, Verbatim) else spans_of(fact)
    return wrap(spans, _TEXT_WIDTH)
