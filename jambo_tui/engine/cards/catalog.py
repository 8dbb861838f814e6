"""All the cards, in the order by which hands are sorted."""

from typing import Final

from jambo_tui.engine.cards.animals import ANIMALS
from jambo_tui.engine.cards.people import PEOPLE
from jambo_tui.engine.cards.reactions import GUARD, RAIN_MAKER
from jambo_tui.engine.cards.trade import SMALL_STAND, WARE_CARDS
from jambo_tui.engine.cards.utilities import UTILITIES
from jambo_tui.engine.core.card import UNSEEN, Card


def _numbered(cards: list[Card]) -> list[Card]:
    for index, card in enumerate([*cards, UNSEEN]):
        card.index = index
    return cards


CARDS: Final = _numbered(
    [*WARE_CARDS, SMALL_STAND, *UTILITIES, *PEOPLE, GUARD, RAIN_MAKER, *ANIMALS]
)
CARD_BY_NAME: Final = {card.name: card for card in CARDS}


def all_but(named: list[Card]) -> list[Card] | None:
    """What is left of the 110 cards, in order. None if `named` has too many copies of one."""
    left = [card.copies for card in CARDS]
    for card in named:
        if card is not UNSEEN:
            left[card.index] -= 1
            if left[card.index] < 0:
                return None
    return [card for card in CARDS for _ in range(left[card.index])]
