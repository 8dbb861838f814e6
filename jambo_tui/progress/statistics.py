"""Wins and losses, overall and against each opponent."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from jambo_tui.opponents import title_of
from jambo_tui.progress.results import GameResult
from jambo_tui.replay import Player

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

    def add(self, game: GameResult) -> None:
        self.results.append(game.won)
        self.with_hints += game.with_hints
        self.streak = max(self.streak, 0) + 1 if game.won else min(self.streak, 0) - 1
        self.best_streak = max(self.best_streak, self.streak)
        if game.won and game.gold is not None:
            self.quickest_win = min(game.turns, self.quickest_win or game.turns)


@dataclass
class Statistics:
    overall: WinLossRecord = field(default_factory=WinLossRecord)
    against: dict[Player, WinLossRecord] = field(default_factory=dict)  # by `opponent_key`

    def most_played(self) -> list[tuple[str, WinLossRecord]]:
        """Each opponent's name and the record against them."""
        named = [
            (player.name if player.opponent is None else title_of(player.opponent), tally)
            for player, tally in self.against.items()
        ]
        return sorted(named, key=lambda each: -each[1].games)


def statistics(results: Iterable[GameResult]) -> Statistics:
    found = Statistics()
    for game in results:
        found.overall.add(game)
        found.against.setdefault(opponent_key(game.opponent), WinLossRecord()).add(game)
    return found


def opponent_key(player: Player) -> Player:
    """An AI is known by its `opponent` alone."""
    if player.opponent is None:
        return player
    return Player("", _ALIASES.get(player.opponent, player.opponent))
