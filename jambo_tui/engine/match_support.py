"""What matches and replays need of a game beyond its rules."""

from collections import Counter
from collections.abc import Sequence

from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.core import memory
from jambo_tui.engine.core.card import UNSEEN, in_order
from jambo_tui.engine.core.state import PLAYING
from jambo_tui.engine.game import Game, View, state_of
from jambo_tui.engine.information_set import masked, restore_memories


def lacking(card: WareCard, wares: Sequence[str]) -> Counter[str]:
    """What is missing from these wares, to sell the card."""
    return Counter([ware.name for ware in card.wares]) - Counter(wares)


def asking_always(game: Game) -> Game:
    """A copy that offers every reaction, with `pass` alone to a player who lacks the card.

    Whose move it is then says nothing about a hand. Such a lone `pass` is no move of the game
    proper, and is left out of replays.
    """
    state = state_of(game).copy()
    state.always_ask = True
    return Game(state)


def as_if_drawn(game: Game) -> Game:
    """A copy in which a draw has cost its action, but no card has been seen or moved."""
    state = state_of(game).copy()
    state.actions -= 1
    state.phase = PLAYING
    return Game(state)


def awaits_reaction(game: Game) -> bool:
    step = state_of(game).step
    return step is not None and step.is_reaction


def is_forced_pass(game: Game) -> bool:
    """Whether the decision at hand exists only because the game is `asking_always`."""
    return awaits_reaction(game) and len(game.legal_moves()) == 1


def open_view(game: Game, seat: int) -> View:
    """A seat's view with the other hand laid open, for watching a replay."""
    state = state_of(game)
    mask = masked(state, seat)
    player = mask.players[seat]
    player.memory = memory.saw_hand(player.memory, state.players[1 - seat].hand)
    return View(mask, seat)


def hidden_from(game: Game, seat: int) -> tuple[list[str], list[str]]:
    """The other seat's hand and the deck, in the order that `redealt` takes them."""
    state = state_of(game)
    hand, deck = state.players[1 - seat].hand, state.deck
    return [card.name for card in reversed(hand)], [card.name for card in reversed(deck)]


def redealt(game: Game, seat: int, hand: Sequence[str], deck: Sequence[str], seed: int) -> Game:
    """A copy with the cards hidden from `seat` laid as in one of its view's samples.

    `seed` decides later shuffles. A ValueError says that the cards do not fit.
    """
    state = state_of(game).copy()
    other = state.players[1 - seat]
    new_hand, new_deck = (
        [CARD_BY_NAME.get(name, UNSEEN) for name in reversed(names)] for names in (hand, deck)
    )
    same_cards = in_order(new_hand + new_deck) == in_order(other.hand + state.deck)
    if not same_cards or len(new_hand) != len(other.hand):
        raise ValueError("the new deal does not match the hidden cards")
    other.hand = new_hand if other.is_dummy else in_order(new_hand)
    state.deck = new_deck
    state.seed = seed
    remembered = any(
        memory.holds(hypothesis, other.hand, new_deck[::-1], in_place=other.is_dummy)
        for hypothesis in state.players[seat].memory
    )
    if not remembered or (state.step is not None and not state.step.fits(state)):
        raise ValueError("the new deal contradicts what was seen")
    restore_memories(state, seat)
    return Game(state)
