"""Looking one move ahead without looking at a hidden card.

An *observation* is a state with UNSEEN for every card that one seat does not know. Moves can be
made on it: a card drawn there stays UNSEEN, so what is judged is the draw and not its luck.
"""

from typing import Final

from jambo_tui.engine.cards.reactions import RAIN_MAKER_REACTION
from jambo_tui.engine.cards.utilities import SUPPLIES, SuppliesPayment
from jambo_tui.engine.core.card import UNSEEN, UNSEEN_WARE_CARD, Card, topmost
from jambo_tui.engine.core.moves import PASS, Move, amount_of
from jambo_tui.engine.core.rng import Rng
from jambo_tui.engine.core.state import State
from jambo_tui.engine.effects.auction import Bid
from jambo_tui.engine.game import View, information_set_of
from jambo_tui.engine.information_set import observed
from jambo_tui.engine.rules import transitions

BIDS_CONSIDERED: Final = 3  # how many of the lowest bids are worth a thought


def observation_of(view: View) -> State:
    information_set = information_set_of(view)
    return observed(information_set.deal(Rng(0), remembering=True), information_set.seat)


def is_unseen(card: Card) -> bool:
    return card.copies == 0


def shows_unseen(observation: State, seat: int) -> bool:
    """Whether the seat would by now have seen a card that the observation lacks."""
    hand = observation.players[seat].hand
    if hand and is_unseen(hand[-1]):
        return True
    if observation.step is None:
        return False
    if observation.pool and any(is_unseen(card) for card in observation.pool):
        return True
    return any(is_unseen(card) for card in observation.step.shown(observation))


def candidate_moves(state: State) -> list[Move]:
    """The legal moves, less the needlessly high bids."""
    moves = transitions.legal_moves(state)
    if len(moves) > BIDS_CONSIDERED + 1 and isinstance(state.step, Bid):
        return [*moves[:BIDS_CONSIDERED], PASS]
    return moves


def afterstate(observation: State, move: Move) -> State:
    """The observation once the seat to move has made this move."""
    result = _applied(observation.copy(), move)
    if result.shuffles != observation.shuffles:
        # The engine's shuffle showed its cards. Make the move again on a face-down one.
        result = observation.copy()
        result.deck = [UNSEEN] * len(result.discard) + result.deck
        result.discard = []
        result = _applied(result, move)
    return result


def _applied(observation: State, move: Move) -> State:
    seat = observation.to_move
    is_flipped = observation.played is SUPPLIES and observation.player.is_dummy
    if is_flipped or isinstance(observation.step, SuppliesPayment):
        place = topmost(observation.deck, UNSEEN)  # what the Supplies find must be a ware card
        if place >= 0:
            observation.deck[place] = UNSEEN_WARE_CARD
    transitions.apply(observation, move)
    if observation.step is RAIN_MAKER_REACTION and observation.to_move != seat:
        transitions.apply(observation, PASS)
    return observation


def settled_afterstate(observation: State, move: Move) -> State:
    """Like `afterstate`, but a bid is taken to win, and leaves its price on the state."""
    result = afterstate(observation, move)
    if isinstance(result.step, Bid) and result.price > 0:
        transitions.apply(result, PASS)
        result.price = amount_of(move)
    return result
