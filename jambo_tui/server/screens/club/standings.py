"""The leaderboard, and the day's results for the daily deal."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.widget import Widget
from textual.widgets import Static

from jambo_tui.progress import daily
from jambo_tui.progress.daily import DailyDeal
from jambo_tui.progress.wording import long_date
from jambo_tui.server.lobby.club import wording
from jambo_tui.server.lobby.club.standings import LISTED, first_daily_day
from jambo_tui.server.screens.club.profile import ProfileScreen
from jambo_tui.server.screens.subscriber import visitor_app
from jambo_tui.server.store.club.daily_rows import DailyRow
from jambo_tui.server.store.club.rating_rows import LeaderboardRow
from jambo_tui.settings import NAME_LENGTH
from jambo_tui.text.spans import Spans, plural
from jambo_tui.ui.play.daily import DailyScreen
from jambo_tui.ui.toolkit.bindings import bind
from jambo_tui.ui.toolkit.page import Page
from jambo_tui.ui.toolkit.rows import Column, Rows

_PLAYER = (Column("Place", 5), Column("Player", NAME_LENGTH, grows=True))
_CHOOSING = (("up", ""), ("down", "choose"), ("enter", "profile"))


def _player_cells(rows: Widget, row: LeaderboardRow | DailyRow) -> list[Spans]:
    is_you = row.identity == visitor_app(rows).account.identity
    return [
        [(f"{row.place:>5}", "gold strong" if row.place <= 3 else "muted")],
        [(row.name, "primary strong" if is_you else "strong"), (" you" * is_you, "muted")],
    ]


class LeaderboardRows(Rows[LeaderboardRow]):
    COLUMNS = (*_PLAYER, Column("Rating", 6), Column("Give or take", 12), Column("Rated games", 11))

    def cells(self, item: LeaderboardRow) -> Sequence[Spans]:
        return [
            *_player_cells(self, item),
            [(wording.points(item.rating), "" if item.rating.is_provisional else "gold")],
            [(str(item.rating.margin), "muted")],
            [(str(item.games), "muted")],
        ]


class DailyRows(Rows[DailyRow]):
    COLUMNS = (*_PLAYER, Column("First try", 42))

    def cells(self, item: DailyRow) -> Sequence[Spans]:
        return [*_player_cells(self, item), [(wording.daily_outcome(item), "good" * item.won)]]


class StandingsPage(Page):
    """A list of players, under a few words about it."""

    BINDINGS: ClassVar[list[BindingType]] = [("enter", "profile"), bind("q,escape", "back")]
    HEADING: ClassVar[str]

    rows: LeaderboardRows | DailyRows

    def __init__(self) -> None:
        super().__init__()
        self.lobby, self.account = visitor_app(self).lobby, visitor_app(self).account
        self.about = Static(id="facts", markup=False)

    def body(self) -> ComposeResult:
        yield Static(self.HEADING, classes="heading")
        yield Vertical(self.about, self.rows, id="listing")

    def action_profile(self) -> None:
        row = self.rows.marked
        if self.is_active and row and (player := self.lobby.accounts.find(row.identity)):
            self.app.push_screen(ProfileScreen(player))


class LeaderboardScreen(StandingsPage):
    HEADING = "Leaderboard"
    KEYS = (*_CHOOSING, ("q", "back"))

    rows: LeaderboardRows

    def __init__(self) -> None:
        super().__init__()
        self.rows = LeaderboardRows()

    def on_mount(self) -> None:
        self.about.update(f"{wording.ABOUT_RATINGS}\n{wording.PROVISIONAL}")
        best = self.lobby.club.standings.leaderboard(LISTED, self.account)
        self.rows.show(best, f"{wording.NO_RATINGS} In the lobby, n makes a challenge.")


class DailyResultsScreen(StandingsPage):
    HEADING = "The daily deal on this server"
    KEYS = (*_CHOOSING, ("left", ""), ("right", "day"), ("p", "play it"), ("q", "back"))
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("left", "step(-1)", priority=True),
        bind("right", "step(1)", priority=True),
        bind("p", "play"),
    ]

    rows: DailyRows

    def __init__(self) -> None:
        super().__init__()
        self.rows = DailyRows()
        self._day = daily.today()

    def on_mount(self) -> None:
        self._show(self._day)
        self._enter_own_results()

    def action_step(self, days: int) -> None:
        self._show(max(first_daily_day(), min(self._day + timedelta(days), daily.today())))

    def action_play(self) -> None:
        if self.is_active:
            self.app.push_screen(DailyScreen(self._day))

    @work
    async def _enter_own_results(self) -> None:
        """A link may have dropped between a game's last move and its result."""
        await self.lobby.club.standings.enter_daily_results(self.account)
        self._show(self._day)

    def _show(self, day: date) -> None:
        self._day, standings = day, self.lobby.club.standings
        players, rival = plural(standings.daily_players(day), "player"), DailyDeal.of(day).rival
        self.about.update(f"{long_date(day)}: {players} against {rival.name}.\n{wording.ON_TRUST}")
        self.rows.show(standings.daily_results(day, LISTED, self.account), wording.NO_DAILY_RESULTS)
