"""What a position or an auction's lot is worth in gold, found by moving gold until it is even."""

import math
from collections.abc import Callable
from functools import partial

from ai.evaluation.evaluator import Evaluator
from ai.observation import afterstate, candidate_moves, observation_of
from jambo_tui.engine import View
from jambo_tui.engine.core.moves import PASS, amount_of
from jambo_tui.engine.core.state import State

_MOST_GOLD = 60
_SURE = 0.98  # a searched chance says little beyond this


def true_lead(view: View, evaluator: Evaluator, chance: float) -> int:
    """The gold that the seat, which has this chance, could hand back and still be even."""
    state, seat = observation_of(view), view.seat or 0
    now = evaluator.logit(state, seat)
    bounded = min(max(chance, 1 - _SURE), _SURE)
    logit = math.log(bounded / (1 - bounded))
    sign, favourite = (1, seat) if logit > 0 else (-1, 1 - seat)
    to_lose = abs(logit) if bounded == chance else max(abs(logit), sign * now)

    def left(gold: int) -> float:
        handicapped = _poorer(state, favourite, gold)
        return to_lose - sign * (now - evaluator.logit(handicapped, seat))

    return sign * _zero_of(left)


def lot_worth(view: View, evaluator: Evaluator) -> int | None:
    """The price at which buying the lot is as good as passing. None if the seat cannot bid."""
    state, seat, moves = observation_of(view), view.seat or 0, view.legal_moves()
    if len(moves) < 2 or state.step is None or state.step.kind != "auction":
        return None
    is_contested = state.step.is_free_bid
    if is_contested:
        won, lost = (_given(state, buyer, evaluator) for buyer in (seat, 1 - seat))
    else:
        won = _placed(afterstate(state, moves[0]), evaluator)
        won.players[seat].gold += amount_of(moves[0])
        lost = _placed(afterstate(state, PASS), evaluator)

    def gain(price: int) -> float:
        passed = _poorer(lost, 1 - seat, price if is_contested else 0)
        return evaluator.logit(_poorer(won, seat, price), seat) - evaluator.logit(passed, seat)

    return _zero_of(gain)


def _given(auction: State, buyer: int, evaluator: Evaluator) -> State:
    """The lot goes to this seat for nothing."""
    state = auction.copy()
    state.to_move, state.price = 1 - buyer, 1
    state.players[buyer].gold += 1
    return _placed(afterstate(state, PASS), evaluator)


def _placed(state: State, evaluator: Evaluator) -> State:
    """Once a buyer who is short of space has chosen among the wares."""
    while state.lot:
        choices = [afterstate(state, move) for move in candidate_moves(state)]
        state = max(choices, key=partial(evaluator.logit, seat=state.to_move))
    return state


def _poorer(state: State, seat: int, gold: int) -> State:
    """What the seat cannot pay goes to the other instead, since the network knows no debts."""
    state = state.copy()
    paid = min(gold, state.players[seat].gold)
    state.players[seat].gold -= paid
    state.players[1 - seat].gold += gold - paid
    return state


def _zero_of(falling: Callable[[int], float]) -> int:
    """The amount of gold that is nearest to where a falling value first reaches 0."""
    before = math.inf
    for gold in range(_MOST_GOLD):
        if (value := falling(gold)) <= 0:
            return gold - 1 if before < -value else gold
        before = value
    return _MOST_GOLD
