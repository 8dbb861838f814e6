"""Determinization: dealing worlds in which the opponent holds the cards that players keep.

A uniform deal of the hidden cards is optimistic. Guards wait in a hand until they are needed, and a
player collects wares for the ware cards that they have, while most other cards are played at once.
"""

from typing import Final

from mypy_extensions import i64

from jambo_tui.engine.cards import animals, drafts, people, reactions, ware_people
from jambo_tui.engine.cards.auctions import ARABIAN_MERCHANT, TRAVELING_MERCHANT
from jambo_tui.engine.cards.catalog import CARD_ID_LIMIT, CARDS
from jambo_tui.engine.cards.trade import SMALL_STAND, WareCard
from jambo_tui.engine.cards.utilities import MASK, WEAPONS
from jambo_tui.engine.cards.ware_utilities import BOAT, DRUMS, THRONE
from jambo_tui.engine.core.card import UNSEEN, Card, in_order
from jambo_tui.engine.core.rng import Rng
from jambo_tui.engine.core.state import PlayerState, State
from jambo_tui.engine.core.wares import shortfall
from jambo_tui.engine.information_set import InformationSet, restore_memories

# How readily a card stays in a hand, where 10 is about a uniform deal's rate, counted in self-play.
_CARDS_BY_WEIGHT: Final[dict[int, list[Card]]] = {
    19: [people.CARRIER, ware_people.DANCER, drafts.ELEPHANT, reactions.GUARD],
    14: [reactions.RAIN_MAKER],
    12: [ware_people.BASKET_MAKER, ware_people.PORTUGUESE, ware_people.WISE_MAN],
    9: [drafts.APE, drafts.LION, animals.PARROT],
    8: [animals.CROCODILE, animals.SNAKE, SMALL_STAND, TRAVELING_MERCHANT, people.TRIBAL_ELDER],
    5: [ARABIAN_MERCHANT, BOAT, people.DRUMMER, DRUMS, MASK, ware_people.SHAMAN, THRONE, WEAPONS],
}
_WEIGHTS: Final = {card: weight for weight, cards in _CARDS_BY_WEIGHT.items() for card in cards}
_OTHER: Final = 3
_WARE_CARD_BY_PRICE: Final = {10: 9, 11: 13, 12: 15, 18: 8}
# By how many of its wares the holder lacks. A small hand is all the likelier to have such a card.
_FITTING: Final = [6.8, 2.8, 0.4]
_FIRST_TURNS: Final = 2  # so early, a hand is still as it was dealt


class Determinizer:
    def __init__(self, information_set: InformationSet) -> None:
        state, hypothesis = information_set.state, information_set.hypotheses[0]
        self._information_set: Final = information_set
        self._known: Final = [card for card in hypothesis.hand if card is not UNSEEN]
        self._depth: Final[i64] = len(state.deck) - len(hypothesis.deck)  # the deck's unknown part
        self._weights: Final = [0] * CARD_ID_LIMIT
        for card in CARDS:
            self._weights[card.id] = _weight(card, state.players[1 - information_set.seat])
        self._most: Final[i64] = max(self._weights)
        is_uniform = state.solo or state.turn <= _FIRST_TURNS or len(information_set.hypotheses) > 1
        self._is_uniform: Final = is_uniform or self._depth == 0

    def deal(self, rng: Rng) -> State:
        world = self._information_set.deal(rng, remembering=True)
        if not self._is_uniform:
            self._reweigh_hand(world, rng)
            if world.step is not None and world.to_move != self._information_set.seat:
                # The opponent may be looking at the deck, or have shown what their hand can do.
                if not world.step.fits(world):
                    return self.deal(rng)
                restore_memories(world, self._information_set.seat)
        return world

    def _reweigh_hand(self, world: State, rng: Rng) -> None:
        opponent = world.players[1 - self._information_set.seat]
        for card in self._known:
            opponent.hand.remove(card)
        held = [self._exchanged(card, world.deck, rng) for card in opponent.hand]
        opponent.hand = in_order(held + self._known)

    def _exchanged(self, card: Card, deck: list[Card], rng: Rng) -> Card:
        while rng.below(self._most) >= self._weights[card.id]:
            place = rng.below(self._depth)
            card, deck[place] = deck[place], card
        return card


def _weight(card: Card, holder: PlayerState) -> int:
    if not isinstance(card, WareCard):
        return _WEIGHTS.get(card, _OTHER)
    gap = shortfall(holder.wares, card.counts)
    fitting = _FITTING[gap] / max(1, len(holder.hand)) if gap < len(_FITTING) else 0.0
    return round(_WARE_CARD_BY_PRICE.get(card.sell_price, 10) * (1 + fitting))
