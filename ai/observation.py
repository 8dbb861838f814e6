"""Looking one move ahead without looking at a hidden card.

A *picture* is a state with UNSEEN for every card that one seat does not know. Moves can be made on
it: a card drawn there stays UNSEEN, so what is judged is the draw and not its luck.
"""

from typing import Final

from jambo_tui.engine.cards.reactions import RAIN_MAKER_REACTION
from jambo_tui.engine.cards.utilities import SuppliesPayment
from jambo_tui.engine.core.card import UNSEEN, WARE_CARD, Card, in_order
from jambo_tui.engine.core.moves import PASS, Move, amount_of
from jambo_tui.engine.core.rng import Rng
from jambo_tui.engine.core.state import State
from jambo_tui.engine.effects.auction import Bid
from jambo_tui.engine.game import View, information_set_of
from jambo_tui.engine.rules import transitions

# What the Supplies will find: unseen, but sure to be a ware card.
UNSEEN_WARE_CARD: Final = Card("unseen-ware-card", WARE_CARD, 0, "")
UNSEEN_WARE_CARD.index = UNSEEN.index + 1

RAISES: Final = 3  # how many of the lowest bids are worth a thought


def picture_of(state: State, seat: int) -> State:
    """What a seat knows of a state whose players keep their memories."""
    picture = state.copy()
    picture.seed = 0
    picture.always_ask = True
    me, foe = picture.players[seat], picture.players[1 - seat]
    hand, top = me.memory[0].hand, me.memory[0].deck
    for at in range(1, len(me.memory)):
        hand, top = _shared(hand, me.memory[at].hand), _same_top(top, me.memory[at].deck)
    foe.hand = hand.copy() if foe.is_dummy else in_order(hand)
    picture.deck = [UNSEEN] * (len(state.deck) - len(top)) + top[::-1]
    me.memory = []
    foe.memory = []
    return picture


def picture_in(view: View) -> State:
    knowledge = information_set_of(view)
    return picture_of(knowledge.deal(Rng(0), remembering=True), knowledge.seat)


def _shared(hand: list[Card], other: list[Card]) -> list[Card]:
    shared: list[Card] = []
    for card in hand:
        shared.append(card if other.count(card) > shared.count(card) else UNSEEN)
    return shared


def _same_top(top: list[Card], other: list[Card]) -> list[Card]:
    while other[: len(top)] != top:
        top = top[:-1]
    return top


def is_unseen(card: Card) -> bool:
    return card.copies == 0


def shows_unseen(picture: State, seat: int) -> bool:
    """Whether the seat would by now have seen a card that the picture lacks."""
    hand = picture.players[seat].hand
    if hand and is_unseen(hand[-1]):
        return True
    if picture.step is None:
        return False
    if picture.pool and any(is_unseen(card) for card in picture.pool):
        return True
    return any(is_unseen(card) for card in picture.step.shown(picture))


def candidates(state: State) -> list[Move]:
    """The legal moves, less the needlessly high bids."""
    moves = transitions.legal_moves(state)
    if len(moves) > RAISES + 1 and isinstance(state.step, Bid):
        return [*moves[:RAISES], PASS]
    return moves


def after(picture: State, move: Move) -> State:
    """The picture once the seat to move has made this move."""
    result = _made(picture.copy(), move)
    if result.shuffles != picture.shuffles:
        # The engine's shuffle showed its cards. Make the move again on a face-down one.
        result = picture.copy()
        result.deck = [UNSEEN] * len(result.discard) + result.deck
        result.discard = []
        result = _made(result, move)
    return result


def _made(picture: State, move: Move) -> State:
    seat = picture.to_move
    if isinstance(picture.step, SuppliesPayment):
        _plant_ware_card(picture.deck)
    transitions.apply(picture, move)
    if picture.step is RAIN_MAKER_REACTION and picture.to_move != seat:
        transitions.apply(picture, PASS)
    return picture


def _plant_ware_card(deck: list[Card]) -> None:
    for place in range(len(deck) - 1, -1, -1):
        if deck[place] is UNSEEN:
            deck[place] = UNSEEN_WARE_CARD
            return


def prospect(picture: State, move: Move) -> State:
    """Like `after`, but a bid is taken to win, and leaves its price on the state as a mark."""
    result = after(picture, move)
    if isinstance(result.step, Bid) and result.price > 0:
        transitions.apply(result, PASS)
        result.price = amount_of(move)
    return result
