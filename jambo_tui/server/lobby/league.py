"""The league: signing up, leaving, and starting its games when they are due."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from itertools import permutations
from sqlite3 import Connection

from jambo_tui.listeners import Listeners
from jambo_tui.page import Refused
from jambo_tui.server.lobby.alerts import Alerts
from jambo_tui.server.lobby.games import Games
from jambo_tui.server.lobby.seasons import DAYS_PER_MOVE, MOST_PLAYERS, SeasonKeeper, slower_players
from jambo_tui.server.store import league_rows
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.game_rows import TableOptions
from jambo_tui.server.store.league_rows import Member, Pairing, Season
from jambo_tui.server.store.store import Store
from jambo_tui.text.spans import enumeration

PAST_SEASONS_LISTED = 20
GUESTS_CANNOT_JOIN = "League games are rated, so guests cannot sign up."

_Change = Callable[[Connection], object]


class League:
    """A change is stored before its method returns, or else is `Refused`."""

    def __init__(
        self, store: Store, games: Games, alerts: Alerts, online: Collection[Account]
    ) -> None:
        self.listeners = Listeners()
        self._database = store.database
        self._reader = store.database.reader
        self._accounts = store.accounts
        self._games = games
        self._alerts = alerts
        self._online = online
        self._one_at_a_time = asyncio.Lock()
        games.endings.add(self._on_game_ended)

    @property
    def members(self) -> list[Member]:
        """Those who will play the next season."""
        return league_rows.members(self._reader)

    @property
    def current(self) -> Season | None:
        """The season that is announced or under way."""
        return league_rows.current_season(self._reader)

    def season(self, number: int) -> Season | None:
        return league_rows.season(self._reader, number)

    def past_seasons(self, most: int = PAST_SEASONS_LISTED) -> list[Season]:
        """The latest first."""
        last = league_rows.latest_number(self._reader) - (self.current is not None)
        return list(filter(None, map(self.season, range(last, max(last - most, 0), -1))))

    def seconds_left(self, season: Season) -> float:
        """Until it begins, or until it must end."""
        return max(season.due_at - self._games.uptime.seconds, 0.0)

    def quicker_opponents(self, season: Season, account: Account) -> list[str]:
        """The names of those to whom they would forfeit if the season ended now."""
        if (own := season.entrant(account.identity)) is None:
            return []
        slower = slower_players(self._reader, season, self._games.uptime.seconds)
        lost = (pairing for pairing, slots in slower.items() if slots == [own.slot])
        return [season.entrants[pairing.opponent_of(own.slot)].name for pairing in lost]

    async def join(self, account: Account) -> None:
        """Sign up for the next season, and all that follow."""

        def add(connection: Connection) -> None:
            others = [m for m in league_rows.members(connection) if m.identity != account.identity]
            if len(others) >= MOST_PLAYERS:
                raise Refused(f"The league is full: it takes {MOST_PLAYERS} players.")
            league_rows.add_member(connection, account.identity)

        if account.is_guest:
            raise Refused(GUESTS_CANNOT_JOIN)
        await self._in_turn("You were not signed up", add)

    async def leave(self, account: Account, at_once: bool) -> None:
        """Play no further season. `at_once` also forfeits the games that have not begun."""

        def remove(connection: Connection) -> None:
            league_rows.remove_member(connection, account.identity)
            if at_once:
                league_rows.withdraw(connection, account.identity)

        await self._in_turn("You are still in the league", remove)

    async def advance(self) -> None:
        """Do all that is due. What cannot be stored waits for the next call."""
        if self.current is not None or self.members:
            with suppress(Refused):
                await self._in_turn("The league did not go on", lambda _connection: None)

    def _on_game_ended(self) -> None:
        self._database.spawn(self.advance())

    async def _in_turn(self, if_refused: str, change: _Change) -> None:
        step = partial(self._change_and_advance, change)
        await self._database.run_exclusively(self._one_at_a_time, if_refused, step)

    async def _change_and_advance(self, change: _Change) -> None:
        now, online = self._games.uptime.seconds, {each.identity for each in self._online}

        def store(connection: Connection) -> tuple[SeasonKeeper, list[Pairing], bool]:
            before, keeper = connection.total_changes, SeasonKeeper(connection)
            change(connection)
            return keeper, keeper.advance(now, online), connection.total_changes > before

        keeper, due, has_changed = await self._database.write(store)
        for identity, text in keeper.notices:
            if (account := self._accounts.find(identity)) is not None:
                account.add_notice(text)
                self._alerts.games_changed([identity])  # it wakes their `wait`
        opponents: defaultdict[Account, list[str]] = defaultdict(list)
        for pairing in due:
            with suppress(Refused):  # such as for lack of room; it is still due the next time
                for own, other in permutations(await self._start(pairing)):
                    opponents[own].append(other.name)
        for account, names in opponents.items():
            games, have = ("games", "have") if names[1:] else ("game", "has")
            text = f"Your league {games} against {enumeration(names)} {have} begun."
            self._alerts.send(account, text, "league")
        if has_changed or opponents:
            self.listeners.call()

    async def _start(self, pairing: Pairing) -> tuple[Account, Account]:
        season = self.current
        assert season is not None
        first, second = (self._accounts.find(season.entrants[s].identity) for s in pairing.slots)
        if first is None or second is None:
            raise Refused("One of its players has just been removed.")
        code = self._games.unused_code()
        options = TableOptions(code, is_private=False, days_per_move=DAYS_PER_MOVE, is_rated=True)
        enter = partial(league_rows.enter_game, number=season.number, pairing=pairing, code=code)
        await self._games.start_arranged(first, second, options, enter)
        return first, second
