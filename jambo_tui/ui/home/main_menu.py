"""The title screen."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from jambo_tui.ui.home.title import Title
from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.menu import Entry, Menu
from jambo_tui.ui.toolkit.page import Page
from jambo_tui.ui.toolkit.pane import Pane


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


class TutorialBanner(Pane):
    """It takes no key, so the menu works as ever, and goes once another screen is opened."""

    def on_mount(self) -> None:
        self.app.screen_change_signal.subscribe(self, self._remove_if_covered)

    def paint(self, canvas: Canvas) -> None:
        words = "  New to Jambo? Press t for the tutorial. It takes five minutes.  "
        canvas.centre(canvas.area, canvas.height - 1, [(words, "accent chip")])
        canvas.add_hit_region(canvas.area, "t")

    def _remove_if_covered(self, screen: object) -> None:
        if screen is not self.parent:
            self.remove()
