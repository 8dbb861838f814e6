"""Adding up results, and telling them as text or as data."""

import math
from collections.abc import Iterator

from jambo_tui.arena.game import Result, Thinking
from jambo_tui.text.sanitize import printable

_Z = 1.96  # for 95%


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval of a rate of wins. Unlike the textbook one, it holds near 0 and 1."""
    if games == 0:
        return 0.0, 1.0
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    spread = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return max(0.0, centre - spread), min(1.0, centre + spread)


class Tally:
    """Each list holds A's figure, then B's."""

    def __init__(self, names: tuple[str, str], seed: int) -> None:
        self.names = [printable(name) for name in names]
        self.seed = seed
        self.games = 0
        self.wins = [0, 0]
        self.forfeits = [0, 0]
        self.first_offence = ["", ""]
        self.thinking = [Thinking(), Thinking()]
        self._turns = [0, 0]  # over the games won and played out

    @property
    def unfinished(self) -> int:
        return self.games - sum(self.wins)

    def add(self, result: Result) -> None:
        self.games += 1
        for total, thinking in zip(self.thinking, result.thinking, strict=True):
            total.add(thinking)
        if result.winner is None:
            return
        self.wins[result.winner] += 1
        if result.forfeit:
            loser = 1 - result.winner
            self.forfeits[loser] += 1
            self.first_offence[loser] = self.first_offence[loser] or result.forfeit
        else:
            self._turns[result.winner] += result.turns

    def mean_turns(self, *sides: int) -> float | None:
        """The winner's own turns, in the games that these sides won without a forfeit."""
        games = sum(self.wins[side] - self.forfeits[1 - side] for side in sides)
        return round(sum(self._turns[side] for side in sides) / games, 2) if games else None

    def as_data(self) -> dict[str, object]:
        return {
            "opponents": self.names,
            "seed": self.seed,
            "games": self.games,
            "wins": self.wins,
            "unfinished": self.unfinished,
            "forfeits": self.forfeits,
            "intervals": [
                [round(bound, 4) for bound in wilson_interval(wins, self.games)]
                for wins in self.wins
            ],
            "mean_turns": self.mean_turns(0, 1),
            "turns_to_win": [self.mean_turns(0), self.mean_turns(1)],
            "mean_decision_ms": [round(_mean_ms(thinking), 3) for thinking in self.thinking],
            "longest_decision_ms": [round(1000 * side.longest, 3) for side in self.thinking],
        }

    def as_text(self) -> str:
        rows = [["", "Wins", "Share", "95% interval", "Turns to win", "Decision", "Longest"]]
        rows += [self._row(side) for side in (0, 1)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        table = [
            "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
            for name, *cells in rows
        ]
        return "\n".join([*table, "", *self._remarks()])

    def _row(self, side: int) -> list[str]:
        wins, thinking, turns = self.wins[side], self.thinking[side], self.mean_turns(side)
        low, high = wilson_interval(wins, self.games)
        return [
            self.names[side],
            f"{wins:,}",
            f"{wins / self.games:.1%}" if self.games else "-",
            f"{100 * low:.1f}-{high:.1%}",
            "-" if turns is None else f"{turns:.1f}",
            f"{_mean_ms(thinking):.2f} ms" if thinking.decisions else "-",
            f"{1000 * thinking.longest:.0f} ms" if thinking.decisions else "-",
        ]

    def _remarks(self) -> Iterator[str]:
        unfinished = f", {self.unfinished:,} stopped unfinished" if self.unfinished else ""
        yield f"{_games(self.games)}{unfinished}. Seed {self.seed}."
        for name, count, offence in zip(self.names, self.forfeits, self.first_offence, strict=True):
            if count:
                yield f"{name} forfeited {_games(count)}. In the first, it {offence}"


def _games(count: int) -> str:
    return "1 game" if count == 1 else f"{count:,} games"


def _mean_ms(thinking: Thinking) -> float:
    return 1000 * thinking.seconds / max(1, thinking.decisions)
