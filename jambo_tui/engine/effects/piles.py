"""Moving cards, with the events that report it and what each seat remembers."""

from jambo_tui.engine.core import memory
from jambo_tui.engine.core.card import UTILITY, Card, in_order, insert_sorted, topmost
from jambo_tui.engine.core.rng import Rng
from jambo_tui.engine.core.state import MAX_UTILITIES, PlayerState, State, without
from jambo_tui.engine.errors import IllegalMove
from jambo_tui.engine.events import (
    DECK,
    DISCARD,
    EVERYONE,
    HAND,
    PLAYERS,
    TABLE,
    UTILITIES,
    CardMoved,
    Place,
    Shuffled,
    only,
)


def report_card(
    state: State, card: Card, source: Place, target: Place, audience: int = EVERYONE
) -> None:
    if state.events is not None:
        state.events.append(CardMoved(card.name, source, target, audience))


def stock_deck(state: State, wanted: int = 1) -> None:
    """If the deck has too few cards, shuffle the discard pile in beneath them."""
    if len(state.deck) >= wanted or not state.discard:
        return
    state.shuffles += 1
    shuffled = state.next_shuffle
    state.next_shuffle = None
    if shuffled is None:
        shuffled = state.discard
        Rng(state.seed, state.shuffles).shuffle(shuffled)
    elif in_order(shuffled) != in_order(state.discard):
        raise IllegalMove("the given shuffle does not match the discard pile")
    if state.events is not None:
        state.events.append(Shuffled(tuple([card.name for card in reversed(shuffled)])))
    state.deck = shuffled + state.deck
    state.discard = []


def deck_top(state: State, count: int) -> list[Card]:
    """Up to `count` cards, from the top down."""
    return [state.deck[-1 - depth] for depth in range(min(count, len(state.deck)))]


def draw(state: State, player: PlayerState, count: int = 1) -> None:
    """Draw cards that the other player does not see, as far as they are available."""
    other = state.other(player)
    for _ in range(min(count, state.cards_available)):
        stock_deck(state)
        card = state.deck.pop()
        _hold(player, card)
        player.memory = memory.saw_leave_deck(player.memory, card)
        other.memory = memory.opponent_drew(other.memory)
        report_card(state, card, DECK, HAND[player.seat], only(player.seat))


def pick_from_deck(state: State, player: PlayerState, card: Card, among: int) -> None:
    """Take the topmost copy of a card, out of the other player's sight."""
    other = state.other(player)
    other.memory = memory.opponent_picked(other.memory, min(among, len(state.deck)))
    _lift_from_deck(state, player, card)
    _hold(player, card)
    report_card(state, card, DECK, HAND[player.seat], only(player.seat))


def share_top_two(state: State, player: PlayerState, kept: Card) -> None:
    """Keep one of the deck's top two cards, and hand the other player the other."""
    other = state.other(player)
    _lift_from_deck(state, player, kept)
    given = state.deck[-1]
    _lift_from_deck(state, player, given)
    _hold(player, kept)
    _hold(other, given)
    player.memory = memory.opponent_gained(player.memory, given)
    other.memory = memory.opponent_shared(other.memory, given)
    report_card(state, kept, DECK, HAND[player.seat], only(player.seat))
    report_card(state, given, DECK, HAND[other.seat], PLAYERS)


def turn_up(state: State, target: Place = TABLE) -> Card:
    """Take the top card off the deck for all to see. One must be available."""
    stock_deck(state)
    card = state.deck.pop()
    for player in state.players:
        player.memory = memory.saw_leave_deck(player.memory, card)
    report_card(state, card, DECK, target)
    return card


def gain(state: State, player: PlayerState, card: Card, source: Place) -> None:
    """Add a face-up card to a hand."""
    _hold_openly(state, player, card)
    report_card(state, card, source, HAND[player.seat])


def recover(state: State, player: PlayerState, card: Card) -> None:
    """Take a card's topmost copy out of the discard pile."""
    state.discard.pop(topmost(state.discard, card))
    gain(state, player, card, DISCARD)


def put_top_discard_beneath(state: State, dummy: PlayerState) -> None:
    card = state.discard.pop()
    dummy.hand.insert(0, card)
    other = state.other(dummy)
    other.memory = memory.stack_gained_beneath(other.memory, card)
    if state.events is not None:
        state.events.append(CardMoved(card.name, DISCARD, HAND[dummy.seat], beneath=True))


def top_discarded_utility(state: State) -> Card | None:
    for card in reversed(state.discard):
        if card.kind == UTILITY:
            return card
    return None


def turn_up_discard(state: State, card: Card) -> None:
    """Put a card's topmost copy from the discard pile on the table."""
    state.discard.pop(topmost(state.discard, card))
    report_card(state, card, DISCARD, TABLE)


def lay_down(state: State, player: PlayerState, card: Card) -> None:
    """Put a card from a hand face up on the table."""
    _release(state, player, card)
    report_card(state, card, HAND[player.seat], TABLE)


def hand_over(state: State, giver: PlayerState, card: Card) -> None:
    """Pass a card from one hand to the other. Both players see it, and nobody else."""
    taker = state.other(giver)
    _release(state, giver, card)
    _hold_openly(state, taker, card)
    report_card(state, card, HAND[giver.seat], HAND[taker.seat], PLAYERS)


def discard_from_hand(state: State, player: PlayerState, card: Card) -> None:
    _release(state, player, card)
    discard(state, card, HAND[player.seat])


def discard_stack_top(state: State, dummy: PlayerState) -> None:
    if dummy.hand:
        discard_from_hand(state, dummy, dummy.hand[-1])


def discard(state: State, card: Card, source: Place = TABLE) -> None:
    state.discard.append(card)
    report_card(state, card, source, DISCARD)


def _lift_from_deck(state: State, player: PlayerState, card: Card) -> None:
    place = topmost(state.deck, card)
    player.memory = memory.saw_leave_deck(player.memory, card, len(state.deck) - 1 - place)
    state.deck.pop(place)


def _hold(player: PlayerState, card: Card) -> None:
    if player.is_dummy:
        player.hand.append(card)
    else:
        insert_sorted(player.hand, card)


def _hold_openly(state: State, player: PlayerState, card: Card) -> None:
    _hold(player, card)
    other = state.other(player)
    other.memory = memory.opponent_gained(other.memory, card)


def _release(state: State, player: PlayerState, card: Card) -> None:
    place = topmost(player.hand, card)
    player.hand.pop(place)
    other = state.other(player)
    if player.is_dummy:
        other.memory = memory.stack_lost(other.memory, place)
    else:
        other.memory = memory.opponent_lost(other.memory, card)


def lay_out(state: State, player: PlayerState, utility: Card, used: bool = False) -> None:
    """Move a utility from the table to a player. The Dummy makes way for a fourth by itself."""
    if player.is_dummy:
        if len(player.utilities) == MAX_UTILITIES:
            discard_utility(state, player, player.utilities[0])
        player.utilities += (utility,)
    else:
        utilities = list(player.utilities)
        insert_sorted(utilities, utility)
        player.utilities = tuple(utilities)
    if used:
        player.used += (utility,)
    report_card(state, utility, TABLE, UTILITIES[player.seat])


def pick_up(state: State, player: PlayerState, utility: Card) -> None:
    """Move a utility to the table: an unused copy, if there is one."""
    if not player.has_unused(utility):
        player.used = without(player.used, utility)
    player.utilities = without(player.utilities, utility)
    report_card(state, utility, UTILITIES[player.seat], TABLE)


def discard_utility(state: State, player: PlayerState, utility: Card) -> None:
    """Discard a used copy, if there is one."""
    player.used = without(player.used, utility)
    player.utilities = without(player.utilities, utility)
    discard(state, utility, UTILITIES[player.seat])
