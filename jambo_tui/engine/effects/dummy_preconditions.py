"""Conditions that several of the full Dummy's effects have: why one fails, or an empty string."""

from jambo_tui.engine.core.state import State
from jambo_tui.engine.effects import market


def card_in_deck(state: State) -> str:
    return "" if state.deck else "the deck is empty"


def card_in_your_hand(state: State) -> str:
    return "" if state.opponent.hand else "you hold no card"


def own_ware(state: State) -> str:
    return "" if state.player.row else "it has no ware"


def gold(state: State, price: int) -> str:
    return "" if state.player.gold >= price else "it has too little gold"


def room(state: State, cost: int = 0) -> str:
    if state.player.has_room(cost):
        return ""
    return (
        "it cannot pay for its last space" if state.player.empty_spaces else "its stands are full"
    )


def last_kind_in_supply(state: State) -> str:
    ware = market.last_kind(state, state.player)
    return "" if ware.count_in(state.supply) > 0 else f"the supply has no {ware.name}"


def purchase_of_last_kind(state: State, price: int) -> str:
    return gold(state, price) or room(state, price) or last_kind_in_supply(state)
