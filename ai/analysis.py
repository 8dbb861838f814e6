"""Judging a view for a person: every move's chance to win, and how the turn would go on."""

import math
import time
from collections.abc import Callable

from ai.endgame.solver import Prover, is_own_last_turn
from ai.evaluation.evaluator import Evaluator, sigmoid
from ai.levels import Level
from ai.observation import after, picture_in, shows_unseen
from ai.search.budget import Budget
from ai.search.ismcts import Search
from ai.search.racing import SEARCH_SHARE, Runoff
from jambo_tui.engine import Move, View
from jambo_tui.engine.cards.reactions import RAIN_MAKER_REACTION
from jambo_tui.engine.core.moves import PASS
from jambo_tui.engine.core.rng import Rng
from jambo_tui.engine.core.state import DUMMY, SOLO, SOLO_RUTHLESS, STANDARD, State
from jambo_tui.engine.game import information_set_of
from jambo_tui.opponents import RatedMove

# A slope and an offset for the logit, fitted to games of `mcts`. The standard network is a little
# kind to a seat that is behind, and the solo one does not know how much the search adds.
_CORRECTIONS = {STANDARD: (1.08, -0.13), SOLO: (1.03, 0.34), SOLO_RUTHLESS: (1.07, 0.25)}
_LEAST_FOR_RUNOFF = 1000  # iterations; a few playouts would make the chances jumpy


def chance(view: View, evaluator: Evaluator) -> float:
    seat = _judged_seat(view)
    if view.winner is not None:
        return float(view.winner == seat)
    picture = picture_in(view)
    if picture.step is RAIN_MAKER_REACTION and picture.to_move != seat:
        picture = after(picture, PASS)
    if picture.to_move == seat:
        return _calibrated(sigmoid(evaluator.best_logit(picture)), view)
    return _calibrated(sigmoid(evaluator.logit(picture, seat)), view)


def rank(
    view: View, evaluator: Evaluator, seed: int, iterations: int, deadline: float | None
) -> list[RatedMove]:
    _judged_seat(view)
    moves = view.legal_moves()
    if not moves:
        return []
    budget = Budget(Level(iterations=max(iterations, 1)), time.monotonic, deadline)
    picture, knowledge = picture_in(view), information_set_of(view)
    win = _certain_win(picture, budget.end_of_proof())
    search = Search(knowledge, moves, evaluator, Rng(seed))
    has_runoff = iterations >= _LEAST_FOR_RUNOFF and not is_own_last_turn(picture)
    share = int(iterations * (SEARCH_SHARE if has_runoff else 1))
    while search.root.is_open and search.iterations < share and not budget.is_overdue():
        search.broaden()
    runoff = Runoff(search, knowledge, evaluator, seed)
    if has_runoff:
        runoff.run(budget.allows_playout)
    rated = [
        RatedMove(
            move,
            _calibrated(search.chance_of(worth), view),
            _line(picture, move, search.best_move_at),
        )
        for move, worth in runoff.ranking()
        if win is None or move is not win.move
    ]
    return rated if win is None else [win, *rated]


def _calibrated(chance: float, view: View) -> float:
    if chance in (0, 1):
        return chance
    slope, offset = _CORRECTIONS[view.variant]
    return sigmoid(slope * math.log(chance / (1 - chance)) + offset)


def _judged_seat(view: View) -> int:
    if view.seat is None or (view.seat == DUMMY and view.variant != STANDARD):
        raise ValueError("only a player's view can be judged, not a spectator's or the Dummy's")
    return view.seat


def _certain_win(picture: State, stop_at: float) -> RatedMove | None:
    if not is_own_last_turn(picture):
        return None
    prover = Prover(stop_at)
    move = prover.winning_move(picture)
    return None if move is None else RatedMove(move, 1.0, _line(picture, move, prover.winning_move))


def _line(picture: State, first: Move, best_at: Callable[[State], Move | None]) -> tuple[Move, ...]:
    seat, turn = picture.to_move, picture.turn
    line: list[Move] = []
    move: Move | None = first
    while move is not None:
        line.append(move)
        if picture.solo and str(move) == "play lion":
            break  # it turns up the utilities in the Dummy's stack
        picture = after(picture, move)
        if picture.step is not None and picture.step.is_reaction and picture.to_move != seat:
            picture = after(picture, PASS)
        if picture.to_move != seat or picture.turn != turn or shows_unseen(picture, seat):
            break
        move = best_at(picture)
    return tuple(line)
