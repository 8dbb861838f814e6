"""The daily deal: a calendar, and for the chosen day its rival, results and lines to share."""

import asyncio
from contextlib import suppress
from datetime import date, timedelta
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container, Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from jambo_tui.processes import WorkerError
from jambo_tui.progress import daily, wording
from jambo_tui.progress.daily import DailyDeal, DailyProgress
from jambo_tui.progress.daily_master import MasterGame, known_master_games, master_game
from jambo_tui.replay import ReplayError
from jambo_tui.ui.play.daily_calendar import DailyCalendar
from jambo_tui.ui.toolkit.page import Page
from jambo_tui.ui.toolkit.pane import Pane

_MIDNIGHT_CHECK_SECONDS = 10
_HOW_IT_WORKS = (
    "Everybody gets the same deal and the same rival, and a new one at midnight UTC. "
    "Your first try on the day counts and is rated. Then see how the master did."
)


class DailyScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("enter", "play"),
        ("left", "step(-1)"),
        ("right", "step(1)"),
        ("up", "step(-7)"),
        ("down", "step(7)"),
        ("t", "today"),
        ("c", "copy"),
        ("w", "watch_master"),
        ("escape,q", "back"),
    ]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-low"), (30, "-high")]  # noqa: RUF012

    def __init__(self, day: date | None = None, goes_to_table: bool = False) -> None:
        """With `goes_to_table` it gives way to the game, unless that day's first try is over."""
        super().__init__()
        self._day = day or daily.today()
        self._goes_to_table = goes_to_table
        self._offers_first_try = False
        self._progress: DailyProgress | None = None
        self._master_games: dict[date, MasterGame] = {}
        self._master_news: dict[date, str] = {}  # while there is no game to tell of
        self._calendar = DailyCalendar()
        self._about, self._results = Static(id="about"), Static(id="results", markup=False)
        self._share = Static(id="share", markup=False)
        self._share.border_title = "To share"

    def body(self) -> ComposeResult:
        yield Static("Daily deal", classes="heading")
        with Container(classes="form-page"), Vertical(classes="form"):
            yield Horizontal(self._calendar, self._about, id="month")
            yield from (self._results, self._share)

    def on_mount(self) -> None:
        self._read()
        self.set_interval(_MIDNIGHT_CHECK_SECONDS, self._follow_midnight)

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        if isinstance(message.target, date):
            self._select(message.target)

    def action_step(self, days: int) -> None:
        with suppress(OverflowError):
            self._select(self._day + timedelta(days))

    def action_today(self) -> None:
        self._select(daily.today())

    @work(group="play", exclusive=True)
    async def action_play(self) -> None:
        # Read again, since another copy of the program may have begun the first try meanwhile.
        progress = await asyncio.to_thread(DailyProgress.load, self.app.home)
        if not self.is_active:
            return
        self._follow_midnight()
        try:
            recorder = progress.open_game(
                self._day, self.app.player, self.app.folder_for_new_game()
            )
        except ReplayError as error:
            self.app.warn(f"Cannot continue: {error}.")
        else:
            self.app.play(recorder)

    def action_copy(self) -> None:
        if self._progress is not None and self._day in self._progress.record.dailies:
            lines = wording.lines_to_share(self._progress.record, self._day)
            self.app.copy_to_clipboard("\n".join(lines))
            self.app.tell("Copied, if your terminal allows it.")

    def action_watch_master(self) -> None:
        if self._master is not None:
            self._watch_master(self._day)

    @work(group="watch", exclusive=True)
    async def _watch_master(self, day: date) -> None:
        if not self._master_games[day].moves:
            self.app.tell(wording.MASTER_IS_PLAYING)
            await self._have_master_play(day).wait()
        if (master := self._master_games[day]).moves and self.is_active:
            try:
                self.app.view(master.replay())
            except ValueError:
                self.app.warn("Another release of Jambo played that game, on another deal.")

    def _follow_midnight(self) -> None:
        """A first try that is on offer is always today's."""
        if self._offers_first_try and self._day != daily.today():
            self._select(daily.today())

    @property
    def _master(self) -> MasterGame | None:
        """Never while the day's first try is still to be played."""
        progress, day = self._progress, self._day
        if progress is None or day in progress.paused or progress.awaits_first_try(day):
            return None
        return self._master_games.get(day)

    @work
    async def _read(self) -> None:
        self._master_games = await asyncio.to_thread(known_master_games, self.app.home)
        progress = self._progress = await asyncio.to_thread(DailyProgress.load, self.app.home)
        if progress.record.problem:
            self.app.warn(progress.record.problem)
        if self._goes_to_table and self._day not in progress.record.dailies:
            self.action_play()
        self._select(self._day)

    @work(group="master")
    async def _have_master_play(self, day: date) -> None:
        app = self.app
        try:
            self._master_games[day] = await master_game(
                app.home, day, app.worker_pool, app.has_room()
            )
        except WorkerError as error:
            self._master_news[day] = wording.master_failure(error)
        self._select(self._day)

    def _select(self, day: date) -> None:
        day = self._day = min(day, daily.today())
        if (progress := self._progress) is None:
            return
        self._offers_first_try = progress.offers_first_try(day)
        is_played = day in progress.record.dailies
        if is_played and day not in self._master_games and day not in self._master_news:
            self._master_news[day] = wording.MASTER_IS_PLAYING
            self._have_master_play(day)
        self._calendar.show(progress, day)
        self._about.update(_about(progress, day))
        self._results.update("\n".join(self._result_lines(progress, day)))
        self._share.visible = is_played
        if is_played:
            self._share.update("\n".join(wording.lines_to_share(progress.record, day)))
        keys = [("enter", "play"), ("left", ""), ("right", "day"), ("up", ""), ("down", "week")]
        keys += [("t", "today")] * (day != daily.today()) + [("c", "copy")] * is_played
        keys += [("w", "watch the master")] * (self._master is not None)
        self.key_bar.show([*keys, ("q", "back")])

    def _result_lines(self, progress: DailyProgress, day: date) -> list[str]:
        own, master = progress.record.dailies.get(day), self._master
        lines = [] if own is None else [f"At your first try you {wording.outcome(own)}."]
        if master is not None:
            return [*lines, wording.master_line(master, own)]
        return [*lines, self._master_news[day]] if own is not None else [_HOW_IT_WORKS]


def _about(progress: DailyProgress, day: date) -> Content:
    deal = DailyDeal.of(day)
    return Content.assemble(
        (wording.long_date(day), "bold $primary"),
        f"\n{wording.deal_line(deal)}\n",
        (f"{deal.rival.name} {deal.rival.style}.\n\n", "$muted"),
        ("Enter", "bold $accent"),
        f": {wording.what_is_played(progress, day)}.\n\n",
        (wording.streak_line(progress.streak), "$warning"),
    )
