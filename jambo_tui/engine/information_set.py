"""A state with all that one seat may not know taken out, and dealing states that fit it."""

from __future__ import annotations

from typing import Final

from jambo_tui.engine.cards.catalog import all_but
from jambo_tui.engine.cards.trade import SMALL_STAND
from jambo_tui.engine.core import memory
from jambo_tui.engine.core.card import UNSEEN, Card, in_order
from jambo_tui.engine.core.memory import Hypothesis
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


def observed(state: State, seat: int) -> State:
    """Like `masked`, but for looking ahead: what the seat remembers for certain lies face up.

    The seat must have kept its memory. The copy keeps none, and offers every reaction.
    """
    known = state.copy()
    known.seed = 0
    known.always_ask = True
    player, opponent = known.players[seat], known.players[1 - seat]
    top = memory.certain_deck(player.memory)
    known.deck = [UNSEEN] * (len(state.deck) - len(top)) + top[::-1]
    opponent.hand = memory.certain_hand(player.memory, in_place=opponent.is_dummy)
    player.memory = []
    opponent.memory = []
    return known


def cards_in(state: State) -> list[Card]:
    """Every card that the state holds, wherever it lies."""
    cards = [*state.deck, *state.discard, *state.pool]
    cards += [card for card in (state.played, state.borrowed) if card is not None]
    for player in state.players:
        cards += [*player.hand, *player.utilities]
        cards += [SMALL_STAND] * player.stands
    return cards


class InformationSet:
    """All the states that fit what a seat knows. It holds no hidden card."""

    def __init__(self, mask: State, seat: int) -> None:
        self.state: Final = mask
        self.seat: Final = seat
        self.hypotheses: Final[list[Hypothesis]] = []
        self.unplaced: Final[
            list[list[Card]]
        ] = []  # for each hypothesis, the cards that it leaves open
        in_sight = cards_in(mask)
        for hypothesis in [Hypothesis([], [])] if seat == NOBODY else mask.players[seat].memory:
            unplaced = all_but(in_sight + hypothesis.hand + hypothesis.deck)
            if unplaced is not None:
                self.hypotheses.append(hypothesis)
                self.unplaced.append(unplaced)

    def deal(self, rng: Rng, remembering: bool = False) -> State:
        """A state that fits. Unless `remembering`, its players keep no memory, which is quicker."""
        state = self._deal_once(rng)
        while state.step is not None and not state.step.fits(state):
            state = self._deal_once(rng)
        if remembering:
            restore_memories(state, self.seat)
        elif self.seat != NOBODY:
            state.players[self.seat].memory = []
        return state

    def _deal_once(self, rng: Rng) -> State:
        choice = rng.below(len(self.hypotheses))
        hypothesis = self.hypotheses[choice]
        cards = self.unplaced[choice].copy()
        rng.shuffle(cards)
        state = self.state.copy()
        state.seed = rng.below(1 << 30)
        for player in state.players:
            if player.seat != self.seat:
                slots = player.hand if self.seat == NOBODY else hypothesis.hand
                hand = [cards.pop() if card is UNSEEN else card for card in slots]
                player.hand = hand if player.is_dummy else in_order(hand)
        for card in reversed(hypothesis.deck):
            cards.append(card)
        state.deck = cards
        return state

    def certain_hand(self) -> list[Card]:
        """The opponent's hand, with UNSEEN for each card on which the hypotheses differ."""
        return memory.certain_hand(self.hypotheses, in_place=self.state.solo and self.seat == 0)

    def certain_deck(self) -> list[Card]:
        """The top of the deck as far as all hypotheses agree, from the top down."""
        return memory.certain_deck(self.hypotheses).copy()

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
