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
KINDS: Final = (WARE_CARD, STAND, UTILITY, PERSON, ANIMAL)  # in the order of a hand

CARD_BY_ID: Final[dict[int, Card]] = {}
_MAX_IDS: Final = 256  # a pickle has one byte for a card


class Bounds:
    """The most that one play or use of a card can bring. The endgame proof relies on these."""

    def __init__(
        self, *, gold: int, wares: int, earns: bool = False, searches_discard: bool = False
    ) -> None:
        self.gold: Final = gold  # the lead gained, but for sales, fees and a person's bids
        self.wares: Final = wares  # gained, or changed into others
        self.earns: Final = earns or gold > 0  # even in a turn's last action, other than by `sell`
        self.searches_discard: Final = searches_discard  # beneath the pile's top card


NO_GAIN: Final = Bounds(gold=0, wares=0)


class Card:
    """One kind of card. All its copies are this one object.

    Weights, hashes and pickles know it by `id`, so a new card takes the next free one.
    """

    kind = ""
    title = ""  # if not its name in capitals
    text = ""
    text_against_you = ""  # if the player against whom it is played needs other words
    solo_text = ""  # what changes when it is played against the Dummy
    dummy_rule = ""  # the name, in `rules.dummy.RULES`, of what the Dummy does when it flips this
    full_rule = ""  # in words, what the full Dummy does instead
    is_reaction = False  # it is played only as a reaction
    can_react = False  # some reaction, in some variant, offers it
    is_draft = False
    is_auction = False
    spaces_added = 0

    def __init__(self, id: int, name: str, copies: int, gist: str, bounds: Bounds) -> None:
        if id in CARD_BY_ID or not 0 <= id < _MAX_IDS:
            raise ValueError(f"card {name!r} cannot have id {id}: take {max(CARD_BY_ID) + 1}")
        self.id: Final = id
        # Hands are sorted by kind, then by id, and the stand-ins for unseen cards come last.
        self.sort_key: Final = (KINDS.index(self.kind) if copies else len(KINDS)) * _MAX_IDS + id
        self.name: Final = name
        self.copies: Final = copies
        self.gist: Final = gist  # for a card too small for its text: two rows of ten columns
        self.bounds: Final = bounds
        self.title = self.title or name.replace("-", " ").title()
        self.text_against_you = self.text_against_you or self.text
        self.buy_move: Final[Move] = define("buy", name, self)
        self.sell_move: Final[Move] = define("sell", name, self)
        self.play_move: Final[Move] = define("play", name, self)
        self.use_move: Final[Move] = define("use", name, self)
        self.keep_move: Final[Move] = define("keep", name, self)
        self.discard_move: Final[Move] = define("discard", name, self)
        self.take_move: Final[Move] = define("take", name, self)
        self.give_move: Final[Move] = define("give", name, self)
        CARD_BY_ID[id] = self

    def obstacle(self, state: State) -> str:
        """Why the active player, who still holds it, cannot play it. Empty if they can.

        The words are for players. Code may only ask whether there are any.
        """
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

    def flip(self, state: State) -> None:
        """Do what the Dummy does with it, up to the next decision. It has left the stack."""
        raise NotImplementedError

    def flip_obstacle(self, state: State) -> str:
        """Why it does nothing for the full Dummy, in words for players. Empty if it acts."""
        return ""

    def flip_full(self, state: State) -> None:
        """Like `flip`, for the full Dummy, when `flip_obstacle` has found nothing in the way."""
        self.flip(state)

    def __repr__(self) -> str:
        return f"<Card {self.name}>"


UNSEEN: Final = Card(51, "unseen", 0, "", NO_GAIN)  # stands for a card that a seat does not know
UNSEEN_WARE_CARD: Final = Card(52, "unseen-ware-card", 0, "", NO_GAIN)  # what Supplies will find
UNSEEN_WARE_CARD.kind = WARE_CARD


def names_card(move: Move) -> bool:
    return move._card is not None


def card_of(move: Move) -> Card:
    assert isinstance(move._card, Card)
    return move._card


def cards_of_kind(kind: str) -> list[Card]:
    """The cards of this kind that have been defined so far, in order."""
    return in_order([card for card in CARD_BY_ID.values() if card.kind == kind and card.copies])


def designs(cards: list[Card]) -> list[Card]:
    """The cards without duplicates, in the same order."""
    found: list[Card] = []
    seen = 0
    for card in cards:
        bit = 1 << card.id  # no i64, since ids may pass 62
        if not seen & bit:
            seen |= bit
            found.append(card)
    return found


def insert_sorted(cards: list[Card], card: Card) -> None:
    place = len(cards)
    cards.append(card)
    while place > 0 and cards[place - 1].sort_key > card.sort_key:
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
