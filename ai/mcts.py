"""The searching opponent. It also ranks moves, for hints and reviews."""

import functools
import time
from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from ai import analysis
from ai.endgame.solver import EndgameSolver, is_own_last_turn
from ai.evaluation.evaluator import Evaluator
from ai.evaluation.network import Network
from ai.levels import LEVELS, level_named, noisy_one_ply_move
from ai.observation import candidate_moves, observation_of
from ai.search.budget import Budget
from ai.search.ismcts import Search
from ai.search.racing import SEARCH_SHARE, Race
from jambo_tui.engine import Move, View
from jambo_tui.engine.core.rng import Rng
from jambo_tui.engine.game import information_set_of
from jambo_tui.opponents import RatedMove

WEIGHTS = Path(__file__).with_name("weights")

_LEAST_SEARCH = 150  # iterations, below which a race is not worth its cost
_LOOK_EVERY = 32
# Once the share s of the budget is spent, a lead of _CLEAR_LEAD / s ends the search early.
_CLEAR_LEAD = 0.01


class Mcts:
    levels: ClassVar = {name: level.description for name, level in LEVELS.items()}

    def __init__(
        self,
        seed: int = 0,
        option: str = "normal",
        weights: Path | None = None,
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        """`weights` replaces both shipped networks. `clock` measures a budget of time."""
        self._seed = seed
        self._level = level_named(option)
        self._standard = _network(weights or WEIGHTS / "standard.weights")
        self._solo = _network(weights or WEIGHTS / "solo.weights")
        self._clock = clock

    def choose(self, view: View, deadline: float | None = None) -> Move:
        budget = Budget(self._level, self._clock, deadline)
        legal = view.legal_moves()
        if not legal:
            raise ValueError("this seat has no move to make")
        if len(legal) == 1:
            return legal[0]
        observation = observation_of(view)
        if is_own_last_turn(observation):
            win = EndgameSolver(budget.solver_deadline()).winning_move(observation)
            if win is not None:
                return win
        evaluator = self._evaluator(view)
        if self._level.iterations == 0:
            return noisy_one_ply_move(observation, self._level, evaluator, self._seed)
        information_set = information_set_of(view)
        search = Search(information_set, candidate_moves(observation), evaluator, Rng(self._seed))
        if is_own_last_turn(observation):
            # The search sees to the game's end. Stopping early would give up on a long shot.
            while search.root.is_open and budget.spent(search.iterations) < 1:
                search.run(1)
            return search.ranking()[0].move
        _grow(search, budget)
        race = Race(search, information_set, evaluator, self._seed)
        race.run(budget.allows_playout)
        return race.best_move()

    def rank(self, view: View, iterations: int, deadline: float | None = None) -> list[RatedMove]:
        """At full strength, whatever the level."""
        return analysis.rank(view, self._evaluator(view), self._seed, iterations, deadline)

    def chance(self, view: View) -> float:
        return analysis.chance(view, self._evaluator(view))

    def _evaluator(self, view: View) -> Evaluator:
        return Evaluator(self._standard if view.variant == "standard" else self._solo)


def _grow(search: Search, budget: Budget) -> None:
    """Search until its share of the budget is spent, or the best move is clear."""
    next_look = _LOOK_EVERY
    while search.root.is_open and (spent := budget.spent(search.iterations)) < 1:
        if search.iterations >= next_look:
            next_look += _LOOK_EVERY
            has_had_share = spent >= SEARCH_SHARE and search.iterations >= _LEAST_SEARCH
            if has_had_share or search.lead() * spent > _CLEAR_LEAD:
                return
        if search.iterations < _LEAST_SEARCH:
            search.run(1)
        else:
            search.run_round_robin()  # the race will need a plan for every move


@functools.cache
def _network(path: Path) -> Network:
    return Network(path.read_bytes())
