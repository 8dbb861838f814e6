"""A rival is `mcts` with a style, and with a budget of iterations or none."""

from ai.levels import noisy_one_ply_move
from ai.mcts import Mcts
from ai.observation import observation_of
from ai.rivals.profiles import PROFILES
from jambo_tui.engine import Move, View


class RivalPlayer(Mcts):
    def __init__(self, seed: int = 0, option: str = "") -> None:
        if option not in PROFILES:
            raise ValueError(f"choose from {', '.join(f'rival:{name}' for name in PROFILES)}")
        super().__init__(seed)
        self._style, self._level = PROFILES[option].style, PROFILES[option].level

    def choose(self, view: View, deadline: float | None = None) -> Move:
        if self._level.iterations > 0 or len(view.legal_moves()) < 2:
            return super().choose(view, deadline)
        # No endgame solver: these rivals are meant to miss a combination.
        evaluator = self._evaluator(view)
        return noisy_one_ply_move(observation_of(view), self._level, evaluator, self._seed)
