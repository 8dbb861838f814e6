"""The title screen."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from jambo_tui.ui.home.title import Title
from jambo_tui.ui.toolkit.menu import Entry, Menu
from jambo_tui.ui.toolkit.page import Page

# A value is the name of a screen in `app.SCREENS_BY_NAME`, or `quit`.
ENTRIES = (
    Entry("new-game", "New game", "n", "against an AI, the Dummy or a friend"),
    Entry("continue", "Continue", "c", "an unfinished game"),
    Entry("tutorial", "Tutorial", "t", "learn to play in five minutes"),
    Entry("watch", "Watch", "w", "two AIs play"),
    Entry("replays", "Replays", "p", "step through any game"),
    Entry("statistics", "Statistics", "i", "your record"),
    Entry("rules", "Rules", "r", "and all the cards"),
    Entry("settings", "Settings", "s", "name, theme, pace"),
    Entry("quit", "Quit", "q"),
)


class MenuScreen(Page):
    KEYS = (
        ("up", ""),
        ("down", "choose"),
        ("enter", "open"),
        ("question_mark", "help"),
        ("q", "quit"),
    )
    BINDINGS: ClassVar[list[BindingType]] = [("question_mark", "app.open('keys')")]

    def __init__(self, entries: tuple[Entry, ...] = ENTRIES) -> None:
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
