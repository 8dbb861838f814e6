"""A recorded game in memory."""

from dataclasses import dataclass, field

from jambo_tui.engine import Game
from jambo_tui.engine.core.ruleset import Ruleset
from jambo_tui.replay.header import Header, Player
from jambo_tui.replay.records import (
    HintUsed,
    Played,
    Redeal,
    ReplayRecord,
    ReplayStep,
    Reseat,
    Resignation,
    Undo,
)


@dataclass
class Replay:
    header: Header
    players: tuple[Player, Player]  # as they sit now
    steps: list[ReplayStep] = field(default_factory=list)  # without those that were undone
    resignation: Resignation | None = None
    hints: int = 0
    notice: str | None = None  # what the reader should be told about the file

    @property
    def ruleset(self) -> Ruleset:
        return self.header.ruleset

    def opening(self) -> Game:
        return Game.from_position(self.header.opening, self.header.seed, self.ruleset.version)

    def game_after(self, upto: int | None = None) -> Game:
        """The game after so many steps, or after all."""
        game = self.opening()
        for step in self.steps[:upto]:
            game, _ = step.apply(game)
        return game

    @property
    def winner(self) -> int | None:
        if self.resignation is not None:
            return 1 - self.resignation.seat
        if not self.steps:
            decided = self.header.opening.get("winner")
            return int(decided) if decided in (0, 1) else None
        last = self.steps[-1]
        return last.winner if isinstance(last, Played) else None

    @property
    def finished(self) -> bool:
        return self.winner is not None

    @property
    def inherited_steps(self) -> int:
        """How many steps, up to the last redeal, come from a game that was not finished.

        They hold that game's hidden cards, and undo stops at them.
        """
        redeals = [at for at, step in enumerate(self.steps, 1) if isinstance(step, Redeal)]
        return max(redeals, default=0)

    borrowed = inherited_steps

    def add(self, record: ReplayRecord) -> None:
        """Take in the next record. A ValueError says that it cannot follow."""
        if self.resignation is not None and not isinstance(record, HintUsed | Reseat):
            raise ValueError("the game goes on after a resignation")
        match record:
            case Played() | Redeal():
                self.steps.append(record)
            case Undo(count=count):
                if sum(isinstance(step, Played) for step in self.steps[-count:]) < count:
                    raise ValueError("an undo takes back more moves than it can")
                del self.steps[-count:]
            case Resignation():
                if self.finished:
                    raise ValueError("a resignation follows the end of the game")
                self.resignation = record
            case HintUsed():
                self.hints += 1
            case Reseat(seat=seat, player=player):
                first, second = self.players
                self.players = (first, player) if seat else (player, second)
