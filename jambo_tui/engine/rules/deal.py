"""Setting up a new game."""

from jambo_tui.engine.cards.catalog import CARDS
from jambo_tui.engine.core import memory
from jambo_tui.engine.core.rng import Rng
from jambo_tui.engine.core.state import PlayerState, State
from jambo_tui.engine.core.wares import WARES
from jambo_tui.engine.effects import piles
from jambo_tui.engine.effects.dummy_effects import automaton_of
from jambo_tui.engine.rules.variants import ruleset_for


def new_state(seed: int, variant: str, rules_version: int | None = None) -> State:
    ruleset = ruleset_for(variant, rules_version)
    rng = Rng(seed)
    deck = [card for card in CARDS for _ in range(card.copies)]
    rng.shuffle(deck)
    players = [
        PlayerState(seat, seat not in ruleset.player_seats, [], memory.blank(0)) for seat in (0, 1)
    ]
    state = State(ruleset, players, deck, [])
    state.seed = seed
    if ruleset.is_solo:
        default_ware = WARES[rng.below(len(WARES))]
        state.default_ware = default_ware
        state.supply -= default_ware.one
    for player in players:
        player.gold = ruleset.starting_gold
        count = automaton_of(state).draws if player.is_dummy else ruleset.starting_cards
        piles.draw(state, player, count)
    return state
