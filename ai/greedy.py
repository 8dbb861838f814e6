"""A sensible trader that looks one move ahead."""

from ai.greedy_heuristic import Trader
from ai.observation import picture_in
from jambo_tui.engine import Move, View


class Greedy:
    description = "A sensible trader that takes the best deal in sight and plans nothing."

    def __init__(self) -> None:
        self._trader = Trader()

    def choose(self, view: View) -> Move:
        return self._trader.best_move(picture_in(view))
