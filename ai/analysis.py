"""Judging a view for a person: every move's chance to win, and how the turn would go on."""

import math
import time
from dataclasses import replace
from functools import partial

from ai.endgame import WIN, EndgameSolver, Target
from ai.endings import CHANCE_EVALUATIONS, FOREGONE, LEAST_EVALUATIONS, Ending, effort, is_hopeless
from ai.evaluation.evaluator import (
    MIN_CHANCE,
    Evaluator,
    has_finished,
    material,
    model_for,
    sigmoid,
)
from ai.levels import Budget, Level
from ai.observation import afterstate, candidate_moves, observation_of
from ai.plans import foreseeable_plan, rated_moves
from ai.search.pipeline import SearchPipeline
from ai.search.playout import is_ending
from jambo_tui.engine import Move, View
from jambo_tui.engine.cards.reactions import RAIN_MAKER_REACTION
from jambo_tui.engine.core.moves import PASS
from jambo_tui.engine.core.state import State
from jambo_tui.engine.rules.turn import bonus_for_ending
from jambo_tui.opponents import RatedMove

_CHANCE_ITERATIONS = 120
_OTHER_WINS_SOLVER_MOVES = 40_000  # shared by all moves but the best
_EVALUATIONS_PER_ITERATION = 10  # two or three times what usual hands take


def chance(view: View, evaluator: Evaluator, seed: int) -> float:
    seat = _judged_seat(view)
    if view.winner is not None:
        return float(view.winner == seat)
    observation = observation_of(view)
    is_own_move = observation.to_move == observation.active == seat
    if is_own_move and view.last_turn:
        return Ending(view, evaluator, seed).chasers_chance()
    evaluator.most_evaluations = CHANCE_EVALUATIONS * effort(observation)
    found = _evaluated_chance(observation, seat, evaluator)
    is_open = found < 1 - FOREGONE and not is_hopeless(found, observation, seat)
    if is_open and is_ending(observation) and evaluator.most_evaluations >= LEAST_EVALUATIONS:
        # Just before a last turn, so small a tree says little more than the network, which cannot
        # count to the gold.
        if is_own_move and not _can_finish(observation):
            found = _searched_chance(view, evaluator, seed)
        else:
            found = Ending(view, evaluator, seed).played_out_chance()
    return _calibrated(found, observation)


def rank(
    view: View, evaluator: Evaluator, seed: int, iterations: int, deadline: float | None
) -> list[RatedMove]:
    _judged_seat(view)
    if not (moves := view.legal_moves()):
        return []
    budget = Budget(Level(iterations=max(iterations, 1)), time.monotonic, deadline)
    pipeline = SearchPipeline(view, evaluator, seed, budget)
    observation, win = pipeline.observation, pipeline.certain_win()
    evaluations = max(iterations * _EVALUATIONS_PER_ITERATION, LEAST_EVALUATIONS)
    evaluator.most_evaluations = evaluations * effort(observation)
    race = pipeline.run(moves, pipeline.for_ranking(iterations))
    ranking = rated_moves(race, observation)
    is_answer = view.to_move != view.active
    if view.last_turn and not is_answer:
        ranking = Ending(view, evaluator, seed, deadline).with_plans_tried(ranking, iterations)
    elif is_answer and not view.last_turn and _can_finish(observation):
        ranking = Ending(view, evaluator, seed, deadline).with_answers_tried(ranking)
    ranking = [replace(each, chance=_calibrated(each.chance, observation)) for each in ranking]
    solver = EndgameSolver(budget.solver_deadline())
    if win is not None:
        others = _with_other_wins(ranking, observation, budget)
        return _led_by(_proven(observation, win, 1.0, solver), others)
    if (richest := pipeline.richest_if_decided(race.chances())) is not None:
        return _led_by(_proven(observation, richest, ranking[0].chance, solver), ranking)
    return ranking


def _evaluated_chance(observation: State, seat: int, evaluator: Evaluator) -> float:
    if observation.step is RAIN_MAKER_REACTION and observation.to_move != seat:
        observation = afterstate(observation, PASS)
    if observation.to_move == seat:
        return sigmoid(evaluator.best_logit(observation))
    return sigmoid(evaluator.logit(observation, seat))


def _can_finish(observation: State) -> bool:
    """Whether the active player has the goal, or would have it with the bonus for ending now."""
    return observation.player.gold + bonus_for_ending(observation) >= observation.ruleset.goal


def _searched_chance(view: View, evaluator: Evaluator, seed: int) -> float:
    budget = Budget(Level(iterations=_CHANCE_ITERATIONS), time.monotonic, None)
    pipeline = SearchPipeline(view, evaluator, seed, budget)
    race = pipeline.run(
        candidate_moves(pipeline.observation), pipeline.for_ranking(_CHANCE_ITERATIONS)
    )
    return min(race.chances()[race.best_move()], 1 - MIN_CHANCE)


def _with_other_wins(ranking: list[RatedMove], state: State, budget: Budget) -> list[RatedMove]:
    """Every move that keeps the win certain is rated so, and the richer of them come first."""
    solver = EndgameSolver(budget.solver_deadline(), _OTHER_WINS_SOLVER_MOVES)
    wins, others = [], []
    for rated in ranking:
        if (win := solver.richest(state, WIN, rated.move)) is None:
            others.append(rated)
        else:
            wins.append(_proven(state, win, 1.0, solver))
    return [*sorted(wins, key=lambda rated: rated.margin or 0.0, reverse=True), *others]


def _proven(
    observation: State, plan: tuple[Move, Target], chance: float, solver: EndgameSolver
) -> RatedMove:
    move, target = plan
    line = foreseeable_plan(observation, move, partial(solver.move_towards, target))
    lead = float(target.gold - observation.opponent.gold)
    if not observation.last_turn:
        lead -= material(observation.opponent)
    return RatedMove(move, chance, line, max(lead, 0.0) if target.must_win else lead)


def _led_by(best: RatedMove, ranking: list[RatedMove]) -> list[RatedMove]:
    return [best, *[rated for rated in ranking if rated.move is not best.move]]


def _calibrated(chance: float, observation: State) -> float:
    """Corrects the network's bias, until the game is so near its end that all is played out."""
    if chance in (0, 1) or observation.last_turn or has_finished(observation, observation.active):
        return chance
    _, slope, offset = model_for(observation.ruleset)
    return sigmoid(slope * math.log(chance / (1 - chance)) + offset)


def _judged_seat(view: View) -> int:
    if view.seat is None or view.seat not in view.ruleset.player_seats:
        raise ValueError("only a player's view can be judged, not a spectator's or the Dummy's")
    return view.seat
