"""The hash of a state as one seat sees it, by which a search finds transpositions."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from jambo_tui.engine.cards.catalog import CARD_ID_LIMIT
from jambo_tui.engine.core.card import Card
from jambo_tui.engine.core.state import PLAYING, START, PlayerState, State

_PRIME: Final = 4398046511093  # under 2**42, so that mixing never overflows
_USED_KEYS: Final = vec[i64]([pow(2, card_id, _PRIME) for card_id in range(CARD_ID_LIMIT)])


def state_hash(state: State, seat: int) -> i64:
    """Leaves out what the seat cannot see, and which cards lie in the discard pile."""
    me, opponent = state.players[seat], state.players[1 - seat]
    code = mix(state.turn, state.actions * 8 + state.wise_men)
    code = mix(code, phase_number(state))
    code = mix(mix(code, len(state.deck)), len(opponent.hand))
    code = _mix_player(_mix_player(code, me), opponent)
    for card in me.hand:
        code = mix(code, card.id)
    return code if state.step is None else _mix_effect(code, state, seat)


def phase_number(state: State) -> i64:
    return 2 if state.phase == PLAYING else 0 if state.phase == START else 1


def _mix_player(code: i64, player: PlayerState) -> i64:
    code = mix(mix(code, player.gold * 8 + player.stands), player.wares)
    for card in player.utilities:
        code = mix(code, card.id)
    used: i64 = 0
    for card in player.used:
        used += _USED_KEYS[card.id]  # a sum, since the order of use does not matter
    return mix(code, used)


def _mix_effect(code: i64, state: State, seat: int) -> i64:
    assert state.step is not None
    code = mix(code, state.step.id * 2 + state.to_move)
    code = mix(mix(code, state.picks), state.price)
    code = _mix_card(_mix_card(code, state.effect), state.played)
    code = mix(code, 0 if state.chosen is None else state.chosen.one)
    for card in state.pool:
        code = mix(code, card.id)
    for ware in state.lot:
        code = mix(code, ware.one)
    if state.to_move == seat:
        for card in state.step.shown(state):
            code = mix(code, card.id)
    return code


def _mix_card(code: i64, card: Card | None) -> i64:
    return mix(code, 0 if card is None else card.id + 1)


def mix(code: i64, value: i64) -> i64:
    return (code * 1000003 + value + 1) % _PRIME
