"""Proving that a last turn can be won, whatever the hidden cards are and the opponent answers.

The proof runs on a picture. A card drawn there is a blank, which serves only to be discarded.
"""

import time
from typing import Final

from ai.endgame.upper_bound import EARNERS, greatest_lead
from ai.observation import after, is_unseen
from ai.state_hash import fingerprint
from jambo_tui.engine.cards.reactions import GUARD, GUARD_REACTION
from jambo_tui.engine.core.card import UNSEEN, insert_sorted
from jambo_tui.engine.core.moves import END, Move, card_of, names_card
from jambo_tui.engine.core.state import NOBODY, State
from jambo_tui.engine.effects.auction import Bid
from jambo_tui.engine.information_set import cards_in
from jambo_tui.engine.rules import transitions

_MOST_MOVES: Final = 150_000


def is_own_last_turn(picture: State) -> bool:
    return picture.last_turn and picture.to_move == picture.active


class Prover:
    """It gives up at `stop_at`, a `time.monotonic()`, or after a fixed number of moves."""

    def __init__(self, stop_at: float) -> None:
        self._stop_at: Final = stop_at
        self._known: dict[int, bool] = {}
        self._spare = 0  # actions that the proof may not use
        self.moves_tried = 0
        self.gave_up = False

    def winning_move(self, picture: State) -> Move | None:
        """The first move of a certain win that takes the fewest actions, if there is one."""
        for spare in range(picture.actions, -1, -1):
            self._spare, self._known = spare, {}
            for move in self._own_moves(picture):
                if self._wins_after(picture, move):
                    return move
        return None

    def _wins_after(self, picture: State, move: Move) -> bool:
        self.moves_tried += 1
        if self.moves_tried % 64 == 0:
            self.gave_up = self.moves_tried > _MOST_MOVES or time.monotonic() > self._stop_at
        if self.gave_up:
            return False
        result = after(picture, move)
        if result.winner != NOBODY:
            return result.winner == result.active
        key = int(fingerprint(result, result.active))
        known = self._known.get(key)
        if known is None:
            known = self._wins(result)
            self._known[key] = known
        return known

    def _wins(self, picture: State) -> bool:
        if picture.to_move == picture.active:
            return any(self._wins_after(picture, move) for move in self._own_moves(picture))
        if picture.step is GUARD_REACTION:
            _fear_a_guard(picture)
        # `pass` comes last, and is the likeliest to refute a bid.
        answers = transitions.legal_moves(picture)[::-1]
        return all(self._wins_after(picture, move) for move in answers)

    def _own_moves(self, picture: State) -> list[Move]:
        actions = picture.actions - self._spare
        moves = transitions.legal_moves(picture)
        if isinstance(picture.step, Bid):
            affordable = max(0, greatest_lead(picture, actions) - picture.price)
            return [moves[-1], *moves[:-1][:affordable]]
        if picture.step is not None:
            return moves
        if greatest_lead(picture, actions) < 0:
            return []
        useful = [move for move in moves[:-1] if _may_help(move, actions)]
        return [END, *useful]


def _may_help(move: Move, actions: int) -> bool:
    if not names_card(move):
        return actions > 1
    card = card_of(move)
    if actions == 0 or is_unseen(card):
        return False
    return actions > 1 or move is card.sell_move or card.name in EARNERS


def _fear_a_guard(picture: State) -> None:
    """Put a Guard in the opponent's hand, if one could be there."""
    hand = picture.opponent.hand
    if UNSEEN in hand and GUARD not in hand and cards_in(picture).count(GUARD) < GUARD.copies:
        hand.remove(UNSEEN)
        insert_sorted(hand, GUARD)
