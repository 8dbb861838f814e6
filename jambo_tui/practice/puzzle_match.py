"""A puzzle as a match, in which the referee supplies the other seat's answers."""

from collections.abc import Sequence

from jambo_tui.match.history import HistoryEntry
from jambo_tui.match.scripted import ScriptedMatch
from jambo_tui.practice.puzzles import SOLVER, Puzzle
from jambo_tui.processes import WorkerPool
from jambo_tui.replay import Player

_OTHER = Player("Opponent", "mcts")


class PuzzleMatch(ScriptedMatch):
    def __init__(self, player: Player, puzzle: Puzzle, workers: WorkerPool) -> None:
        self._answers: list[str] = []
        self._plan: Sequence[str] = ()
        self._before_plan: list[HistoryEntry] = []
        super().__init__((player, _OTHER), puzzle.position, self._answers, workers)

    def expect(self, answers: Sequence[str]) -> None:
        """What the other seat says to the solver's next move."""
        moves = [entry.move for entry in self.history if entry.recorded]
        given = sum(move is not None and move.seat != SOLVER for move in moves)
        self._answers[given:] = answers

    def follow(self, plan: Sequence[str]) -> None:
        self._plan, self._before_plan = plan, self.history.copy()

    def rest_of_plan(self) -> Sequence[str]:
        """What is left of the plan given to `follow`, for as long as the solver keeps to it."""
        start = len(self._before_plan)
        moves = [entry.move for entry in self.history[start:] if entry.move is not None]
        made = [f"{move.verb} {move.subject}".strip() for move in moves if move.seat == SOLVER]
        is_kept = self.history[:start] == self._before_plan and made == [*self._plan[: len(made)]]
        return self._plan[len(made) :] if is_kept else ()
