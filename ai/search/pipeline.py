"""The stages of one decision, for playing and for ranking: endgame proof, tree growth, racing."""

import math
from dataclasses import dataclass
from typing import Final

from ai.endgame import ANY_ENDING, WIN, EndgameSolver, Target
from ai.evaluation.evaluator import MIN_CHANCE, Evaluator, has_finished
from ai.levels import Budget
from ai.observation import observation_of
from ai.search.ismcts import Search
from ai.search.playout import WORLDS, is_ending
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
_ITERATIONS_PER_WORLD: Final = 6  # of a survey
_DECIDED: Final = 2 * MIN_CHANCE
_LONG_SHOT_ITERATIONS: Final = 100  # with which a level that does not search tests a last turn


@dataclass(frozen=True)
class SearchSchedule:
    """How a budget is divided. By default, all of it goes to the tree's most promising moves."""

    round_robin_from: float = math.inf  # the iteration from which every first move gets a plan
    tree_iterations: float = math.inf
    stops_early: bool = False  # once the tree has had its share, or the best move is clear
    races: bool = False
    survey_worlds: int = 0  # in which the best few moves are played out, whatever the budget


class SearchPipeline:
    def __init__(self, view: View, evaluator: Evaluator, seed: int, budget: Budget) -> None:
        self._view: Final = view
        self._evaluator: Final = evaluator
        self._seed: Final = seed
        self._budget: Final = budget
        self.observation: Final = observation_of(view)
        self._is_last_turn: Final = view.last_turn and view.to_move == view.active

    def certain_win(self) -> tuple[Move, Target] | None:
        """Of the plans that are certain to win the last turn, the one that ends on most gold."""
        if not self._is_last_turn:
            return None
        win = self._solver().winning_move(self.observation)
        if win is None:
            return None
        return self._solver().richest(self.observation, WIN) or (win, WIN)

    def richest_if_decided(self, chances: dict[Move, float]) -> tuple[Move, Target] | None:
        """The plan for the most gold, if the seat can make this its final turn at no real cost."""
        observation, best = self.observation, max(chances.values())
        if observation.to_move != observation.active:
            return None
        if observation.last_turn:
            return self._solver().richest(observation, ANY_ENDING) if best < MIN_CHANCE else None
        is_lost = best < _DECIDED and has_finished(observation, observation.active)
        if not is_lost and best < 1 - _DECIDED:
            return None
        plan = self._solver().richest(observation, Target(observation.ruleset.goal, False))
        return plan if plan and chances.get(plan[0], 0.0) > best - MIN_CHANCE else None

    def quick_chances(self, moves: list[Move]) -> dict[Move, float]:
        """The evaluator's chances. A last turn gets a short search, as it is too hopeful there."""
        search = self._search(moves)
        search.run(_LONG_SHOT_ITERATIONS if self._is_last_turn else 0)
        return {edge.move: search.chance_of(edge.value, edge.margin) for edge in search.root.edges}

    def for_choosing(self) -> SearchSchedule:
        if self._is_last_turn:
            # The tree sees to the game's end. Stopping early would give up on a long shot.
            return SearchSchedule()
        return SearchSchedule(round_robin_from=_LEAST_SEARCH, stops_early=True, races=True)

    def for_ranking(self, iterations: int) -> SearchSchedule:
        races = iterations >= _LEAST_FOR_RANKED_RACE and not self._is_last_turn
        share = int(iterations * _TREE_SHARE) if races else iterations
        # In the opponent's turn the tree stops at once, so only playouts see the ending.
        surveys = self.observation.to_move != self.observation.active and is_ending(
            self.observation
        )
        worlds = min(WORLDS, iterations // _ITERATIONS_PER_WORLD) if surveys else 0
        return SearchSchedule(0, share, races=races, survey_worlds=worlds)

    def run(self, moves: list[Move], schedule: SearchSchedule) -> Race:
        """Search the moves by the schedule. If it has no race, the result is the tree's ranking."""
        search = self._search(moves)
        self._grow(search, schedule)
        race = Race(search, self._seed)
        race.survey(schedule.survey_worlds, self._has_time_for_playout)
        if schedule.races:
            race.run(self._allows_playout)
        return race

    def _has_time_for_playout(self, iterations: int) -> bool:
        return not self._evaluator.is_spent and self._budget.has_time_for_playout(iterations)

    def _allows_playout(self, iterations: int) -> bool:
        return not self._evaluator.is_spent and self._budget.allows_playout(iterations)

    def _solver(self) -> EndgameSolver:
        return EndgameSolver(self._budget.solver_deadline())

    def _search(self, moves: list[Move]) -> Search:
        return Search(information_set_of(self._view), moves, self._evaluator, Rng(self._seed))

    def _grow(self, search: Search, schedule: SearchSchedule) -> None:
        next_check = _CHECK_EVERY
        while search.root.is_open and search.iterations < schedule.tree_iterations:
            if (spent := self._budget.spent(search.iterations)) >= 1 or self._evaluator.is_spent:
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
