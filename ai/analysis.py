"""Judging a view for a person: every move's chance to win, and how the turn would go on."""

import math
import time
from collections.abc import Callable
from functools import partial

from ai.endgame import WIN, EndgameSolver, Target
from ai.evaluation.evaluator import (
    MIN_CHANCE,
    Evaluator,
    has_finished,
    material,
    model_for,
    sigmoid,
)
from ai.levels import Budget, Level
from ai.observation import afterstate, candidate_moves, observation_of, shows_unseen
from ai.search.pipeline import SearchPipeline
from ai.search.planner import THOROUGH, Planner
from ai.search.playout import is_ending, played_out_chance
from jambo_tui.engine import Move, View
from jambo_tui.engine.cards.drafts import LION
from jambo_tui.engine.cards.reactions import RAIN_MAKER_REACTION
from jambo_tui.engine.core.moves import END, PASS
from jambo_tui.engine.core.state import State
from jambo_tui.engine.game import information_set_of
from jambo_tui.opponents import RatedMove

_FOREGONE = 0.002  # a chance so near 0 or 1 that a search would not move it
_CHANCE_ITERATIONS = 120
_CHANCE_SOLVER_MOVES = 2_000
_OTHER_WINS_SOLVER_MOVES = 40_000  # shared by all moves but the best
# One iteration can take hundreds of evaluations, so those have a budget of their own.
_EVALUATIONS_PER_ITERATION = 10  # two or three times what usual hands take
_LEAST_EVALUATIONS = 5_000  # for which a search is worth beginning
_CHANCE_EVALUATIONS = 100_000
_USUAL_CARDS = 16  # in both hands together


def chance(view: View, evaluator: Evaluator, seed: int) -> float:
    seat = _judged_seat(view)
    if view.winner is not None:
        return float(view.winner == seat)
    observation = observation_of(view)
    is_own_move = observation.to_move == observation.active == seat
    evaluator.most_evaluations = _CHANCE_EVALUATIONS * _effort(observation)
    found = _evaluated_chance(observation, seat, evaluator)
    is_open = _FOREGONE < found < 1 - _FOREGONE
    if is_own_move and view.last_turn and found > _FOREGONE and _is_won(observation, evaluator):
        return 1.0
    if is_open and is_ending(observation) and evaluator.most_evaluations >= _LEAST_EVALUATIONS:
        # In or just before a last turn, so small a tree says little more than the network, which
        # cannot count to the gold.
        if is_own_move and not view.last_turn and not _can_finish(observation):
            found = _searched_chance(view, evaluator, seed)
        else:
            found = played_out_chance(information_set_of(view), evaluator, seed)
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
    evaluations = max(iterations * _EVALUATIONS_PER_ITERATION, _LEAST_EVALUATIONS)
    evaluator.most_evaluations = evaluations * _effort(observation)
    race = pipeline.run(moves, pipeline.for_ranking(iterations))
    ranking = [
        RatedMove(
            move,
            _calibrated(min(found, 1 - MIN_CHANCE), observation),
            foreseeable_plan(observation, move, race.search.best_move_at),
            margin,
        )
        for move, found, margin in race.ranking()
    ]
    solver = EndgameSolver(budget.solver_deadline())
    if win is not None:
        others = _with_other_wins(ranking, observation, budget)
        return _led_by(_proven(observation, win, 1.0, solver), others)
    if (richest := pipeline.richest_if_decided(race.chances())) is not None:
        return _led_by(_proven(observation, richest, ranking[0].chance, solver), ranking)
    return ranking


def _effort(observation: State) -> float:
    """The share of the usual budget. With more cards, each evaluation costs more and tells less."""
    cards = sum(len(player.hand) for player in observation.players if not player.is_dummy)
    return (_USUAL_CARDS / max(cards, _USUAL_CARDS)) ** 4


def _evaluated_chance(observation: State, seat: int, evaluator: Evaluator) -> float:
    if observation.step is RAIN_MAKER_REACTION and observation.to_move != seat:
        observation = afterstate(observation, PASS)
    if observation.to_move == seat:
        return sigmoid(evaluator.best_logit(observation))
    return sigmoid(evaluator.logit(observation, seat))


def _can_finish(observation: State) -> bool:
    """Whether the active player has the goal, or would have it with the bonus for ending now."""
    if has_finished(observation, observation.active):
        return True
    return END in candidate_moves(observation) and afterstate(observation, END).last_turn


def _is_won(observation: State, evaluator: Evaluator) -> bool:
    """The planner is quick to find a long combination, and the solver one that must pass a risk."""
    if Planner(evaluator).search(observation, THOROUGH).observation.winner == observation.active:
        return True
    return EndgameSolver(most_moves=_CHANCE_SOLVER_MOVES).winning_move(observation) is not None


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


def foreseeable_plan(
    state: State, first: Move, best_at: Callable[[State], Move | None]
) -> tuple[Move, ...]:
    """The plan from an observation on, as far as it depends on no hidden card."""
    seat, turn = state.to_move, state.turn
    line: list[Move] = []
    move: Move | None = first
    while move is not None:
        line.append(move)
        if state.solo and (move is LION.play_move or (state.played is LION and move is PASS)):
            break  # it turns up the utilities in the Dummy's stack
        state = afterstate(state, move)
        if state.step is not None and state.step.is_reaction and state.to_move != seat:
            state = afterstate(state, PASS)
        if state.to_move != seat or state.turn != turn or shows_unseen(state, seat):
            break
        move = best_at(state)
    return tuple(line)
