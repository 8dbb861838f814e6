"""What a seat remembers of the hidden cards.

A memory is a list of hypotheses, one of which is true. There is only one until the opponent's
Psychic takes, unseen, one of several cards that the seat knows; what shows later rules some out.
Memories and hypotheses are never changed, only replaced. An empty memory stays empty, which is how
search switches remembering off.
"""

from typing import Final

from jambo_tui.engine.core.card import UNSEEN, Card, in_order, topmost


class Hypothesis:
    def __init__(self, hand: list[Card], deck: list[Card]) -> None:
        # The opponent's whole hand, UNSEEN where unknown. For the Dummy, in its stack's order.
        self.hand: Final = hand
        self.deck: Final = deck  # the known top of the deck, from the top down


Memory = list[Hypothesis]


def blank(hand_size: int) -> Memory:
    return [Hypothesis([UNSEEN] * hand_size, [])]


def saw_deck(memory: Memory, top: list[Card]) -> Memory:
    return [
        Hypothesis(known.hand, top if len(top) > len(known.deck) else known.deck)
        for known in memory
        if _agree(known.deck, top)
    ]


def saw_hand(memory: Memory, hand: list[Card]) -> Memory:
    return [Hypothesis(hand.copy(), known.deck) for known in memory if _could_be(known.hand, hand)]


def saw_leave_deck(memory: Memory, card: Card, depth: int = 0) -> Memory:
    """The seat saw this card leave the deck, from beneath `depth` others."""
    hypotheses: Memory = []
    for known in memory:
        if len(known.deck) <= depth:
            hypotheses.append(known)
        elif known.deck[depth] is card:
            hypotheses.append(Hypothesis(known.hand, _less(known.deck, depth)))
    return hypotheses


def opponent_drew(memory: Memory) -> Memory:
    return [
        Hypothesis(_plus(known.hand, known.deck[0] if known.deck else UNSEEN), known.deck[1:])
        for known in memory
    ]


def opponent_picked(memory: Memory, among: int) -> Memory:
    """The opponent took one of the deck's top cards, and the seat did not see which."""
    hypotheses: Memory = []
    for known in _distinct(memory):
        for depth, card in enumerate(known.deck[:among]):
            if known.deck.index(card) == depth:
                hypotheses.append(Hypothesis(_plus(known.hand, card), _less(known.deck, depth)))
        if len(known.deck) < among:
            hypotheses.append(Hypothesis(_plus(known.hand, UNSEEN), known.deck))
    return hypotheses


def opponent_shared(memory: Memory, given: Card) -> Memory:
    """The opponent kept one of the deck's top two cards and handed over the other."""
    hypotheses: Memory = []
    for known in memory:
        pair = _after_losing([*known.deck, UNSEEN, UNSEEN][:2], given)
        if pair is not None:
            hypotheses.append(Hypothesis(known.hand + pair, known.deck[2:]))
    return hypotheses


def opponent_gained(memory: Memory, card: Card) -> Memory:
    return [Hypothesis(_plus(known.hand, card), known.deck) for known in memory]


def opponent_lost(memory: Memory, card: Card) -> Memory:
    hypotheses: Memory = []
    for known in memory:
        hand = _after_losing(known.hand, card)
        if hand is not None:
            hypotheses.append(Hypothesis(hand, known.deck))
    return hypotheses


def stack_gained_beneath(memory: Memory, card: Card) -> Memory:
    return [Hypothesis([card, *known.hand], known.deck) for known in memory]


def stack_lost(memory: Memory, place: int) -> Memory:
    return [Hypothesis(_less(known.hand, place), known.deck) for known in memory]


def holds(known: Hypothesis, hand: list[Card], deck: list[Card], in_place: bool) -> bool:
    """Whether it is true of a hand, `in_place` for a stack, and a deck from the top down."""
    if in_place and any(card not in (UNSEEN, hand[at]) for at, card in enumerate(known.hand)):
        return False
    return _could_be(known.hand, hand) and _agree(known.deck, deck)


def certain_hand(memory: Memory, in_place: bool) -> list[Card]:
    """The opponent's hand, with UNSEEN where hypotheses differ; sorted unless `in_place`."""
    hand = memory[0].hand
    for at in range(1, len(memory)):
        shared: list[Card] = []
        for card in hand:
            shared.append(card if memory[at].hand.count(card) > shared.count(card) else UNSEEN)
        hand = shared
    return hand.copy() if in_place else in_order(hand)


def certain_deck(memory: Memory) -> list[Card]:
    """The top of the deck as far as all hypotheses agree, from the top down; not a copy."""
    top = memory[0].deck
    for at in range(1, len(memory)):
        while memory[at].deck[: len(top)] != top:
            top = top[:-1]
    return top


def _distinct(memory: Memory) -> Memory:
    # Hypotheses grow alike as the known cards are drawn, and each Psychic would multiply them.
    found: Memory = []
    for known in memory:
        hand = in_order(known.hand)
        if not any(other.deck == known.deck and other.hand == hand for other in found):
            found.append(Hypothesis(hand, known.deck))
    return found


def _after_losing(cards: list[Card], card: Card) -> list[Card] | None:
    # Where the seat knows of a copy, it must assume that this was the one to go.
    place = topmost(cards, card)
    if place < 0:
        place = topmost(cards, UNSEEN)
    return _less(cards, place) if place >= 0 else None


def _agree(known: list[Card], seen: list[Card]) -> bool:
    return all(known[depth] is seen[depth] for depth in range(min(len(known), len(seen))))


def _could_be(supposed: list[Card], hand: list[Card]) -> bool:
    return all(card is UNSEEN or supposed.count(card) <= hand.count(card) for card in supposed)


def _plus(cards: list[Card], card: Card) -> list[Card]:
    return [*cards, card]


def _less(cards: list[Card], place: int) -> list[Card]:
    rest = cards.copy()
    rest.pop(place)
    return rest
