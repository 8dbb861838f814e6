"""Needs that several cards have. Each gives the reason why it is not met, or an empty string."""

from jambo_tui.engine.core.state import State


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
    return "only the last space is left, and you could not pay its fee"
