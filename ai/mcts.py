"""The searching opponent. It also ranks moves, for hints and reviews."""

import functools
import time
from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from ai import analysis, appraisal
from ai.evaluation.evaluator import Evaluator, ladder_weights_for, model_for
from ai.evaluation.network import Network
from ai.levels import LEVELS, Budget, level_named, noisy_one_ply_move
from ai.observation import candidate_moves
from ai.referee import SolverReferee
from ai.search.pipeline import SearchPipeline
from jambo_tui.engine import Move, View
from jambo_tui.engine.core.ruleset import Ruleset
from jambo_tui.engine.rules.variants import RULESETS
from jambo_tui.opponents import RatedMove

WEIGHTS = Path(__file__).with_name("weights")


class Mcts:
    levels: ClassVar = {name: level.description for name, level in LEVELS.items()}

    def __init__(
        self,
        seed: int = 0,
        option: str = "normal",
        weights: Path | None = None,
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        """`weights` replaces all shipped networks. `clock` measures a budget of time."""
        self._seed = seed
        self._level = level_named(option)
        self._weights = weights
        self._clock = clock
        for ruleset in RULESETS.values():
            self._playing_network(ruleset)  # now, rather than in the time for a move

    def choose(self, view: View, deadline: float | None = None) -> Move:
        budget = Budget(self._level, self._clock, deadline)
        if not (legal := view.legal_moves()):
            raise ValueError("this seat has no move to make")
        if len(legal) == 1:
            return legal[0]
        evaluator = Evaluator(self._playing_network(view.ruleset))
        pipeline = SearchPipeline(view, evaluator, self._seed, budget)
        if (win := pipeline.certain_win()) is not None:
            return win[0]
        moves = candidate_moves(pipeline.observation)
        if self._level.iterations == 0:
            move = noisy_one_ply_move(pipeline.observation, self._level, evaluator, self._seed)
            chances = pipeline.quick_chances(moves)
        else:
            race = pipeline.run(moves, pipeline.for_choosing())
            move, chances = race.best_move(), race.chances()
        richest = pipeline.richest_if_decided(chances)
        return move if richest is None else richest[0]

    def rank(self, view: View, iterations: int, deadline: float | None = None) -> list[RatedMove]:
        """At full strength, whatever the level."""
        return analysis.rank(view, self._evaluator(view), self._seed, iterations, deadline)

    def chance(self, view: View) -> float:
        return analysis.chance(view, self._evaluator(view), self._seed)

    def true_lead(self, view: View, chance: float) -> int:
        return appraisal.true_lead(view, self._evaluator(view), chance)

    def lot_worth(self, view: View) -> int | None:
        return appraisal.lot_worth(view, self._evaluator(view))

    def referee(self) -> SolverReferee:
        return SolverReferee()

    def _evaluator(self, view: View) -> Evaluator:
        return Evaluator(self._network(model_for(view.ruleset)[0]))

    def _playing_network(self, ruleset: Ruleset) -> Network:
        searches = self._level.iterations > 0
        return self._network(model_for(ruleset)[0] if searches else ladder_weights_for(ruleset))

    def _network(self, name: str) -> Network:
        return load_network(self._weights or WEIGHTS / name)


@functools.cache
def load_network(path: Path) -> Network:
    try:
        return Network(path.read_bytes())
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error
