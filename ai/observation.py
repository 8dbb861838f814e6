"""Looking one move ahead without looking at a hidden card.

An *observation* is a state with UNSEEN for every card that one seat does not know. Moves can be
made on it: a card drawn there stays UNSEEN, so what is judged is the draw and not its luck.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from jambo_tui.engine.cards.auctions import Bid
from jambo_tui.engine.cards.catalog import CARD_ID_LIMIT
from jambo_tui.engine.cards.reactions import RAIN_MAKER_REACTION
from jambo_tui.engine.cards.utilities import SUPPLIES, SuppliesPayment
from jambo_tui.engine.core.card import UNSEEN, UNSEEN_WARE_CARD, Card, topmost
from jambo_tui.engine.core.moves import PASS, Move, amount_of
from jambo_tui.engine.core.rng import Rng
from jambo_tui.engine.core.state import PLAYING, START, PlayerState, State
from jambo_tui.engine.game import View, information_set_of
from jambo_tui.engine.information_set import observed
from jambo_tui.engine.rules import transitions

BIDS_CONSIDERED: Final = 3  # how many of the lowest bids are worth a thought

_PRIME: Final = 4398046511093  # under 2**42, so that mixing never overflows
_USED_KEYS: Final = vec[i64]([pow(2, card_id, _PRIME) for card_id in range(CARD_ID_LIMIT)])


def observation_of(view: View) -> State:
    information_set = information_set_of(view)
    return observed(information_set.deal(Rng(0), remembering=True), information_set.seat)


def is_unseen(card: Card) -> bool:
    return card.copies == 0


def shows_unseen(observation: State, seat: int) -> bool:
    """Whether the seat would by now have seen a card that the observation lacks."""
    hand = observation.players[seat].hand
    if hand and is_unseen(hand[-1]):
        return True
    if observation.step is None:
        return False
    if observation.pool and any(is_unseen(card) for card in observation.pool):
        return True
    return any(is_unseen(card) for card in observation.step.shown(observation))


def candidate_moves(state: State) -> list[Move]:
    """The legal moves, less the needlessly high bids."""
    moves = transitions.legal_moves(state)
    if len(moves) > BIDS_CONSIDERED + 1 and isinstance(state.step, Bid):
        return [*moves[:BIDS_CONSIDERED], PASS]
    return moves


def afterstate(observation: State, move: Move) -> State:
    """The observation once the seat to move has made this move."""
    result = _applied(observation.copy(), move)
    if result.shuffles != observation.shuffles:
        # The engine's shuffle showed its cards. Make the move again on a face-down one.
        result = observation.copy()
        result.deck = [UNSEEN] * len(result.discard) + result.deck
        result.discard = []
        result = _applied(result, move)
    return result


def _applied(observation: State, move: Move) -> State:
    seat = observation.to_move
    is_flipped = observation.played is SUPPLIES and observation.player.is_dummy
    if is_flipped or isinstance(observation.step, SuppliesPayment):
        place = topmost(observation.deck, UNSEEN)  # what the Supplies find must be a ware card
        if place >= 0:
            observation.deck[place] = UNSEEN_WARE_CARD
    transitions.apply(observation, move)
    if observation.step is RAIN_MAKER_REACTION and observation.to_move != seat:
        transitions.apply(observation, PASS)
    return observation


def settled_afterstate(observation: State, move: Move) -> State:
    """Like `afterstate`, but a bid is taken to win, and leaves its price on the state."""
    result = afterstate(observation, move)
    if isinstance(result.step, Bid) and result.price > 0:
        transitions.apply(result, PASS)
        result.price = amount_of(move)
    return result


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
