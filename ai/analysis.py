"""Judging a view for a person: every move's chance to win, and how the turn would go on."""

import math
import time
from collections.abc import Callable

from ai.evaluation.evaluator import Evaluator, sigmoid
from ai.evaluation.variants import model_for
from ai.levels import Level
from ai.observation import afterstate, observation_of, shows_unseen
from ai.search.budget import Budget
from ai.search.pipeline import SearchPipeline
from jambo_tui.engine import Move, View
from jambo_tui.engine.cards.drafts import LION
from jambo_tui.engine.cards.reactions import RAIN_MAKER_REACTION
from jambo_tui.engine.core.moves import PASS
from jambo_tui.engine.core.state import State
from jambo_tui.opponents import RatedMove


def chance(view: View, evaluator: Evaluator) -> float:
    seat = _judged_seat(view)
    if view.winner is not None:
        return float(view.winner == seat)
    observation = observation_of(view)
    if observation.step is RAIN_MAKER_REACTION and observation.to_move != seat:
        observation = afterstate(observation, PASS)
    if observation.to_move == seat:
        return _calibrated(sigmoid(evaluator.best_logit(observation)), view)
    return _calibrated(sigmoid(evaluator.logit(observation, seat)), view)


def rank(
    view: View, evaluator: Evaluator, seed: int, iterations: int, deadline: float | None
) -> list[RatedMove]:
    _judged_seat(view)
    if not (moves := view.legal_moves()):
        return []
    budget = Budget(Level(iterations=max(iterations, 1)), time.monotonic, deadline)
    pipeline = SearchPipeline(view, evaluator, seed, budget)
    win, rated = pipeline.certain_win(), []
    if win is not None:
        line = _line(pipeline.observation, win, pipeline.solver.winning_move)
        rated.append(RatedMove(win, 1.0, line))
    race = pipeline.run(moves, pipeline.for_ranking(iterations))
    for move, value in race.ranking():
        if move is not win:
            line = _line(pipeline.observation, move, race.search.best_move_at)
            rated.append(RatedMove(move, _calibrated(race.search.chance_of(value), view), line))
    return rated


def _calibrated(chance: float, view: View) -> float:
    if chance in (0, 1):
        return chance
    _, slope, offset = model_for(view.ruleset)
    return sigmoid(slope * math.log(chance / (1 - chance)) + offset)


def _judged_seat(view: View) -> int:
    if view.seat is None or view.seat not in view.ruleset.player_seats:
        raise ValueError("only a player's view can be judged, not a spectator's or the Dummy's")
    return view.seat


def _line(state: State, first: Move, best_at: Callable[[State], Move | None]) -> tuple[Move, ...]:
    """The plan from an observation on, as far as it depends on no hidden card."""
    seat, turn = state.to_move, state.turn
    line: list[Move] = []
    move: Move | None = first
    while move is not None:
        line.append(move)
        if state.solo and move is LION.play_move:
            break  # it turns up the utilities in the Dummy's stack
        state = afterstate(state, move)
        if state.step is not None and state.step.is_reaction and state.to_move != seat:
            state = afterstate(state, PASS)
        if state.to_move != seat or state.turn != turn or shows_unseen(state, seat):
            break
        move = best_at(state)
    return tuple(line)
