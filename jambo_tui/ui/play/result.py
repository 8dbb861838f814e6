"""After the game: who won and why, how it went, and what to do next."""

import asyncio
from pathlib import Path
from typing import ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Digits, Static

from jambo_tui.match.setup import Setup
from jambo_tui.progress import wording
from jambo_tui.progress.ladder import ladder_setup
from jambo_tui.progress.record import record_after
from jambo_tui.progress.rivals import Rival, rating_of
from jambo_tui.replay import Cursor, Replay, library
from jambo_tui.replay.transcript import names_of, verdict
from jambo_tui.settings import PACE_SECONDS
from jambo_tui.text.story import ledger, story
from jambo_tui.ui.play.daily import DailyScreen
from jambo_tui.ui.play.ledger import Ledger
from jambo_tui.ui.play.win_animation import AnimatedChart
from jambo_tui.ui.table.gold_chart import gold_graph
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
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (100, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-low"), (30, "-high"), (35, "-tall")]  # noqa: RUF012

    def __init__(self, replay: Replay, you: int | None, path: Path | None) -> None:
        super().__init__()
        self.replay = replay
        self._you = you
        self._path = path
        self._cursor = Cursor(replay)
        self._progress = Static(id="score", markup=False)
        self._next_rival: Rival | None = None
        self._chart = AnimatedChart(gold_graph(self._cursor))

    def body(self) -> ComposeResult:
        headline, why = verdict(self.replay, self._you)
        colour = "$error" if self._you not in (None, self.replay.winner) else "$success"
        moments, names = self._cursor.moments, names_of(self.replay)
        if self.replay.finished and self.replay.resignation is None:
            yield Digits("{} - {}".format(*sorted(moments[-1].gold, reverse=True)))
        yield Static(Content.assemble((headline, f"bold {colour}"), "\n", why), id="verdict")
        yield self._progress
        yield Static("\n".join(story(moments, names, self._you)), id="story", markup=False)
        yield self._chart
        yield Horizontal(Ledger(names, ledger(moments)), Menu(self.entries(), "menu"), id="next")

    def entries(self) -> list[Entry]:
        swapped = "" if self.replay.ruleset.is_solo else "with the seats swapped"
        first = [Entry("rematch", "Rematch", "n", swapped)]
        if self.replay.header.daily is not None:
            first.insert(0, Entry("daily", "Daily deal", "d", "your streak, lines to share"))
        elif rival := self._next_rival:
            first.append(Entry("next", "Play next", "l", f"{rival.name}, rated {rival.rating}"))
        return [
            *first,
            Entry("replay", "Watch the replay", "p"),
            *([Entry("review", "Review the game", "r", _REVIEW)] if self.replay.finished else []),
            Entry("menu", "Main menu", "q"),
        ]

    def on_mount(self) -> None:
        self.app.debounce()
        self.call_after_refresh(self.app.debounce)
        if self._is_a_win and PACE_SECONDS[self.app.settings.pace]:
            self._chart.play()
        if self.replay.finished and self.replay.header.kind == "ai":
            self._report_progress()

    @work
    async def _report_progress(self) -> None:
        game = library.summary_of(self.replay)
        record = await asyncio.to_thread(record_after, self.app.home, game)
        lines = wording.after_game(record, game)
        self._show_progress(lines)
        if any(rating_of(player.opponent) for player in game.players):
            self._next_rival, menu = record.next_rival, self.query_one(Menu)
            menu.show(self.entries(), keep=menu.marked.value)
        if game.daily is not None:
            self._show_progress([*lines, wording.MASTER_IS_PLAYING])
            app, own = self.app, wording.result_of(game)
            told = await wording.beside_master(app.home, own, app.worker_pool, app.has_room())
            self._show_progress([*lines, told])

    def _show_progress(self, lines: list[str]) -> None:
        self._progress.update("\n".join(lines))
        self._progress.display = bool(lines)

    @property
    def _is_a_win(self) -> bool:
        """For whoever sits here: at one keyboard, that is either of two people."""
        winner = self.replay.winner
        if winner is None or self.replay.players[winner].opponent is not None:
            return False
        return self._you in (None, winner)

    def on_key(self, event: events.Key) -> None:
        if self._chart.is_playing and event.key == "enter":
            event.stop()  # it is meant to skip the coins, not to leave
        self._chart.skip()

    def on_click(self) -> None:
        self._chart.skip()

    def on_screen_suspend(self) -> None:
        self._chart.skip()

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        if self.is_active:
            self.follow(message.value)

    def follow(self, choice: str) -> None:
        if choice == "rematch":
            self.app.start(Setup.rematch(self.replay.players))
        elif choice == "next" and self._next_rival is not None:
            self.app.start(ladder_setup(self.app.player, self._next_rival))
        elif choice == "daily":
            self.app.go_home()
            self.app.push_screen(DailyScreen(self.replay.header.daily))
        elif choice == "replay":
            self.app.view(self.replay, self._path)
        elif choice == "review":
            self.app.review(self.replay, self._path, self._you)
        else:
            self.app.go_home()
