"""The rivals of the ladder. Each proves a short win if it can, or else plays to its style."""

import math
import time
from dataclasses import dataclass

from ai.endgame import ANY_ENDING, EndgameSolver
from ai.evaluation.evaluator import TIE_BREAK, Evaluator, ladder_weights_for, sensitivity
from ai.levels import VALUE_OF_GOLD, Budget, Level, is_missed, noise_of
from ai.mcts import WEIGHTS, load_network
from ai.observation import candidate_moves, observation_of, settled_afterstate, state_hash
from ai.rivals import styles
from ai.rivals.styles import Style
from ai.search.pipeline import SearchPipeline
from jambo_tui.engine import Move, View
from jambo_tui.engine.core.rng import Rng
from jambo_tui.engine.core.state import State

_HOPELESS = 0.03  # a chance, below which a last turn is played for gold


@dataclass(frozen=True)
class Profile:
    style: Style
    level: Level  # never a budget of time, which would give other moves on another machine
    solver_moves: int  # how many it tries, in its last turn, to find a certain win


PROFILES = {
    "pili": Profile(styles.first_card, Level(iterations=0, noise=3.3, miss_rate=0.9), 60),
    "hamisi": Profile(styles.full_stands, Level(iterations=0, noise=2.5, miss_rate=0.8), 100),
    "zawadi": Profile(styles.auctions, Level(iterations=0, noise=2, miss_rate=0.68), 150),
    "baraka": Profile(styles.animals, Level(iterations=0, noise=2, miss_rate=0.55), 250),
    "neema": Profile(styles.people, Level(iterations=0, noise=1.5, miss_rate=0.2), 500),
    "juma": Profile(styles.fast_trade, Level(iterations=0), 1500),
    "faraji": Profile(styles.utilities, Level(iterations=20, noise=1), 2500),
    "imani": Profile(styles.no_style, Level(iterations=300), 10_000),
}


class RivalPlayer:
    """One of the rivals. Without a deadline, the same seed and view give the same move."""

    def __init__(self, seed: int = 0, option: str = "") -> None:
        if option not in PROFILES:
            raise ValueError(f"choose from {', '.join(f'rival:{name}' for name in PROFILES)}")
        self._seed = seed
        self._profile = PROFILES[option]

    def choose(self, view: View, deadline: float | None = None) -> Move:
        if not (legal := view.legal_moves()):
            raise ValueError("this seat has no move to make")
        if len(legal) == 1:
            return legal[0]
        observation = observation_of(view)
        if observation.last_turn and observation.to_move == observation.active:
            return self._in_last_turn(view, observation, deadline)
        return self._favourite(observation, self._values(view, observation, deadline))

    def _in_last_turn(self, view: View, observation: State, deadline: float | None) -> Move:
        """The best move found, with no style or noise. A long combination may be missed."""
        if win := self._solver(deadline).winning_move(observation):
            return win
        values = self._values(view, observation, deadline)
        best = max(values, key=values.__getitem__)
        if values[best] < _HOPELESS:
            richest = self._solver(deadline).richest(observation, ANY_ENDING)
            return best if richest is None else richest[0]
        return best

    def _solver(self, deadline: float | None) -> EndgameSolver:
        halfway = math.inf if deadline is None else (time.monotonic() + deadline) / 2
        return EndgameSolver(halfway, self._profile.solver_moves)

    def _values(self, view: View, observation: State, deadline: float | None) -> dict[Move, float]:
        evaluator = Evaluator(load_network(WEIGHTS / ladder_weights_for(view.ruleset)))
        moves, seat, level = candidate_moves(observation), observation.to_move, self._profile.level
        # A reaction has a short deadline at the table, which would cut a search off anywhere.
        if level.iterations == 0 or (observation.step and observation.step.is_reaction):
            return {m: evaluator.value(settled_afterstate(observation, m), seat) for m in moves}
        budget = Budget(level, time.monotonic, deadline)
        pipeline = SearchPipeline(view, evaluator, self._seed, budget)
        ranking = pipeline.run(moves, pipeline.for_choosing()).ranking()
        return {move: chance + TIE_BREAK * margin for move, chance, margin in ranking}

    def _favourite(self, observation: State, values: dict[Move, float]) -> Move:
        style, level = self._profile.style, self._profile.level
        rng = Rng(self._seed, state_hash(observation, observation.to_move))
        gold = VALUE_OF_GOLD * sensitivity(max(values.values()))
        appeal: dict[Move, float] = {}
        for move, value in values.items():
            liking = style(observation, move)
            may_be_missed = observation.step is None and liking <= 0
            if not (may_be_missed and is_missed(move, observation.turn, level, self._seed)):
                appeal[move] = value + gold * (liking + level.noise * noise_of(move, rng))
        return max(appeal, key=appeal.__getitem__)
