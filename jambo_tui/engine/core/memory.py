"""What a seat remembers of the hidden cards.

A memory is a list of guesses, one of which is true. There is a single guess until the opponent's
Psychic takes, unseen, one of several cards that the seat knows; what shows later rules guesses out.
Memories and guesses are never changed, only replaced. An empty memory stays empty, which is how
search switches remembering off.
"""

from typing import Final

from jambo_tui.engine.core.card import UNSEEN, Card, in_order, topmost


class Guess:
    def __init__(self, hand: list[Card], deck: list[Card]) -> None:
        # The opponent's whole hand, UNSEEN where unknown. For the Dummy, in its stack's order.
        self.hand: Final = hand
        self.deck: Final = deck  # the known top of the deck, from the top down


Memory = list[Guess]


def blank(hand_size: int) -> Memory:
    return [Guess([UNSEEN] * hand_size, [])]


def saw_deck(memory: Memory, top: list[Card]) -> Memory:
    return [
        Guess(guess.hand, top if len(top) > len(guess.deck) else guess.deck)
        for guess in memory
        if _agree(guess.deck, top)
    ]


def saw_hand(memory: Memory, hand: list[Card]) -> Memory:
    return [Guess(hand.copy(), guess.deck) for guess in memory if _could_be(guess.hand, hand)]


def saw_leave_deck(memory: Memory, card: Card, depth: int = 0) -> Memory:
    """The seat saw this card leave the deck, from beneath `depth` others."""
    guesses: Memory = []
    for guess in memory:
        if len(guess.deck) <= depth:
            guesses.append(guess)
        elif guess.deck[depth] is card:
            guesses.append(Guess(guess.hand, _less(guess.deck, depth)))
    return guesses


def opponent_drew(memory: Memory) -> Memory:
    return [
        Guess(_plus(guess.hand, guess.deck[0] if guess.deck else UNSEEN), guess.deck[1:])
        for guess in memory
    ]


def opponent_picked(memory: Memory, among: int) -> Memory:
    """The opponent took one of the deck's top cards, and the seat did not see which."""
    guesses: Memory = []
    for guess in _distinct(memory):
        for depth, card in enumerate(guess.deck[:among]):
            if guess.deck.index(card) == depth:
                guesses.append(Guess(_plus(guess.hand, card), _less(guess.deck, depth)))
        if len(guess.deck) < among:
            guesses.append(Guess(_plus(guess.hand, UNSEEN), guess.deck))
    return guesses


def opponent_shared(memory: Memory, given: Card) -> Memory:
    """The opponent kept one of the deck's top two cards and handed over the other."""
    guesses: Memory = []
    for guess in memory:
        pair = _after_losing([*guess.deck, UNSEEN, UNSEEN][:2], given)
        if pair is not None:
            guesses.append(Guess(guess.hand + pair, guess.deck[2:]))
    return guesses


def opponent_gained(memory: Memory, card: Card) -> Memory:
    return [Guess(_plus(guess.hand, card), guess.deck) for guess in memory]


def opponent_lost(memory: Memory, card: Card) -> Memory:
    guesses: Memory = []
    for guess in memory:
        hand = _after_losing(guess.hand, card)
        if hand is not None:
            guesses.append(Guess(hand, guess.deck))
    return guesses


def stack_lost(memory: Memory, place: int) -> Memory:
    return [Guess(_less(guess.hand, place), guess.deck) for guess in memory]


def holds(guess: Guess, hand: list[Card], deck: list[Card], in_place: bool) -> bool:
    """Whether a guess is true of a hand, `in_place` for a stack, and a deck from the top down."""
    if in_place and any(known not in (UNSEEN, hand[at]) for at, known in enumerate(guess.hand)):
        return False
    return _could_be(guess.hand, hand) and _agree(guess.deck, deck)


def _distinct(memory: Memory) -> Memory:
    # Guesses grow alike as the known cards are drawn, and each Psychic would multiply them.
    found: Memory = []
    for guess in memory:
        hand = in_order(guess.hand)
        if not any(other.deck == guess.deck and other.hand == hand for other in found):
            found.append(Guess(hand, guess.deck))
    return found


def _after_losing(cards: list[Card], card: Card) -> list[Card] | None:
    # Where the seat knows of a copy, it must assume that this was the one to go.
    place = topmost(cards, card)
    if place < 0:
        place = topmost(cards, UNSEEN)
    return _less(cards, place) if place >= 0 else None


def _agree(known: list[Card], seen: list[Card]) -> bool:
    return all(known[depth] is seen[depth] for depth in range(min(len(known), len(seen))))


def _could_be(guessed: list[Card], hand: list[Card]) -> bool:
    return all(card is UNSEEN or guessed.count(card) <= hand.count(card) for card in guessed)


def _plus(cards: list[Card], card: Card) -> list[Card]:
    return [*cards, card]


def _less(cards: list[Card], place: int) -> list[Card]:
    rest = cards.copy()
    rest.pop(place)
    return rest
