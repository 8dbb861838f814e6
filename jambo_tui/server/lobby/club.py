"""The club: its challenges, messages and standings, and its players' profiles."""

import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from jambo_tui.listeners import Listeners
from jambo_tui.server.limits import Limits
from jambo_tui.server.lobby.alerts import Alerts
from jambo_tui.server.lobby.challenges import Challenges
from jambo_tui.server.lobby.games import Games
from jambo_tui.server.lobby.league import League
from jambo_tui.server.lobby.messages import Messages
from jambo_tui.server.lobby.overview import Overview
from jambo_tui.server.lobby.restrictions import Restrictions
from jambo_tui.server.lobby.standings import Standings
from jambo_tui.server.store import account_rows, names, rating_rows, result_rows
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.rating_rows import LeaderboardRow
from jambo_tui.server.store.result_rows import ResultRow, WinsAndLosses
from jambo_tui.server.store.store import Store

_RECENT_GAMES = 30


class PlayerProfile(NamedTuple):
    """A player, as a viewer sees them."""

    account: Account
    activity: str | None  # None if they are not online
    seen_at: float
    standing: LeaderboardRow | None  # None before their first rated game
    overall: WinsAndLosses
    recent: list[ResultRow]
    viewers_record: WinsAndLosses | None = None  # against them; None on one's own profile
    blocked: Sequence[str] = ()  # names, and only on one's own
    muted: Sequence[str] = ()


class Club:
    def __init__(
        self,
        store: Store,
        games: Games,
        alerts: Alerts,
        online: Mapping[Account, str],
        limits: Limits,
    ) -> None:
        self.listeners = Listeners()
        self.challenges = Challenges(store, games, alerts, online, limits)
        self.restrictions = Restrictions(store.database)
        self.messages = Messages(store, self.restrictions, alerts)
        self.standings = Standings(store)
        self.overview = Overview(store, games, online)
        self.league = League(store, games, alerts, online)
        self._accounts = store.accounts
        self._reader = store.database.reader
        self._online = online
        for cause in (store.accounts, self.restrictions):  # a ban or a block ends challenges
            cause.listeners.add(self.challenges.reload)
        for part in (self.challenges, self.messages, self.standings, self.league):
            part.listeners.add(self.listeners.call)

    def players_like(self, typed: str, viewer: Account, most: int) -> list[Account]:
        """Players whose name starts with `typed`; if empty, those online and recent opponents."""
        if typed.strip():
            identities = names.owners_beginning(self._reader, typed, most)
        else:
            online = [each.identity for each in self._online if each is not viewer]
            identities = online + result_rows.latest_opponents(self._reader, viewer.identity, most)
        found = map(self._accounts.find, list(dict.fromkeys(identities))[:most])
        return [each for each in found if each is not None and not each.is_banned]

    def profile(self, account: Account, viewer: Account) -> PlayerProfile:
        reader, identity = self._reader, account.identity
        row = account_rows.find(reader, identity)
        profile = PlayerProfile(
            account,
            self._online.get(account),
            row.seen_at if row else time.time(),
            rating_rows.leaderboard_row(reader, identity),
            result_rows.overall(reader, identity),
            result_rows.latest(reader, identity, _RECENT_GAMES),
        )
        if viewer is account:
            listed = self.restrictions.names
            return profile._replace(blocked=listed(viewer, "block"), muted=listed(viewer, "mute"))
        return profile._replace(
            viewers_record=result_rows.against(reader, viewer.identity, identity)
        )

    async def remove_expired(self) -> None:
        for part in (self.challenges, self.messages, self.standings):
            await part.remove_expired()
        await self.league.advance()
