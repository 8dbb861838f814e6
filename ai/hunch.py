"""Dealing worlds in which the opponent holds the cards that people hold on to.

A fair deal of the hidden cards is too kind. Guards wait in a hand until they are needed, and a
player collects wares for the ware cards that they have, while most other cards are played at once.
"""

from typing import Final

from mypy_extensions import i64

from ai.heaps import shortfall
from jambo_tui.engine.card import UNSEEN, Card, in_order
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.catalog import CARDS
from jambo_tui.engine.knowledge import Knowledge
from jambo_tui.engine.rng import Rng
from jambo_tui.engine.state import State

# How readily a card stays in a hand, in tenths of a fair deal's rate, as counted in self-play.
_MOST: Final = 22
_KEPT: Final = {
    "guard": 20,
    "dancer": 15,
    "elephant": 15,
    "rain-maker": 13,
    "lion": 11,
    "portuguese": 11,
    "crocodile": 8,
}
_WARE_CARD: Final = 13  # but _MOST if its holder lacks one of its wares at most
_OTHER: Final = 5
_FIRST_TURNS: Final = 2  # so early, a hand is still as it was dealt


class Dealer:
    def __init__(self, knowledge: Knowledge) -> None:
        state, guess = knowledge.state, knowledge.guesses[0]
        wares = state.players[1 - knowledge.seat].wares
        self._knowledge: Final = knowledge
        self._known: Final = [card for card in guess.hand if card is not UNSEEN]
        self._depth: Final[i64] = len(state.deck) - len(guess.deck)  # the deck's unknown part
        self._weights: Final = [_weight(card, wares) for card in CARDS]
        is_fair = state.solo or state.turn <= _FIRST_TURNS or len(knowledge.guesses) > 1
        self._is_fair: Final = is_fair or self._depth == 0

    def deal(self, rng: Rng) -> State:
        world = self._knowledge.deal(rng, remembering=True)
        if not self._is_fair:
            foe = world.players[1 - self._knowledge.seat]
            for card in self._known:
                foe.hand.remove(card)
            held = [self._exchanged(card, world.deck, rng) for card in foe.hand]
            foe.hand = in_order(held + self._known)
        return world

    def _exchanged(self, card: Card, deck: list[Card], rng: Rng) -> Card:
        while rng.below(_MOST) >= self._weights[card.index]:
            place = rng.below(self._depth)
            card, deck[place] = deck[place], card
        return card


def _weight(card: Card, wares: i64) -> int:
    if isinstance(card, WareCard):
        return _MOST if shortfall(wares, card.heap) <= 1 else _WARE_CARD
    return _KEPT.get(card.name, _OTHER)
