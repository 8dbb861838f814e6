"""The leaderboard and the day's results. Both are read from the database by index."""

import asyncio
from contextlib import suppress
from datetime import date, timedelta
from sqlite3 import Connection
from typing import Any, NamedTuple

from jambo_tui.listeners import Listeners
from jambo_tui.progress import daily
from jambo_tui.progress.rating import Rating
from jambo_tui.progress.record import load_record
from jambo_tui.progress.results import GameResult
from jambo_tui.server.store import rating_rows, result_rows
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.database import StoreError, value_of
from jambo_tui.server.store.rating_rows import LeaderboardRow
from jambo_tui.server.store.store import Store

LISTED = 100  # players on a leaderboard
DAILY_DAYS = 31  # for which results are kept
_WIN, _GIVING_UP = 100_000, -10_000  # beyond any lead in gold
_COLUMNS = "account, name, won, turns, own_gold, other_gold, had_help"


class DailyRow(NamedTuple):
    place: int  # by who won, and then by the lead in gold
    identity: str
    name: str
    won: bool
    turns: int
    gold: tuple[int, int] | None  # the player's first; None if somebody gave up
    had_help: bool


class Standings:
    def __init__(self, store: Store) -> None:
        self.listeners = Listeners()  # called when a daily result comes in
        self._database = store.database
        self._reader = store.database.reader

    def rating_of(self, account: Account) -> Rating | None:
        return rating_rows.rating_of(self._reader, account.identity)

    def rating_change(self, account: Account, game: int) -> int | None:
        """None for a casual game."""
        return result_rows.rating_change(self._reader, account.identity, game)

    def leaderboard(self, most: int, viewer: Account | None = None) -> list[LeaderboardRow]:
        """The top players, followed by the viewer if they are rated but not among them."""
        rows = rating_rows.leaderboard(self._reader, most)
        if viewer is None or any(row.identity == viewer.identity for row in rows):
            return rows
        return [*rows, *filter(None, [rating_rows.leaderboard_row(self._reader, viewer.identity)])]

    def daily_results(self, day: date, most: int, viewer: Account | None = None) -> list[DailyRow]:
        """Like `leaderboard`."""
        query = f"""SELECT rank() OVER (ORDER BY score DESC) AS place, {_COLUMNS}
            FROM (SELECT * FROM daily_results WHERE day = ? ORDER BY score DESC LIMIT ?)
            JOIN accounts ON identity = account ORDER BY place, turns, skeleton"""
        rows = [_daily_row(row) for row in self._reader.execute(query, (day.isoformat(), most))]
        if viewer is None or any(row.identity == viewer.identity for row in rows):
            return rows
        return [*rows, *filter(None, [self._own_daily_row(day, viewer.identity)])]

    def daily_players(self, day: date) -> int:
        query = "SELECT count(*) FROM daily_results WHERE day = ?"
        return int(value_of(self._reader, query, day.isoformat()))

    async def enter_daily_results(self, account: Account) -> DailyRow | None:
        """Copy the first tries from a player's own log. Returns today's, if that is new."""
        return await self._database.spawn(self._enter_daily_results(account))

    async def remove_expired(self) -> None:
        oldest = first_daily_day().isoformat()
        if value_of(self._reader, "SELECT 1 FROM daily_results WHERE day < ? LIMIT 1", oldest):
            with suppress(StoreError):
                await self._database.execute("DELETE FROM daily_results WHERE day < ?", oldest)

    async def _enter_daily_results(self, account: Account) -> DailyRow | None:
        record, identity = await asyncio.to_thread(load_record, account.home), account.identity
        known = self._reader.execute("SELECT day FROM daily_results WHERE account = ?", (identity,))
        unknown = record.dailies.keys() - {date.fromisoformat(day) for (day,) in known}
        days = sorted(day for day in unknown if day >= first_daily_day())
        with suppress(StoreError):  # the log keeps them for the next time
            for day in days:
                await self._database.write(insert_daily_result, identity, day, record.dailies[day])
                self.listeners.call()
        today = daily.today()
        return self._own_daily_row(today, identity) if today in days else None

    def _own_daily_row(self, day: date, identity: str) -> DailyRow | None:
        query = f"""SELECT 1 + (SELECT count(*) FROM daily_results WHERE day = own.day
                AND score > own.score), {_COLUMNS}
            FROM daily_results AS own JOIN accounts ON identity = account
            WHERE account = ? AND day = ?"""
        rows = self._reader.execute(query, (identity, day.isoformat())).fetchall()
        return _daily_row(rows[0]) if rows else None


def first_daily_day() -> date:
    return daily.today() - timedelta(DAILY_DAYS - 1)


def insert_daily_result(connection: Connection, identity: str, day: date, game: GameResult) -> None:
    """Only a player's first result for a day is kept."""
    gold, had_help = game.gold or (None, None), bool(game.aid)
    score = _WIN * game.won + (game.gold[0] - game.gold[1] if game.gold else _GIVING_UP)
    connection.execute(
        """INSERT OR IGNORE INTO daily_results
        SELECT ?, identity, ?, ?, ?, ?, ?, ? FROM accounts WHERE identity = ? AND NOT is_banned""",
        (day.isoformat(), game.won, game.turns, *gold, had_help, score, identity),
    )


def _daily_row(values: tuple[Any, ...]) -> DailyRow:
    place, identity, name, won, turns, own, other, had_help = values
    gold = None if own is None else (own, other)
    return DailyRow(place, identity, name, bool(won), turns, gold, bool(had_help))
