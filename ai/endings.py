"""Chances in the last two turns, where they are counted by playing on.

The chaser's last turn is judged in one way, whether it has begun or is only foreseen, and for a
chance as for a ranking. So the figure moves only when the chaser learns something.
"""

import math
import time
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace
from functools import reduce
from statistics import fmean, stdev

from ai.endgame import EndgameSolver
from ai.evaluation.evaluator import MIN_CHANCE, Evaluator, sigmoid
from ai.levels import Budget, Level
from ai.observation import observation_of
from ai.plans import foreseeable_plan, rated_moves, unanswered
from ai.search.determinization import Determinizer
from ai.search.last_turn import LastTurn, Trial
from ai.search.pipeline import SearchPipeline
from ai.search.planner import THOROUGH, Planner
from ai.search.playout import WORLDS, Playout
from jambo_tui.engine import Move, View
from jambo_tui.engine.cards.trade import WARE_CARDS
from jambo_tui.engine.core.moves import END
from jambo_tui.engine.core.rng import Rng
from jambo_tui.engine.core.state import State
from jambo_tui.engine.game import information_set_of
from jambo_tui.engine.information_set import masked, observed
from jambo_tui.engine.rules import transitions
from jambo_tui.opponents import RatedMove

FOREGONE = 0.002  # a chance so near 0 or 1 that a search would not move it
CHANCE_EVALUATIONS = 100_000
# One iteration can take hundreds of evaluations, so those have a budget of their own.
LEAST_EVALUATIONS = 5_000  # for which a search is worth beginning
_USUAL_CARDS = 16  # in both hands together
_DEAREST_SALE = max(card.sell_price for card in WARE_CARDS)

_LEAST_WORLDS = 16
_STANDARD_ERROR = 0.05
_SOLVER_MOVES = 2_000
_ITERATIONS = 300  # for one chance, shared by the last turns that may come
_LEAST_ITERATIONS = 30  # for each of them
_MOST_ANSWERS = 3

# A ranking's iterations also set the budget for trying its plans.
_ITERATIONS_PER_WORLD = 6
_MOST_WORLDS = 200
_EVALUATIONS_PER_WORLD = 400
_WORLDS_PER_PLAN = 8  # with fewer, the best plan would be merely the luckiest
_MOST_PLANS = 6
_GUESS_WEIGHT = 0.04  # of the tree's chance, as a share of the worlds
_LONG_SHOT = 0.01  # too rare to show in so few worlds


def effort(observation: State) -> float:
    """The share of the usual budget. With more cards, each evaluation costs more and tells less."""
    cards = sum(len(player.hand) for player in observation.players if not player.is_dummy)
    return (_USUAL_CARDS / max(cards, _USUAL_CARDS)) ** 4


def is_hopeless(chance: float, observation: State, seat: int) -> bool:
    """Whether to believe the network's despair. It can overlook that one card would do."""
    gap = observation.players[1 - seat].gold - observation.players[seat].gold
    return chance <= FOREGONE and gap > _DEAREST_SALE


class Ending:
    """One seat's view of an ending. Each stage sets its own limit on the evaluator."""

    def __init__(
        self, view: View, evaluator: Evaluator, seed: int, deadline: float | None = None
    ) -> None:
        self._view = view
        self._information_set = information_set_of(view)
        self._seat = self._information_set.seat
        self._observation = observation_of(view)
        self._evaluator = evaluator
        self._seed = seed
        self._deadline = deadline
        self._clock = Budget(Level(), time.monotonic, deadline)

    def chasers_chance(self, share: float = 1.0) -> float:
        """For a seat that is to move in its last turn, on this share of the usual budget."""
        observation, evaluator = self._observation, self._evaluator
        found = sigmoid(evaluator.best_logit(observation))
        if is_hopeless(found, observation, self._seat):
            return found
        self._allow(CHANCE_EVALUATIONS * share)
        if self._is_won():
            return 1.0
        if CHANCE_EVALUATIONS * effort(observation) < LEAST_EVALUATIONS:
            return found
        iterations = max(round(_ITERATIONS * share), _LEAST_ITERATIONS)
        budget = Budget(Level(iterations=iterations), time.monotonic, self._deadline)
        pipeline = SearchPipeline(self._view, evaluator, self._seed, budget)
        self._allow(LEAST_EVALUATIONS)
        race = pipeline.run(self._view.legal_moves(), pipeline.for_ranking(iterations))
        ranking = self.with_plans_tried(rated_moves(race, observation), iterations)
        return max(ranking[0].chance, min(found, MIN_CHANCE))  # a sample proves nothing

    def played_out_chance(self, first: Move | None = None) -> float:
        """The mean over dealt worlds, each played to the end of this turn and of any last turn."""
        seat, evaluator = self._seat, self._evaluator
        determinizer = Determinizer(self._information_set)
        results: list[float] = []
        own_last_turns: defaultdict[Hashable, list[State]] = defaultdict(list)
        self._allow(CHANCE_EVALUATIONS)
        for count in range(1, WORLDS + 1):
            world = determinizer.deal(Rng(self._seed, count - 1))
            if first is not None:
                transitions.apply(world, first)
            playout = Playout(world, seat, evaluator)
            if not world.last_turn:
                playout.finish_turn()
            if not world.last_turn:
                results.append(sigmoid(evaluator.logit(observed(world, seat), seat)))
            elif world.to_move == world.active == seat:
                own_last_turns[_last_turn_key(world)].append(world)
            else:
                results.append(float(playout.winner() == seat))
            is_enough = not own_last_turns and _is_precise(results)
            if is_enough or evaluator.is_spent or not self._has_time():
                break
        for alike in own_last_turns.values():
            later = Ending(
                View(masked(alike[0], seat), seat), evaluator, self._seed, self._deadline
            )
            results += [later.chasers_chance(len(alike) / count)] * len(alike)
        return max(MIN_CHANCE, min(fmean(results), 1 - MIN_CHANCE))  # a sample proves nothing

    def with_plans_tried(self, ranking: list[RatedMove], iterations: int) -> list[RatedMove]:
        """A tree's ranking of the chaser's moves in the last turn, corrected by playouts."""
        worlds = min(iterations // _ITERATIONS_PER_WORLD, _MOST_WORLDS)
        most = min(worlds // _WORLDS_PER_PLAN + 1, _MOST_PLANS)
        hopes = [rated for rated in ranking[:most] if rated.chance > _LONG_SHOT]
        last_turn = LastTurn(self._information_set, self._evaluator, self._seed)
        self._allow(worlds * _EVALUATIONS_PER_WORLD)
        weight = max(worlds * _GUESS_WEIGHT, 1.0)
        trials = [
            Trial(self._with_hope(rated.line, last_turn), rated.chance, weight) for rated in hopes
        ]
        last_turn.race(trials, worlds, self._has_time)
        tried = [
            replace(rated, chance=min(trial.chance, 1 - MIN_CHANCE), line=trial.moves)
            for rated, trial in zip(hopes, trials, strict=True)
        ]
        return _corrected(ranking, tried)

    def with_answers_tried(self, ranking: list[RatedMove]) -> list[RatedMove]:
        """A ranking of the chaser's answers to a leader at the goal, corrected by playouts."""
        tried = []
        for rated in ranking[:_MOST_ANSWERS]:
            if not self._has_time():
                return ranking
            tried.append(replace(rated, chance=self.played_out_chance(rated.move)))
        return _corrected(ranking, tried) if self._has_time() else ranking

    def _with_hope(self, line: tuple[Move, ...], last_turn: LastTurn) -> tuple[Move, ...]:
        """The line; or, if it only runs into a loss, the best gamble after its first move."""
        observation = self._observation
        if line[-1] is not END or reduce(unanswered, line, observation).winner == self._seat:
            return line
        if len(line) == 1 or not self._has_time():
            return line
        moves = iter(last_turn.plan(unanswered(observation, line[0])) or ())
        return foreseeable_plan(observation, line[0], lambda _: next(moves, None))

    def _is_won(self) -> bool:
        """The planner is quick to find a long combination, and the solver one that runs a risk."""
        best = Planner(self._evaluator).search(self._observation, THOROUGH)
        if best.observation.winner == self._seat:
            return True
        return EndgameSolver(most_moves=_SOLVER_MOVES).winning_move(self._observation) is not None

    def _allow(self, evaluations: float) -> None:
        more = evaluations * effort(self._observation) if self._has_time() else 0.0
        self._evaluator.most_evaluations = self._evaluator.evaluations + more

    def _has_time(self) -> bool:
        return self._clock.spent(0) < 1


def _last_turn_key(world: State) -> Hashable:
    """What matters most as a last turn starts. Worlds that agree in it are judged once."""
    me = world.player
    return world.opponent.gold - me.gold, me.wares, tuple(me.hand), tuple(me.utilities)


def _is_precise(results: list[float]) -> bool:
    count = len(results)
    return count >= _LEAST_WORLDS and stdev(results) < _STANDARD_ERROR * math.sqrt(count)


def _corrected(ranking: list[RatedMove], tried: list[RatedMove]) -> list[RatedMove]:
    """`tried` replaces the first moves. The rest are taken to be as overrated as those were."""
    if not tried:
        return ranking
    hoped = sum(rated.chance for rated in ranking[: len(tried)])
    found = sum(rated.chance for rated in tried)
    scale, best = found / max(hoped, found), max(rated.chance for rated in tried)
    rest = [replace(each, chance=min(each.chance * scale, best)) for each in ranking[len(tried) :]]
    return sorted(tried + rest, key=lambda rated: rated.chance, reverse=True)
