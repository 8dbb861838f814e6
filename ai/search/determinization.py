"""Determinization: dealing worlds in which the opponent holds the cards that players keep.

A uniform deal of the hidden cards is optimistic. Guards wait in a hand until they are needed, and a
player collects wares for the ware cards that they have, while most other cards are played at once.
"""

from typing import Final

from mypy_extensions import i64

from ai.heaps import shortfall
from jambo_tui.engine.cards.catalog import CARDS
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.core.card import UNSEEN, Card, in_order
from jambo_tui.engine.core.rng import Rng
from jambo_tui.engine.core.state import PlayerState, State
from jambo_tui.engine.information_set import InformationSet

# How readily a card stays in a hand, where 10 is about a uniform deal's rate, counted in self-play.
_HOLD_WEIGHTS: Final = {
    name: weight
    for weight, names in {
        19: "carrier dancer elephant guard",
        14: "rain-maker",
        12: "basket-maker portuguese wise-man",
        9: "ape lion parrot",
        8: "crocodile snake stand traveling-merchant tribal-elder",
        5: "arabian-merchant boat drummer drums mask shaman throne weapons",
    }.items()
    for name in names.split()
}
_OTHER: Final = 3
_WARE_CARD_BY_PRICE: Final = {10: 9, 11: 13, 12: 15, 18: 8}
# By how many of its wares the holder lacks. A small hand is all the likelier to have such a card.
_FITTING: Final = [6.8, 2.8, 0.4]
_FIRST_TURNS: Final = 2  # so early, a hand is still as it was dealt


class Determinizer:
    def __init__(self, information_set: InformationSet) -> None:
        state, guess = information_set.state, information_set.hypotheses[0]
        self._information_set: Final = information_set
        self._known: Final = [card for card in guess.hand if card is not UNSEEN]
        self._depth: Final[i64] = len(state.deck) - len(guess.deck)  # the deck's unknown part
        self._weights: Final = [
            _weight(card, state.players[1 - information_set.seat]) for card in CARDS
        ]
        self._most: Final[i64] = max(self._weights)
        is_uniform = state.solo or state.turn <= _FIRST_TURNS or len(information_set.hypotheses) > 1
        self._is_uniform: Final = is_uniform or self._depth == 0

    def deal(self, rng: Rng) -> State:
        world = self._information_set.deal(rng, remembering=True)
        if not self._is_uniform:
            opponent = world.players[1 - self._information_set.seat]
            for card in self._known:
                opponent.hand.remove(card)
            held = [self._exchanged(card, world.deck, rng) for card in opponent.hand]
            opponent.hand = in_order(held + self._known)
        return world

    def _exchanged(self, card: Card, deck: list[Card], rng: Rng) -> Card:
        while rng.below(self._most) >= self._weights[card.index]:
            place = rng.below(self._depth)
            card, deck[place] = deck[place], card
        return card


def _weight(card: Card, holder: PlayerState) -> int:
    if not isinstance(card, WareCard):
        return _HOLD_WEIGHTS.get(card.name, _OTHER)
    gap = shortfall(holder.wares, card.heap)
    fitting = _FITTING[gap] / max(1, len(holder.hand)) if gap < len(_FITTING) else 0.0
    return round(_WARE_CARD_BY_PRICE[card.sell_price] * (1 + fitting))
