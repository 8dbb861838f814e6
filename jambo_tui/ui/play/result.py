"""After the game: who won and why, the race for gold, and what to do next."""

from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from jambo_tui.match.setup import Setup
from jambo_tui.replay import Replay
from jambo_tui.replay.transcript import verdict
from jambo_tui.ui.table.gold_chart import GoldChart
from jambo_tui.ui.toolkit.menu import Entry, Menu
from jambo_tui.ui.toolkit.page import Page

_REVIEW = "where it was won and lost"


class ResultScreen(Page):
    KEYS = (
        ("up", ""),
        ("down", "choose"),
        ("enter", "open"),
        ("escape", "the table"),
        ("q", "menu"),
    )
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "back")]

    def __init__(self, replay: Replay, you: int | None, path: Path | None) -> None:
        super().__init__()
        self.replay = replay
        self._you = you
        self._path = path

    def body(self) -> ComposeResult:
        headline, why = verdict(self.replay, self._you)
        colour = "$error" if self._you not in (None, self.replay.winner) else "$success"
        text = Content.assemble((headline, f"bold {colour}"), "\n\n", why)
        yield Static(text, id="verdict")
        yield GoldChart(self.replay)
        yield Horizontal(Menu(self.entries(), "menu"), id="next")

    def entries(self) -> list[Entry]:
        is_solo = self.replay.ruleset.is_solo
        return [
            Entry("rematch", "Rematch", "n", "" if is_solo else "with the seats swapped"),
            Entry("replay", "Watch the replay", "p"),
            *([Entry("review", "Review the game", "r", _REVIEW)] if self.replay.finished else []),
            Entry("menu", "Main menu", "q"),
        ]

    def on_mount(self) -> None:
        self.app.debounce()
        self.call_after_refresh(self.app.debounce)

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        if self.is_active:
            self.follow(message.value)

    def follow(self, choice: str) -> None:
        if choice == "rematch":
            self.app.start(Setup.rematch(self.replay.players))
        elif choice == "replay":
            self.app.view(self.replay, self._path)
        elif choice == "review":
            self.app.review(self.replay, self._path, self._you)
        else:
            self.app.go_home()
