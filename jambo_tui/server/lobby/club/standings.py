"""The leaderboard and the day's results. Both are read from the database by index."""

import asyncio
from contextlib import suppress
from datetime import date, timedelta

from jambo_tui.listeners import Listeners
from jambo_tui.progress import daily
from jambo_tui.progress.rating import Rating
from jambo_tui.progress.record import load_record
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.club import daily_rows, rating_rows, result_rows
from jambo_tui.server.store.club.daily_rows import DailyRow
from jambo_tui.server.store.club.rating_rows import LeaderboardRow
from jambo_tui.server.store.database import StoreError
from jambo_tui.server.store.store import Store

LISTED = 100  # players on a leaderboard
DAILY_DAYS = 31  # for which results are kept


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
        """The best, and after them the viewer, if they have a rating but are not among those."""
        rows = rating_rows.best(self._reader, most)
        if viewer is None or any(row.identity == viewer.identity for row in rows):
            return rows
        return [*rows, *filter(None, [rating_rows.row_of(self._reader, viewer.identity)])]

    def daily_results(self, day: date, most: int, viewer: Account | None = None) -> list[DailyRow]:
        """Like `leaderboard`."""
        rows = daily_rows.best(self._reader, day, most)
        if viewer is None or any(row.identity == viewer.identity for row in rows):
            return rows
        return [*rows, *filter(None, [daily_rows.row_of(self._reader, day, viewer.identity)])]

    def daily_players(self, day: date) -> int:
        return daily_rows.count(self._reader, day)

    async def enter_daily_results(self, account: Account) -> DailyRow | None:
        """Take over the first tries in a player's own log. Returns today's, if that is new."""
        return await self._database.spawn(self._enter_daily_results(account))

    async def remove_expired(self) -> None:
        if daily_rows.any_before(self._reader, first_daily_day()):
            with suppress(StoreError):
                await self._database.write(daily_rows.delete_before, first_daily_day())

    async def _enter_daily_results(self, account: Account) -> DailyRow | None:
        record, identity = await asyncio.to_thread(load_record, account.home), account.identity
        unknown = record.dailies.keys() - daily_rows.days_of(self._reader, identity)
        days = sorted(day for day in unknown if day >= first_daily_day())
        with suppress(StoreError):  # the log keeps them for the next time
            for day in days:
                await self._database.write(daily_rows.insert, identity, day, record.dailies[day])
                self.listeners.call()
        today = daily.today()
        return daily_rows.row_of(self._reader, today, identity) if today in days else None


def first_daily_day() -> date:
    return daily.today() - timedelta(DAILY_DAYS - 1)
