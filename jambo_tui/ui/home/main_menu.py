"""The title screen."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from jambo_tui.ui.home.title import Title
from jambo_tui.ui.toolkit.menu import Entry, Menu
from jambo_tui.ui.toolkit.page import Page


class MenuScreen(Page):
    KEYS = (
        ("up", ""),
        ("down", "choose"),
        ("enter", "open"),
        ("question_mark", "help"),
        ("q", "quit"),
    )
    BINDINGS: ClassVar[list[BindingType]] = [("question_mark", "app.open('keys')")]

    def __init__(self, entries: tuple[Entry, ...]) -> None:
        super().__init__()
        self._entries = entries

    def body(self) -> ComposeResult:
        yield Title()
        yield Horizontal(Menu(self._entries), id="entries")
        yield Static("A game by Rüdiger Dorn · an unofficial fan project", id="credit")

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        if message.value == "quit":
            self.app.exit()
        elif self.is_active:
            self.app.action_open(message.value)
