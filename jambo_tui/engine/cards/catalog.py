"""All the cards, in the order by which hands are sorted."""

from typing import Final

# A card registers itself when its module makes it. These modules import the other ones.
from jambo_tui.engine.cards import (  # noqa: F401
    auctions,
    drafts,
    people,
    ware_people,
    ware_utilities,
)
from jambo_tui.engine.core.card import CARD_BY_ID, KINDS, UNSEEN, UTILITY, Card, cards_of_kind

CARDS: Final = [card for kind in KINDS for card in cards_of_kind(kind)]
UTILITIES: Final = cards_of_kind(UTILITY)
CARD_BY_NAME: Final = {card.name: card for card in CARDS}
CARD_ID_LIMIT: Final = max(CARD_BY_ID) + 1  # the length of a list that is indexed by `Card.id`


def all_but(named: list[Card]) -> list[Card] | None:
    """What is left of the 110 cards, in order. None if `named` has too many copies of one."""
    taken = [0] * CARD_ID_LIMIT
    for card in named:
        if card is not UNSEEN:
            taken[card.id] += 1
            if taken[card.id] > card.copies:
                return None
    return [card for card in CARDS for _ in range(card.copies - taken[card.id])]
