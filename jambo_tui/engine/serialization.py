"""A state as plain data: a position, or the values that are pickled, which lack the seed."""

from typing import Any

from jambo_tui.engine.core.card import CARD_BY_ID, Card, in_order
from jambo_tui.engine.core.memory import Hypothesis
from jambo_tui.engine.core.state import NOBODY, PlayerState, State
from jambo_tui.engine.core.step import STEP_BY_NAME
from jambo_tui.engine.core.wares import WARES
from jambo_tui.engine.effects import market
from jambo_tui.engine.rules.variants import ruleset_for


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


_PLAYER_NUMBERS = ("gold", "wares", "ware_count", "stands")
_STATE_VALUES = (
    *("supply", "turn", "active", "to_move", "actions", "phase", "wise_men", "last_turn"),
    *("winner", "picks", "price", "shuffles"),
)


def pack(state: State) -> dict[str, Any]:
    cards = (state.played, state.borrowed, state.effect)
    return {
        "ruleset": (state.ruleset.name, state.ruleset.version),
        "values": [getattr(state, name) for name in _STATE_VALUES],
        "players": [_pack_player(player) for player in state.players],
        "step": None if state.step is None else state.step.name,
        "piles": [_cards(state.deck), _cards(state.discard)],
        "pools": [_cards(list(state.pool)), _cards(list(state.pool_used))],
        "cards": [None if card is None else card.id for card in cards],
        "wares": [
            None if ware is None else ware.index for ware in (state.default_ware, state.chosen)
        ],
        "lot": [ware.index for ware in state.lot],
    }


def unpack(packed: dict[str, Any]) -> State:
    players = [_unpack_player(player) for player in packed["players"]]
    deck, discard = [_from_cards(pile) for pile in packed["piles"]]
    state = State(ruleset_for(*packed["ruleset"]), players, deck, discard)
    for name, value in zip(_STATE_VALUES, packed["values"], strict=True):
        setattr(state, name, value)
    state.step = STEP_BY_NAME.get(packed["step"] or "")
    state.pool, state.pool_used = [tuple(_from_cards(pool)) for pool in packed["pools"]]
    state.played, state.borrowed, state.effect = [
        None if id is None else CARD_BY_ID[id] for id in packed["cards"]
    ]
    state.default_ware, state.chosen = [
        None if index is None else WARES[index] for index in packed["wares"]
    ]
    state.lot = tuple([WARES[index] for index in packed["lot"]])
    return state


def _pack_player(player: PlayerState) -> dict[str, Any]:
    return {
        "seat": player.seat,
        "is_dummy": player.is_dummy,
        "numbers": [getattr(player, name) for name in _PLAYER_NUMBERS],
        "hand": _cards(player.hand),
        "memory": [(_cards(known.hand), _cards(known.deck)) for known in player.memory],
        "tableau": [_cards(list(player.utilities)), _cards(list(player.used))],
        "row": [ware.index for ware in player.row],
    }


def _unpack_player(packed: dict[str, Any]) -> PlayerState:
    memory = [Hypothesis(_from_cards(hand), _from_cards(deck)) for hand, deck in packed["memory"]]
    player = PlayerState(packed["seat"], packed["is_dummy"], _from_cards(packed["hand"]), memory)
    for name, number in zip(_PLAYER_NUMBERS, packed["numbers"], strict=True):
        setattr(player, name, number)
    player.utilities, player.used = [tuple(_from_cards(cards)) for cards in packed["tableau"]]
    player.row = tuple([WARES[index] for index in packed["row"]])
    return player


def _cards(cards: list[Card]) -> bytes:
    return bytes([card.id for card in cards])


def _from_cards(ids: bytes) -> list[Card]:
    return [CARD_BY_ID[id] for id in ids]
