"""The title screen."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from jambo_tui.ui.home.title import CardDisplay, Title
from jambo_tui.ui.home.welcome import NAME_KEY, Welcome
from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.menu import Entry, Menu
from jambo_tui.ui.toolkit.page import Page
from jambo_tui.ui.toolkit.pane import Pane

_TYPING_KEYS = (("enter", "save the name"), ("escape", "not now"))


class MenuScreen(Page):
    KEYS = (
        ("up", ""),
        ("down", "choose"),
        ("enter", "open"),
        ("question_mark", "help"),
        ("q", "quit"),
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        ("question_mark", "app.open('keys')"),
        (NAME_KEY, "ask_name"),
        ("enter", "save_name"),
        ("escape", "stop_typing"),
    ]
    AUTO_FOCUS = "Menu"
    VERTICAL_BREAKPOINTS = [(0, "-low"), (30, "-high"), (40, "-tall"), (50, "-very-tall")]  # noqa: RUF012

    def __init__(self, entries: tuple[Entry, ...]) -> None:
        super().__init__()
        self._menu = Menu(entries)
        self._welcome = Welcome()

    def body(self) -> ComposeResult:
        yield Title()
        with Horizontal(id="entries"):
            yield CardDisplay(("elephant", "hide-tea-silk"), toward_right=True)
            yield Vertical(self._menu, id="menu")
            yield CardDisplay(("dancer", "lion"), toward_right=False)
        yield self._welcome
        yield Static("A game by Rüdiger Dorn · an unofficial fan project", id="credit")

    def on_screen_resume(self) -> None:
        self._welcome.greeting.repaint()  # the name may have changed in the settings

    def on_descendant_focus(self) -> None:
        if self.focused is self._menu:  # by Tab or a click
            self.action_stop_typing()

    def action_ask_name(self) -> None:
        if self._welcome.greeting.is_inviting:
            self._welcome.start_typing()
            self.key_bar.show(_TYPING_KEYS)

    def action_save_name(self) -> None:
        if self._welcome.is_typing and self._welcome.save_name():
            self.action_stop_typing()

    def action_stop_typing(self) -> None:
        if self._welcome.is_typing:
            self._welcome.stop_typing()
            self.set_focus(self._menu)
            self.key_bar.show(self.KEYS)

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
