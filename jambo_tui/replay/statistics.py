"""A player's record, worked out from their replays."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from jambo_tui.replay.header import Player, own_seat
from jambo_tui.replay.library import ReplayFile, Summary

_ALIASES = {"mcts": "mcts:normal"}


@dataclass
class WinLossRecord:
    results: list[bool] = field(default_factory=list)  # True for a win, oldest first
    with_hints: int = 0
    streak: int = 0  # the current one: wins, or below zero losses
    best_streak: int = 0
    quickest_win: int | None = None  # in the player's own turns, of a game that was played out

    @property
    def games(self) -> int:
        return len(self.results)

    @property
    def wins(self) -> int:
        return sum(self.results)

    @property
    def losses(self) -> int:
        return self.games - self.wins

    def add(self, game: Summary, seat: int) -> None:
        won = game.winner == seat
        self.results.append(won)
        self.with_hints += game.hints > 0
        self.streak = max(self.streak, 0) + 1 if won else min(self.streak, 0) - 1
        self.best_streak = max(self.best_streak, self.streak)
        if won and game.resignation is None:
            turns = game.turns_of(seat)
            self.quickest_win = min(turns, self.quickest_win or turns)


@dataclass
class Statistics:
    overall: WinLossRecord = field(default_factory=WinLossRecord)
    # An AI is known by its `opponent` alone, and has no `name` here.
    against: dict[Player, WinLossRecord] = field(default_factory=dict)


def counts(entry: ReplayFile, identity: str | None = None) -> bool:
    """Whether it is the user's own freshly dealt game, played to a result."""
    return (
        isinstance(entry, Summary)
        and entry.kind in ("ai", "online")
        and entry.fresh
        and entry.finished
        and not entry.is_sample
        and own_seat(entry.players, identity) is not None
    )


def statistics(entries: Iterable[ReplayFile], identity: str | None = None) -> Statistics:
    # By date and players, so that a copy of a file counts once.
    games = {
        (entry.date, entry.players): entry
        for entry in entries
        if isinstance(entry, Summary) and counts(entry, identity)
    }
    result = Statistics()
    for game in sorted(games.values(), key=lambda game: game.date):
        seat = own_seat(game.players, identity) or 0
        result.overall.add(game, seat)
        opponent = _opponent_key(game.players[1 - seat])
        result.against.setdefault(opponent, WinLossRecord()).add(game, seat)
    return result


def _opponent_key(player: Player) -> Player:
    if player.opponent is None:
        return player
    return Player("", _ALIASES.get(player.opponent, player.opponent))
