"""Proving that a last turn can be won, whatever the hidden cards are and the opponent answers.

The proof runs on an observation. A card drawn there is a blank, which serves only to be discarded.
"""

import time
from typing import Final

from ai.endgame.upper_bound import greatest_lead
from ai.observation import afterstate, is_unseen
from ai.state_hash import state_hash
from jambo_tui.engine.cards.reactions import GUARD, GUARD_REACTION
from jambo_tui.engine.core.card import UNSEEN, card_of, insert_sorted, names_card
from jambo_tui.engine.core.moves import END, Move
from jambo_tui.engine.core.state import NOBODY, State
from jambo_tui.engine.effects.auction import Bid
from jambo_tui.engine.information_set import cards_in
from jambo_tui.engine.rules import transitions

_MOST_MOVES: Final = 150_000


class EndgameSolver:
    """It gives up at `stop_at`, a `time.monotonic()`, or after a fixed number of moves."""

    def __init__(self, stop_at: float) -> None:
        self._stop_at: Final = stop_at
        self._known: dict[int, bool] = {}
        self._spare = 0  # actions that the proof may not use
        self.moves_tried = 0
        self.gave_up = False

    def winning_move(self, observation: State) -> Move | None:
        """The first move of a certain win that takes the fewest actions, if there is one."""
        for spare in range(observation.actions, -1, -1):
            self._spare, self._known = spare, {}
            for move in self._own_moves(observation):
                if self._wins_after(observation, move):
                    return move
        return None

    def _wins_after(self, observation: State, move: Move) -> bool:
        self.moves_tried += 1
        if self.moves_tried % 64 == 0:
            self.gave_up = self.moves_tried > _MOST_MOVES or time.monotonic() > self._stop_at
        if self.gave_up:
            return False
        result = afterstate(observation, move)
        if result.winner != NOBODY:
            return result.winner == result.active
        key = int(state_hash(result, result.active))
        known = self._known.get(key)
        if known is None:
            known = self._wins(result)
            self._known[key] = known
        return known

    def _wins(self, observation: State) -> bool:
        if observation.to_move == observation.active:
            return any(self._wins_after(observation, move) for move in self._own_moves(observation))
        if observation.step is GUARD_REACTION:
            _assume_guard(observation)
        # `pass` comes last, and is the likeliest to refute a bid.
        answers = transitions.legal_moves(observation)[::-1]
        return all(self._wins_after(observation, move) for move in answers)

    def _own_moves(self, observation: State) -> list[Move]:
        actions = observation.actions - self._spare
        moves = transitions.legal_moves(observation)
        if isinstance(observation.step, Bid):
            affordable = max(0, greatest_lead(observation, actions) - observation.price)
            return [moves[-1], *moves[:-1][:affordable]]
        if observation.step is not None:
            return moves
        if greatest_lead(observation, actions) < 0:
            return []
        useful = [move for move in moves[:-1] if _may_help(move, actions)]
        return [END, *useful]


def _may_help(move: Move, actions: int) -> bool:
    if not names_card(move):
        return actions > 1
    card = card_of(move)
    if actions == 0 or is_unseen(card):
        return False
    return actions > 1 or move is card.sell_move or card.bounds.earns


def _assume_guard(observation: State) -> None:
    """Put a Guard in the opponent's hand, if one could be there."""
    hand = observation.opponent.hand
    if UNSEEN in hand and GUARD not in hand and cards_in(observation).count(GUARD) < GUARD.copies:
        hand.remove(UNSEEN)
        insert_sorted(hand, GUARD)
