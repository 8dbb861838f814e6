"""What all cards have in common. The cards themselves are in `cards/`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from jambo_tui.engine.core.moves import Move, define

if TYPE_CHECKING:
    from jambo_tui.engine.core.state import State

WARE_CARD: Final = "ware"
STAND: Final = "stand"
PERSON: Final = "person"
ANIMAL: Final = "animal"
UTILITY: Final = "utility"


class Card:
    """One design. All its copies are this one object."""

    def __init__(self, name: str, kind: str, copies: int, text: str, solo_text: str = "") -> None:
        self.name: Final = name
        self.kind: Final = kind
        self.copies: Final = copies
        self.text: Final = text
        self.solo_text: Final = solo_text  # what changes when it is played against the Dummy
        self.title = name.replace("-", " ").title()
        self.index = 0  # its place in the catalog, by which hands are sorted
        self.buy_move: Final[Move] = define("buy", name, self)
        self.sell_move: Final[Move] = define("sell", name, self)
        self.play_move: Final[Move] = define("play", name, self)
        self.use_move: Final[Move] = define("use", name, self)
        self.keep_move: Final[Move] = define("keep", name, self)
        self.discard_move: Final[Move] = define("discard", name, self)
        self.take_move: Final[Move] = define("take", name, self)
        self.give_move: Final[Move] = define("give", name, self)

    def obstacle(self, state: State) -> str:
        """Why the active player, who still holds it, cannot play it. Empty if they can."""
        return ""

    def add_moves(self, state: State, moves: list[Move]) -> None:
        """Add the actions that this card in hand allows."""
        if not self.obstacle(state):
            moves.append(self.play_move)

    def play(self, state: State) -> None:
        """Start the effect. The card has left the hand, and the action is paid."""
        raise NotImplementedError

    def resume(self, state: State) -> None:
        """Go on with the effect, after a reaction was declined or wares were received."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<Card {self.name}>"


UNSEEN: Final = Card("unseen", "", 0, "Stands for a card that a seat does not know.")


def designs(cards: list[Card]) -> list[Card]:
    """The cards in order, with each design once."""
    found: list[Card] = []
    seen = 0
    for card in cards:
        bit = 1 << card.index
        if not seen & bit:
            seen |= bit
            found.append(card)
    return found


def insert_sorted(cards: list[Card], card: Card) -> None:
    place = len(cards)
    cards.append(card)
    while place > 0 and cards[place - 1].index > card.index:
        cards[place] = cards[place - 1]
        place -= 1
    cards[place] = card


def in_order(cards: list[Card]) -> list[Card]:
    ordered: list[Card] = []
    for card in cards:
        insert_sorted(ordered, card)
    return ordered


def topmost(pile: list[Card], card: Card) -> int:
    """Where the topmost copy lies in a pile whose top is its end; -1 if there is none."""
    place = len(pile) - 1
    while place >= 0 and pile[place] is not card:
        place -= 1
    return place
