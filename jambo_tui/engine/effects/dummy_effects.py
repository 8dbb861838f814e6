"""What the Dummy's effects are built from. Each card has its own in `flip`."""

from jambo_tui.engine.core.ruleset import Automaton
from jambo_tui.engine.core.state import State
from jambo_tui.engine.core.wares import Ware
from jambo_tui.engine.effects import market, receiving
from jambo_tui.engine.events import DummyRuleApplied


def automaton_of(state: State) -> Automaton:
    assert state.ruleset.automaton is not None
    return state.ruleset.automaton


def announce(state: State, rule: str) -> None:
    """Report which of the rules in `rules.dummy.RULES` the flipped card triggers."""
    if state.events is not None and state.played is not None:
        state.events.append(DummyRuleApplied(state.played.name, rule))


def sell_each(state: State, wares: tuple[Ware, ...], price: int) -> None:
    market.return_to_supply(state, state.player, wares)
    market.earn(state, state.player, price * len(wares))


def receive_last_kind(state: State, count: int) -> None:
    market.add_to_lot(state, market.last_kind(state, state.player), count)
    receiving.dummy_receives_lot(state, state.player)
