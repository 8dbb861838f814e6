"""A short question in a box over another screen."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from jambo_tui.ui.toolkit.bindings import TypingScreen
from jambo_tui.ui.toolkit.fields import TextField
from jambo_tui.ui.toolkit.menu import Entry, Menu


class Dialog(ModalScreen[str]):
    """Its result is the chosen entry's value. The first entry must be the harmless one: Enter
    starts on it, and Escape or a click outside chooses it."""

    BINDINGS: ClassVar[list[BindingType]] = [("escape", "decline")]

    def __init__(self, heading: str, text: str, entries: Sequence[Entry]) -> None:
        super().__init__()
        self._heading = heading
        self._text = text
        self._entries = entries

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as box:
            box.border_title = Content(self._heading)
            if self._text:
                yield Static(self._text, id="dialog-text", markup=False)
            yield Menu(self._entries)

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        self._answer(message.value)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_decline()

    def action_decline(self) -> None:
        self._answer(self._entries[0].value)

    def _answer(self, value: str) -> None:
        if self.is_active:  # a second key may arrive before the first has closed it
            self.dismiss(value)


class TextDialog(Dialog, TypingScreen):
    """A box with one text field, which a subclass composes."""

    def __init__(self, heading: str, placeholder: str, max_length: int) -> None:
        super().__init__(heading, "", [Entry("", "Back")])
        self._field = TextField(
            placeholder=placeholder, max_length=max_length, compact=True, select_on_focus=False
        )

    def intercept(self, event: events.Key) -> bool:
        return self._field.intercept(event)


def yes_or_no(heading: str, text: str, yes: str, no: str) -> Dialog:
    """A question before something is destroyed. Its result is `yes` or `no`."""
    return Dialog(heading, text, [Entry("no", no, "n"), Entry("yes", yes, "y")])
