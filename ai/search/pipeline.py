"""The stages of one decision, for playing and for ranking: endgame proof, tree growth, racing."""

import math
from dataclasses import dataclass
from typing import Final

from ai.endgame.solver import EndgameSolver
from ai.evaluation.evaluator import Evaluator
from ai.observation import observation_of
from ai.search.budget import Budget
from ai.search.ismcts import Search
from ai.search.racing import Race
from jambo_tui.engine.core.moves import Move
from jambo_tui.engine.core.rng import Rng
from jambo_tui.engine.game import View, information_set_of

_TREE_SHARE: Final = 0.35  # of a budget; the race has the rest
_LEAST_SEARCH: Final = 150  # iterations, below which a race is not worth its cost
_LEAST_FOR_RANKED_RACE: Final = 1000  # iterations; a few playouts would make the chances jumpy
_CHECK_EVERY: Final = 32
# Once the share s of the budget is spent, a lead of _CLEAR_LEAD / s ends the search early.
_CLEAR_LEAD: Final = 0.01


@dataclass(frozen=True)
class SearchSchedule:
    """How a budget is divided. By default, all of it goes to the tree's most promising moves."""

    round_robin_from: float = math.inf  # the iteration from which every first move gets a plan
    tree_iterations: float = math.inf
    stops_early: bool = False  # once the tree has had its share, or the best move is clear
    races: bool = False


class SearchPipeline:
    def __init__(self, view: View, evaluator: Evaluator, seed: int, budget: Budget) -> None:
        self._view: Final = view
        self._evaluator: Final = evaluator
        self._seed: Final = seed
        self._budget: Final = budget
        self.observation: Final = observation_of(view)
        self._is_last_turn: Final = view.last_turn and view.to_move == view.active
        self.solver: Final = EndgameSolver(budget.solver_deadline())

    def certain_win(self) -> Move | None:
        return self.solver.winning_move(self.observation) if self._is_last_turn else None

    def for_choosing(self) -> SearchSchedule:
        if self._is_last_turn:
            # The tree sees to the game's end. Stopping early would give up on a long shot.
            return SearchSchedule()
        return SearchSchedule(round_robin_from=_LEAST_SEARCH, stops_early=True, races=True)

    def for_ranking(self, iterations: int) -> SearchSchedule:
        races = iterations >= _LEAST_FOR_RANKED_RACE and not self._is_last_turn
        share = int(iterations * _TREE_SHARE) if races else iterations
        return SearchSchedule(round_robin_from=0, tree_iterations=share, races=races)

    def run(self, moves: list[Move], schedule: SearchSchedule) -> Race:
        """A race that is not run keeps the tree's ranking."""
        search = Search(information_set_of(self._view), moves, self._evaluator, Rng(self._seed))
        self._grow(search, schedule)
        race = Race(search, self._seed)
        if schedule.races:
            race.run(self._budget.allows_playout)
        return race

    def _grow(self, search: Search, schedule: SearchSchedule) -> None:
        next_check = _CHECK_EVERY
        while search.root.is_open and search.iterations < schedule.tree_iterations:
            if (spent := self._budget.spent(search.iterations)) >= 1:
                return
            if schedule.stops_early and search.iterations >= next_check:
                next_check += _CHECK_EVERY
                has_had_share = spent >= _TREE_SHARE and search.iterations >= _LEAST_SEARCH
                if has_had_share or search.lead() * spent > _CLEAR_LEAD:
                    return
            if search.iterations < schedule.round_robin_from:
                search.run(1)
            else:
                search.run_round_robin()
