"""The opponent that looks one move ahead, by a fixed heuristic."""

from ai.greedy_heuristic import GreedyHeuristic
from ai.observation import observation_of
from jambo_tui.engine import Move, View


class Greedy:
    description = "A sensible trader that takes the best deal in sight and plans nothing."

    def __init__(self) -> None:
        self._heuristic = GreedyHeuristic()

    def choose(self, view: View) -> Move:
        return self._heuristic.best_move(observation_of(view))
