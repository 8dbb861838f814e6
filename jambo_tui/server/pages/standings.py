"""The leaderboard, and each day's results for the daily deal."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import partial

from jambo_tui.page import Choice, Column, Listing, Page, Refused, Row, Text
from jambo_tui.progress import daily
from jambo_tui.progress.daily import DailyDeal
from jambo_tui.progress.rating import Rating
from jambo_tui.progress.wording import long_date, outcome, short_rating
from jambo_tui.server.lobby.standings import DAILY_DAYS, LISTED, DailyRow, first_daily_day
from jambo_tui.server.pages.links import profile_link
from jambo_tui.server.pages.visitor import Visitor, VisitorFlow, club_routes
from jambo_tui.server.store.rating_rows import OPPONENTS_WANTED, LeaderboardRow
from jambo_tui.text.spans import plural

NO_RATINGS = "Nobody has played a rated game yet."
NO_DAILY_RESULTS = "Nobody here has finished this deal."
_ORDER = (
    f"Players with {OPPONENTS_WANTED} or more opponents come first. "
    "An opponent counts once they have also played somebody else. "
    "A provisional rating has a question mark, and comes after the settled ones."
)
_PLAYER = (Column("Place", is_number=True), Column("Player"))


class Ranking(VisitorFlow):
    """A list of players, each of whom leads to their profile."""

    def row(self, entry: LeaderboardRow | DailyRow, cells: Sequence[Text], told: str) -> Row:
        is_you = entry.identity == self.account.identity
        place = [(str(entry.place), "gold strong" if entry.place <= 3 else "muted")]
        name = [(entry.name, "primary strong" if is_you else "strong"), (" you" * is_you, "muted")]
        profile = profile_link(entry.name)
        line = f"Place {entry.place}: {entry.name}{told}"
        return Row(entry.identity, [place, name, *cells], [profile], line, summary="")

    def own_place(self, entries: Sequence[LeaderboardRow | DailyRow]) -> list[str]:
        own = (each for each in entries if each.identity == self.account.identity)
        return [f"You are in place {each.place}." for each in own]


@club_routes.add("top")
class Leaderboard(Ranking):
    async def load(self) -> None:
        self.update()

    def start(self) -> None:
        self.follow(self.lobby.accounts.listeners)  # the host may void a result, or ban a player

    def update(self) -> None:
        self._best = self.club.standings.leaderboard(LISTED, self.account)

    def page(self) -> Page:
        facts: list[Text] = [
            [("These ratings compare only the players of this server.", "muted")],
            [(_ORDER, "muted")],
            *self.own_place(self._best),
        ]
        titles = ("Rating", "Rated games", "Opponents")
        numbers = [Column(title, is_number=True) for title in titles]
        rows = [self._row(each) for each in self._best]
        today = Choice("today's deal", "results", "d", "how everyone did")
        return Page("Leaderboard", facts, [today], Listing([*_PLAYER, *numbers], rows, NO_RATINGS))

    def _row(self, entry: LeaderboardRow) -> Row:
        rating = entry.rating
        cells = [
            [(points(rating), "" if rating.is_provisional else "gold")],
            [(str(entry.games), "muted")],
            [(str(entry.opponents), "muted")],
        ]
        provisional, games = ", provisional" * rating.is_provisional, plural(entry.games, "game")
        games += f" against {plural(entry.opponents, 'opponent')}"
        return self.row(entry, cells, f", {rating.points}{provisional}, after {games}")


@club_routes.add("results")
class DailyResults(Ranking):
    def __init__(self, session: Visitor, day: str | None = None) -> None:
        super().__init__(session)
        try:
            self._day = daily.today() if day is None else date.fromisoformat(day)
        except ValueError:
            raise Refused(f"Write the date like this: results/{daily.today()}") from None

    async def load(self) -> None:
        # A connection may have dropped between a game's last move and its result.
        await self.club.standings.enter_daily_results(self.account)
        self._show(self._day)

    def page(self) -> Page:
        day, rival = self._day, DailyDeal.of(self._day).rival
        facts: list[Text] = [
            f"{long_date(day)}: {plural(self._players, 'player')} against {rival.name}.",
            [("First tries, ranked by win and then by lead. Unrated, and on trust.", "muted")],
            *self.own_place(self._best),
        ]
        choices = [
            Choice("day before", partial(self._show, day - timedelta(1)), "left"),
            Choice("day after", partial(self._show, day + timedelta(1)), "right"),
            Choice("play it", f"daily/{day}", "p"),
        ]
        rows = [self._row(each) for each in self._best]
        listing = Listing([*_PLAYER, Column("First try")], rows, NO_DAILY_RESULTS)
        return Page("The daily deal on this server", facts, choices, listing)

    def _row(self, entry: DailyRow) -> Row:
        result = f"{outcome(entry)}{', with help' * entry.had_help}"
        return self.row(entry, [[(result, "good" * entry.won)]], f" {result}")

    def _show(self, day: date) -> None:
        if not first_daily_day() <= day <= daily.today():
            raise Refused(f"There are results only for the last {DAILY_DAYS} days, up to today.")
        standings = self.club.standings
        self._day, self._players = day, standings.daily_players(day)
        self._best = standings.daily_results(day, LISTED, self.account)


def points(rating: Rating | None) -> str:
    return "" if rating is None else short_rating(rating)
