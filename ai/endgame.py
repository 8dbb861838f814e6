"""The exact solver: what a turn is sure to reach, against any hidden cards and any answers.

The proof runs on an observation. A card drawn there is a blank, which serves only to be discarded.
"""

import math
import time
from typing import Final

from ai.observation import afterstate, is_unseen, state_hash
from jambo_tui.engine.cards.auctions import Bid
from jambo_tui.engine.cards.reactions import GUARD, GUARD_REACTION
from jambo_tui.engine.cards.trade import WARE_CARDS, WISE_MAN_GOLD, WareCard
from jambo_tui.engine.cards.ware_people import DANCER, PORTUGUESE, WISE_MAN
from jambo_tui.engine.core.card import UNSEEN, Card, card_of, insert_sorted, names_card
from jambo_tui.engine.core.moves import END, Move
from jambo_tui.engine.core.state import NOBODY, State
from jambo_tui.engine.core.wares import shortfall
from jambo_tui.engine.information_set import cards_in
from jambo_tui.engine.rules import transitions

_MOST_MOVES: Final = 150_000
_MOST_MOVES_FOR_GOLD: Final = 2_000  # for each amount that is tried
_CLOCK_EVERY: Final = 16  # moves

# No ware sells for more than a third of this.
_PRICE_OF_THREE: Final = max([math.ceil(3 * c.sell_price / len(c.wares)) for c in WARE_CARDS])


class Target:
    """How the active player's turn must end: on so much gold at least, and perhaps in a win."""

    def __init__(self, gold: int, must_win: bool) -> None:
        self.gold: Final = gold
        self.must_win: Final = must_win


WIN: Final = Target(0, True)
ANY_ENDING: Final = Target(0, False)


class EndgameSolver:
    """Proves plans. It gives up at the `time.monotonic()` `stop_at`, or after `most_moves`."""

    def __init__(self, stop_at: float = math.inf, most_moves: int = _MOST_MOVES) -> None:
        self._stop_at: Final = stop_at
        self._most_moves: Final = most_moves
        self.moves_tried = 0

    def winning_move(self, observation: State) -> Move | None:
        return self.move_towards(WIN, observation)

    def move_towards(self, target: Target, observation: State) -> Move | None:
        """The first move of the shortest plan that is certain to meet the target, if any is."""
        return self._prove(observation, target, None, self._most_moves)

    def richest(
        self, observation: State, least: Target, first: Move | None = None
    ) -> tuple[Move, Target] | None:
        """The highest target that can be proven, and the move to begin with: `first`, if given.

        It bisects, since a proof needs a target to prune by.
        """
        best: tuple[Move, Target] | None = None
        low = least.gold
        high = observation.opponent.gold + greatest_lead(observation, observation.actions)
        while low <= high:
            target = least if best is None else Target((low + high) // 2, least.must_win)
            move = self._prove(observation, target, first, _MOST_MOVES_FOR_GOLD)
            if move is not None:
                best, low = (move, target), target.gold + 1
            elif best is None:
                break
            else:
                high = target.gold - 1
        return best

    def _prove(self, state: State, target: Target, first: Move | None, moves: int) -> Move | None:
        proof = Proof(target, min(moves, self._most_moves - self.moves_tried), self._stop_at)
        move = proof.first_move(state, first)
        self.moves_tried += proof.moves_tried
        return move


class Proof:
    """An AND-OR search for one target, deepened by one action at a time."""

    def __init__(self, target: Target, most_moves: int, stop_at: float) -> None:
        self._target: Final = target
        self._most_moves: Final = most_moves
        self._stop_at: Final = stop_at
        self._known: dict[int, bool] = {}
        self._spare = 0  # actions that the proof may not use
        self._gave_up = most_moves <= 0
        self.moves_tried = 0

    def first_move(self, observation: State, only: Move | None) -> Move | None:
        for spare in range(observation.actions, -1, -1):
            self._spare, self._known = spare, {}
            for move in self._own_moves(observation) if only is None else [only]:
                if self._holds_after(observation, move):
                    return move
            if self._gave_up:
                break
        return None

    def _holds(self, observation: State) -> bool:
        if observation.to_move == observation.active:
            moves = self._own_moves(observation)
            return any(self._holds_after(observation, move) for move in moves)
        if observation.step is GUARD_REACTION:
            _assume_guard(observation)
        # `pass` comes last, and is the likeliest to refute a bid.
        answers = transitions.legal_moves(observation)[::-1]
        return all(self._holds_after(observation, move) for move in answers)

    def _holds_after(self, observation: State, move: Move) -> bool:
        if self._gave_up:
            return False
        self.moves_tried += 1
        is_late = self.moves_tried % _CLOCK_EVERY == 0 and time.monotonic() > self._stop_at
        self._gave_up = is_late or self.moves_tried >= self._most_moves
        seat, result = observation.active, afterstate(observation, move)
        if result.winner != NOBODY or result.turn != observation.turn:
            is_enough = result.players[seat].gold >= self._target.gold
            return is_enough and (result.winner == seat or not self._target.must_win)
        key = int(state_hash(result, seat))
        known = self._known.get(key)
        if known is None:
            known = self._holds(result)
            self._known[key] = known
        return known

    def _own_moves(self, observation: State) -> list[Move]:
        actions = observation.actions - self._spare
        moves = transitions.legal_moves(observation)
        if isinstance(observation.step, Bid):
            affordable = max(0, self._slack(observation, actions) - observation.price)
            return [moves[-1], *moves[:-1][:affordable]]
        if observation.step is not None:
            return moves
        if self._slack(observation, actions) < 0:
            return []
        useful = [move for move in moves[:-1] if _may_help(move, actions)]
        return [END, *useful]

    def _slack(self, observation: State, actions: int) -> int:
        """By how much gold the target could be passed, at the very most."""
        lead = self._target.gold - observation.opponent.gold
        needed = max(lead, 0) if self._target.must_win else lead
        return greatest_lead(observation, actions) - needed


def _may_help(move: Move, actions: int) -> bool:
    if not names_card(move):
        return actions > 1
    card = card_of(move)
    if actions <= 0 or is_unseen(card):
        return False
    return actions > 1 or move is card.sell_move or card.bounds.earns


def _assume_guard(observation: State) -> None:
    """Put a Guard in the opponent's hand, if one could be there."""
    hand = observation.opponent.hand
    if UNSEEN in hand and GUARD not in hand and cards_in(observation).count(GUARD) < GUARD.copies:
        hand.remove(UNSEEN)
        insert_sorted(hand, GUARD)


def greatest_lead(observation: State, actions: int) -> int:
    """An upper bound on the active player's final lead in gold, by which a proof prunes."""
    cards = _within_reach(observation)
    ware_gain, swing = 0, 0
    for card in cards:
        ware_gain = max(ware_gain, card.bounds.wares)
        swing = max(swing, card.bounds.gold)
    gain = 0
    for sales in range(actions + 1):
        # With nothing to swing, every spare action is best spent on fetching wares.
        for fetches in range(0 if swing else actions - sales, actions - sales + 1):
            new_wares = len(observation.lot) + fetches * ware_gain
            revenue = _revenue(observation, cards, sales, new_wares)
            gain = max(gain, revenue + swing * (actions - sales - fetches))
    return observation.player.gold + gain + 1 - observation.opponent.gold


def _within_reach(observation: State) -> list[Card]:
    cards = [*observation.pool, *observation.discard[-1:]]
    for player in observation.players:
        cards.extend(player.hand)
        cards.extend(player.utilities)
    for card in reversed(observation.deck):
        if card is UNSEEN:
            break
        cards.append(card)
    if any(card.bounds.searches_discard for card in cards):
        cards.extend([card for card in observation.discard if not isinstance(card, WareCard)])
    return cards


def _revenue(observation: State, cards: list[Card], sales: int, new_wares: int) -> int:
    """The most that `sales` sales can bring, if `new_wares` more wares arrive."""
    if sales == 0:
        return 0
    me = observation.player
    wares = me.ware_count + new_wares
    bonus = WISE_MAN_GOLD * (observation.wise_men + cards.count(WISE_MAN))
    stock, dances = me.wares, DANCER in cards
    prices: list[int] = []
    for card in cards:
        if card is PORTUGUESE:
            prices.append(2 * min(wares, me.capacity + sum([c.spaces_added for c in cards])))
        elif isinstance(card, WareCard) and (dances or shortfall(stock, card.counts) <= new_wares):
            prices.append(card.sell_price + bonus)
    prices.sort(reverse=True)
    return min(sum(prices[:sales]), wares * (_PRICE_OF_THREE + bonus) // 3)
