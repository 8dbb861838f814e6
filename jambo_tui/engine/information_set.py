"""A state with all that one seat may not know taken out, and dealing worlds that fit it."""

from __future__ import annotations

from typing import Final

from jambo_tui.engine.cards.catalog import all_but
from jambo_tui.engine.cards.trade import SMALL_STAND
from jambo_tui.engine.core import memory
from jambo_tui.engine.core.card import UNSEEN, Card, in_order
from jambo_tui.engine.core.memory import Guess
from jambo_tui.engine.core.rng import Rng
from jambo_tui.engine.core.state import NOBODY, State


def masked(state: State, seat: int) -> State:
    """A copy with UNSEEN for each hidden card. With NOBODY for `seat`, both hands are hidden."""
    mask = state.copy()
    mask.seed = 0
    mask.always_ask = False
    mask.deck = [UNSEEN] * len(state.deck)
    for player in mask.players:
        if player.seat != seat:
            player.hand = [UNSEEN] * len(player.hand)
            player.memory = []
    return mask


def cards_in(state: State) -> list[Card]:
    """Every card that the state holds, wherever it lies."""
    cards = [*state.deck, *state.discard, *state.pool]
    cards += [card for card in (state.played, state.borrowed) if card is not None]
    for player in state.players:
        cards += [*player.hand, *player.utilities]
        cards += [SMALL_STAND] * player.stands
    return cards


class InformationSet:
    """What search starts from: a masked state, with nothing of the game that it came from."""

    def __init__(self, mask: State, seat: int) -> None:
        self.state: Final = mask
        self.seat: Final = seat
        self.guesses: Final[list[Guess]] = []
        self.unplaced: Final[list[list[Card]]] = []  # for each guess, the cards that it leaves open
        in_sight = cards_in(mask)
        for guess in [Guess([], [])] if seat == NOBODY else mask.players[seat].memory:
            unplaced = all_but(in_sight + guess.hand + guess.deck)
            if unplaced is not None:
                self.guesses.append(guess)
                self.unplaced.append(unplaced)

    def deal(self, rng: Rng, remembering: bool = False) -> State:
        """A state that fits. Unless `remembering`, its players keep no memory, which is quicker."""
        state = self._deal_blindly(rng)
        while state.step is not None and not state.step.fits(state):
            state = self._deal_blindly(rng)
        if remembering:
            restore_memories(state, self.seat)
        elif self.seat != NOBODY:
            state.players[self.seat].memory = []
        return state

    def _deal_blindly(self, rng: Rng) -> State:
        choice = rng.below(len(self.guesses))
        guess = self.guesses[choice]
        cards = self.unplaced[choice].copy()
        rng.shuffle(cards)
        state = self.state.copy()
        state.seed = rng.below(1 << 30)
        for player in state.players:
            if player.seat != self.seat:
                slots = player.hand if self.seat == NOBODY else guess.hand
                hand = [cards.pop() if card is UNSEEN else card for card in slots]
                player.hand = hand if player.is_dummy else in_order(hand)
        for card in reversed(guess.deck):
            cards.append(card)
        state.deck = cards
        return state

    def certain_hand(self) -> list[Card]:
        """The opponent's hand, with UNSEEN for each card on which the guesses differ."""
        hands = [guess.hand for guess in self.guesses]
        if len(hands) == 1 and self.state.solo and self.seat == 0:
            return hands[0].copy()
        certain: list[Card] = []
        for card in hands[0]:
            everywhere = all(hand.count(card) > certain.count(card) for hand in hands)
            certain.append(card if everywhere else UNSEEN)
        return in_order(certain)

    def certain_deck(self) -> list[Card]:
        """The top of the deck as far as all guesses agree, from the top down."""
        certain = self.guesses[0].deck
        for guess in self.guesses:
            while guess.deck[: len(certain)] != certain:
                certain = certain[:-1]
        return certain.copy()

    def unseen(self) -> list[Card]:
        """The cards whose place the seat does not know for certain, in order."""
        return all_but(cards_in(self.state) + self.certain_hand() + self.certain_deck()) or []


def restore_memories(state: State, seat: int) -> None:
    """After a fresh deal for `seat`, leave the other player knowing only what they look at now."""
    for player in state.players:
        if player.seat != seat:
            player.memory = memory.blank(len(state.other(player).hand))
    if state.step is not None and state.to_move != seat:
        state.step.remind(state)
