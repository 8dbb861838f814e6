"""Holidays: a limited number of days on which all of a player's clocks stand still."""

import math
from collections.abc import Callable
from sqlite3 import Connection

from jambo_tui.page import Refused
from jambo_tui.server.lobby.clock import DAY
from jambo_tui.server.lobby.games import Games
from jambo_tui.server.store import holiday_rows, slow_rows
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.database import Database, refusing_on_store_error
from jambo_tui.server.store.holiday_rows import Holiday
from jambo_tui.text.spans import plural

YEAR_DAYS = 365  # after which a holiday's days can be taken again


class Holidays:
    """A change is stored before its method returns, or else is `Refused`."""

    def __init__(self, database: Database, games: Games, days: int) -> None:
        self.days_a_year = days
        self._database = database
        self._games = games

    def seconds_to_go(self, account: Account) -> float:
        """0 unless they are on holiday."""
        end = holiday_rows.latest_end(self._database.reader, account.identity)
        return max(end - self._games.uptime.seconds, 0)

    def days_left(self, account: Account) -> int:
        return self._days_left(self._database.reader, account.identity)

    async def begin(self, account: Account, days: int) -> None:
        if self._games.live_game_of(account) is not None:
            raise Refused("You have a live game. Finish it first, or go on with it over days.")

        def begin(connection: Connection) -> None:
            now = self._games.uptime.seconds
            if holiday_rows.since(connection, account.identity, now):
                raise Refused("You are on holiday already.")
            if not 1 <= days <= (left := self._days_left(connection, account.identity)):
                raise Refused(f"You have {plural(left, 'holiday day')} left.")
            _save(connection, account.identity, Holiday(now, now + days * DAY, days), now)

        await self._store(begin)

    async def end(self, account: Account) -> None:
        """The days that have not begun are given back."""

        def end(connection: Connection) -> None:
            now = self._games.uptime.seconds
            if not (current := holiday_rows.since(connection, account.identity, now)):
                raise Refused("You are not on holiday.")
            begins_at = current[0].begins_at
            days = max(math.ceil((now - begins_at) / DAY), 1)
            _save(connection, account.identity, Holiday(begins_at, now, days), now)

        await self._store(end)

    def _days_left(self, connection: Connection, identity: str) -> int:
        a_year_ago = self._games.uptime.seconds - YEAR_DAYS * DAY
        taken = sum(each.days for each in holiday_rows.since(connection, identity, a_year_ago))
        return max(self.days_a_year - taken, 0)

    async def _store(self, change: Callable[[Connection], None]) -> None:
        async def store() -> None:
            with refusing_on_store_error("Your holiday was not changed"):
                await self._database.write(change)
            self._games.slow_clocks_changed()

        await self._database.spawn(store())


def _save(connection: Connection, identity: str, holiday: Holiday, now: float) -> None:
    holiday_rows.save(connection, identity, holiday)
    for game, clock in slow_rows.clocks_against(connection, identity).items():
        if clock.seconds_left(now) > 0:  # a holiday saves no game whose time has run out
            slow_rows.set_clock(connection, game, clock.with_holiday(now, holiday.ends_at))
    slow_rows.set_uptime(connection, now)
