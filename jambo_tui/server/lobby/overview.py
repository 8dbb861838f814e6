"""What anyone may see of the club: its members, its public games, and their replays."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from jambo_tui.page import Refused
from jambo_tui.progress.rating import Rating
from jambo_tui.replay import Player, Replay, ReplayError, load
from jambo_tui.server.lobby.games import Games
from jambo_tui.server.lobby.restrictions import blocked_either_way
from jambo_tui.server.store import overview_rows, rating_rows, result_rows
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.overview_rows import EndedGame, RunningGame
from jambo_tui.server.store.result_rows import WinsAndLosses
from jambo_tui.server.store.store import Store


class Member(NamedTuple):
    name: str
    rating: Rating | None
    activity: str | None  # None if they are not online
    seen_at: float = 0.0  # only if they are not
    is_guest: bool = False


class Overview:
    """Each list reads only the rows that it returns, however large the club is."""

    def __init__(self, store: Store, games: Games, online: Mapping[Account, str]) -> None:
        self._reader = store.database.reader
        self._accounts = store.accounts
        self._games = games
        self._online = online

    def member_count(self) -> int:
        return overview_rows.member_count(self._reader)

    def members(self, viewer: Account, most: int) -> list[Member]:
        """The viewer, all who are online, and those who were here last, unless blocked."""
        hidden = {viewer.identity, *blocked_either_way(self._reader, viewer.identity)}
        others = (each for each in self._online if each.identity not in hidden)
        here = {each.identity: each for each in (viewer, *islice(others, most - 1))}
        members = [
            Member(each.name, self._rating(key), self._online.get(each, ""), is_guest=each.is_guest)
            for key, each in here.items()
        ]
        latest = overview_rows.members(self._reader, most + len(hidden))
        away = (row for row in latest if row.identity not in here and row.identity not in hidden)
        return members + [
            Member(row.name, self._rating(row.identity), None, row.seen_at)
            for row in islice(away, most - len(members))
        ]

    def opponents(self, viewer: Account, most: int) -> list[Account]:
        """Whom they are likely to want: recent opponents, those online, and then other members."""
        reader, own = self._reader, viewer.identity
        identities = [
            *result_rows.latest_opponents(reader, own, most),
            *(each.identity for each in islice(self._online, most + 1)),
            *(row.identity for row in overview_rows.members(reader, most + 1)),
        ]
        hidden = {own, *blocked_either_way(reader, own)}
        found = (self._accounts.find(key) for key in dict.fromkeys(identities) if key not in hidden)
        return list(islice((each for each in found if each and not each.is_banned), most))

    def live_games(self, most: int) -> list[RunningGame]:
        public = (each for each in self._games.live.values() if not each.options.is_private)
        games = []
        for game in islice(public, most):
            view, (first, second) = game.match.history[-1].game.view(None), game.names
            gold = view.players[0].gold, view.players[1].gold
            games.append(RunningGame(game.options.code, (first, second), view.turn, gold, 0))
        return games

    def under_way(self, most: int) -> list[RunningGame]:
        """The public games, the live ones first."""
        live = self.live_games(most)
        return live + overview_rows.public_slow_games(self._reader, most - len(live))

    def results(self, most: int) -> list[EndedGame]:
        return overview_rows.public_results(self._reader, most)

    def head_to_head(self, player: Account, most: int) -> dict[str, WinsAndLosses]:
        return result_rows.head_to_head(self._reader, player.identity, most)

    def ended_game(self, code: str, viewer: Account | None) -> EndedGame | None:
        """To all but its players, a private game does not exist."""
        game = overview_rows.ended_game_with(self._reader, code)
        return game if game is not None and may_replay(game, viewer) else None

    async def replay_of(self, game: EndedGame, viewer: Account | None) -> tuple[Replay, Path]:
        """From the viewer's own copy, or else from a player's."""
        if not may_replay(game, viewer):
            raise Refused("That game was private.")
        players = filter(None, map(self._accounts.find, game.identities))
        for player in sorted(players, key=lambda each: each is not viewer):
            path = player.home.replays / game.file_name
            try:
                replay = await asyncio.to_thread(load, path)
            except ReplayError:
                continue
            if player is not viewer:  # a copy marks its owner's seat as the reader's own
                replay = replace(replay, players=_seen_by(viewer, replay))
            return replay, path
        raise Refused("Neither player has kept the replay of that game.")

    def _rating(self, identity: str) -> Rating | None:
        return rating_rows.rating_of(self._reader, identity)


def may_replay(game: EndedGame, viewer: Account | None) -> bool:
    """A viewer with no account has followed a link."""
    return not game.is_private or (viewer is not None and viewer.identity in game.identities)


def _seen_by(viewer: Account | None, replay: Replay) -> tuple[Player, Player]:
    first, second = (
        Player(each.name) if viewer and each.identity == viewer.identity else each
        for each in replay.header.players
    )
    return first, second
