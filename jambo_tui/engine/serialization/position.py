"""Writing a state as a position. `position_reader` reads one."""

from typing import Any

from jambo_tui.engine.core.card import Card, in_order
from jambo_tui.engine.core.state import NOBODY, PlayerState, State
from jambo_tui.engine.effects import market


def position_of(state: State) -> dict[str, Any]:
    if state.step is not None:
        raise ValueError("there is no position in the middle of an action")
    return {
        "variant": state.variant,
        "active": state.active,
        "actions": state.actions,
        "phase": state.phase,
        "wise_men": state.wise_men,
        "last_turn": state.last_turn,
        "winner": None if state.winner == NOBODY else state.winner,
        "default_ware": None if state.default_ware is None else state.default_ware.name,
        "players": [_player_fields(player) for player in state.players],
        "deck": _names(state.deck[::-1]),
        "discard": _names(state.discard[::-1]),
    }


def _player_fields(player: PlayerState) -> dict[str, Any]:
    return {
        "gold": player.gold,
        "hand": _names(player.hand[::-1] if player.is_dummy else player.hand),
        "wares": [ware.name for ware in market.stocked(player)],
        "stands": player.stands,
        "utilities": _names(list(player.utilities)),
        "used": _names(in_order(list(player.used))),
    }


def _names(cards: list[Card]) -> list[str]:
    return [card.name for card in cards]
