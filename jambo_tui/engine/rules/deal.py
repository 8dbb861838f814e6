"""Setting up a new game."""

from jambo_tui.engine.cards.catalog import CARDS
from jambo_tui.engine.core import memory
from jambo_tui.engine.core.rng import Rng
from jambo_tui.engine.core.state import (
    DUMMY,
    STANDARD,
    STARTING_CARDS,
    VARIANTS,
    PlayerState,
    State,
)
from jambo_tui.engine.core.wares import WARES
from jambo_tui.engine.effects import piles
from jambo_tui.engine.rules.turn import DUMMY_DRAWS


def new_state(seed: int, variant: str) -> State:
    if variant not in VARIANTS:
        raise ValueError(f"unknown variant {variant!r}: choose from {', '.join(VARIANTS)}")
    rng = Rng(seed)
    deck = [card for card in CARDS for _ in range(card.copies)]
    rng.shuffle(deck)
    solo = variant != STANDARD
    players = [PlayerState(seat, solo and seat == DUMMY, [], memory.blank(0)) for seat in (0, 1)]
    state = State(variant, players, deck, [])
    state.seed = seed
    if solo:
        default_ware = WARES[rng.below(len(WARES))]
        state.default_ware = default_ware
        state.supply -= default_ware.one
    for player in players:
        piles.draw(state, player, DUMMY_DRAWS if player.is_dummy else STARTING_CARDS)
    return state
