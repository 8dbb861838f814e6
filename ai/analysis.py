"""Judging a view for a person: every move's chance to win, and how the turn would go on."""

import itertools
import math
import time
from collections.abc import Callable

from ai.evaluator import Evaluator, sigmoid
from ai.foresight import after, picture_in, shows_unseen
from ai.last_turn import Prover, is_own_last_turn
from ai.search import Search
from jambo_tui.engine import Move, View
from jambo_tui.engine.cards.reactions import RAIN_MAKER_REACTION
from jambo_tui.engine.game import knowledge_of
from jambo_tui.engine.moves import PASS
from jambo_tui.engine.rng import Rng
from jambo_tui.engine.state import DUMMY, SOLO, STANDARD, State
from jambo_tui.opponents import RatedMove

# A slope and an offset for the logit, fitted to games of `mcts`. The standard network is a little
# kind to a seat that is behind, and the solo one does not know how much the search adds.
_CORRECTIONS = {STANDARD: (1.08, -0.13), SOLO: (1.0, 0.8)}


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
    view: View, evaluator: Evaluator, rng: Rng, iterations: int, stop_at: float
) -> list[RatedMove]:
    _judged_seat(view)
    moves = view.legal_moves()
    if not moves:
        return []
    picture = picture_in(view)
    win = _certain_win(picture, (time.monotonic() + stop_at) / 2)
    search = Search(knowledge_of(view), moves, evaluator, rng)
    _search_broadly(search, iterations, stop_at)
    rated = [
        RatedMove(
            edge.move,
            _calibrated(search.chance_after(edge), view),
            _line(picture, edge.move, search.best_move_at),
        )
        for edge in search.ranking()
        if win is None or edge.move is not win.move
    ]
    return rated if win is None else [win, *rated]


def _calibrated(chance: float, view: View) -> float:
    if view.variant not in _CORRECTIONS or chance in (0, 1):
        return chance
    slope, offset = _CORRECTIONS[view.variant]
    return sigmoid(slope * math.log(chance / (1 - chance)) + offset)


def _judged_seat(view: View) -> int:
    if view.seat is None or (view.seat == DUMMY and view.variant != STANDARD):
        raise ValueError("only a player's view can be judged, not a spectator's or the Dummy's")
    return view.seat


def _search_broadly(search: Search, iterations: int, stop_at: float) -> None:
    """Every other iteration goes to each move in turn, or the worse would look worse than it is."""
    edges = search.root.edges
    rota = (at for at in itertools.cycle(range(len(edges))) if edges[at].is_open)
    while search.root.is_open and search.iterations < iterations and time.monotonic() < stop_at:
        search.try_move(next(rota))
        search.run(1)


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
