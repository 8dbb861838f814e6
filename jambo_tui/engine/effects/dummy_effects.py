"""What the Dummy's effects are built from. Each card has its own in `flip` and `flip_full`."""

from typing import Final

from jambo_tui.engine.core.card import Card, card_of
from jambo_tui.engine.core.moves import Move
from jambo_tui.engine.core.ruleset import Automaton
from jambo_tui.engine.core.state import State
from jambo_tui.engine.core.step import Step
from jambo_tui.engine.core.wares import Ware
from jambo_tui.engine.effects import flow, market, piles
from jambo_tui.engine.events import DummyRuleApplied


def automaton_of(state: State) -> Automaton:
    assert state.ruleset.automaton is not None
    return state.ruleset.automaton


def resolve_flipped(state: State) -> None:
    """Go on with the flipped card, which no reaction has stopped."""
    automaton, card = automaton_of(state), state.played
    assert card is not None
    obstacle = automaton.obstacle(state, card)
    if state.events is not None and automaton.rule_for(card):
        announce(state, card, automaton.rule_for(card), obstacle)
    if obstacle:
        flow.finish(state)
    else:
        automaton.resolve(state, card)


def announce(state: State, card: Card, rule: str, obstacle: str = "") -> None:
    """Report which of the rules in `rules.dummy.RULES` a card triggers."""
    if state.events is not None:
        state.events.append(DummyRuleApplied(card.name, rule, obstacle))


def sell_each(state: State, wares: tuple[Ware, ...], price: int) -> None:
    market.return_to_supply(state, state.player, wares)
    market.earn(state, state.player, price * len(wares))


def receive_last_kind(state: State, count: int) -> None:
    market.add_to_lot(state, market.last_kind(state, state.player), count)
    flow.dummy_receives_lot(state, state.player)


def force_discard(state: State) -> None:
    flow.ask(state, state.opponent, _FORCED_DISCARD)


class ForcedDiscard(Step):
    def options(self, state: State) -> list[Move]:
        return flow.discards(state.decider)

    def answer(self, state: State, move: Move) -> None:
        piles.discard_from_hand(state, state.decider, card_of(move))
        flow.finish(state)


_FORCED_DISCARD: Final = ForcedDiscard(45, "forced-discard", "You must discard a card", True)
