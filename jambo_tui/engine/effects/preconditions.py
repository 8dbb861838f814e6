"""Conditions that several cards share. Each returns why it is not met, or an empty string."""

from jambo_tui.engine.core.state import State
from jambo_tui.engine.effects import market


def card_available(state: State) -> str:
    return "" if state.cards_available > 0 else "the deck and the discard pile are empty"


def card_in_hand(state: State) -> str:
    return "" if state.player.hand else "needs a card in your hand"


def own_ware(state: State) -> str:
    return "" if state.player.ware_count > 0 else "needs a ware on your stands"


def ware_in_supply(state: State) -> str:
    return "" if state.supply != 0 else "the supply is empty"


def two_gold(state: State) -> str:
    return "" if state.player.gold >= 2 else "needs 2 gold"


def room(state: State, cost: int = 0) -> str:
    if state.player.has_room(cost):
        return ""
    if state.player.empty_spaces == 0:
        return "your stands are full"
    return "only the last space is left, and you cannot pay its fee"


# The rest are the full Dummy's: "it" is the Dummy, and "you" its opponent.


def card_in_deck(state: State) -> str:
    return "" if state.deck else "the deck is empty"


def card_in_your_hand(state: State) -> str:
    return "" if state.opponent.hand else "you hold no card"


def dummys_ware(state: State) -> str:
    return "" if state.player.row else "it has no ware"


def dummys_gold(state: State, price: int) -> str:
    return "" if state.player.gold >= price else "it has too little gold"


def dummys_room(state: State, cost: int = 0) -> str:
    if state.player.has_room(cost):
        return ""
    return (
        "it cannot pay for its last space" if state.player.empty_spaces else "its stands are full"
    )


def last_kind_in_supply(state: State) -> str:
    ware = market.last_kind(state, state.player)
    return "" if ware.count_in(state.supply) > 0 else f"the supply has no {ware.name}"


def purchase_of_last_kind(state: State, price: int) -> str:
    return dummys_gold(state, price) or dummys_room(state, price) or last_kind_in_supply(state)
