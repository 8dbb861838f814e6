"""Styles of play. A style says by how much gold its owner overrates a move."""

from collections.abc import Callable

from jambo_tui.engine.core.card import (
    ANIMAL,
    PERSON,
    STAND,
    UTILITY,
    WARE_CARD,
    Card,
    card_of,
    names_card,
)
from jambo_tui.engine.core.moves import Move
from jambo_tui.engine.core.state import MAX_UTILITIES, State

Style = Callable[[State, Move], float]

_DISLIKE = 1.0


def no_style(observation: State, move: Move) -> float:
    return 0.0


def first_card(observation: State, move: Move) -> float:
    """Keeps what it draws, where others would look further."""
    is_drawing = observation.step is not None and observation.step.kind == "draw"
    return 2.0 if is_drawing and move.verb == "keep" else 0.0


def full_stands(observation: State, move: Move) -> float:
    if move.verb == "buy":
        return 1.0
    wants_stand = observation.decider.stands == 0
    return _taste(move, lambda card: card.kind == STAND, 5.0) if wants_stand else 0.0


def auctions(observation: State, move: Move) -> float:
    return 2.5 if move.verb == "bid" else _taste(move, lambda card: card.is_auction, 3.0)


def animals(observation: State, move: Move) -> float:
    return _taste(move, lambda card: card.kind == ANIMAL, 3.0)


def people(observation: State, move: Move) -> float:
    return _taste(move, lambda card: card.kind == PERSON, 2.5)


def fast_trade(observation: State, move: Move) -> float:
    if move.verb in ("buy", "sell"):
        return 2.0
    return _taste(move, lambda card: card.kind == WARE_CARD, 1.5)


def utilities(observation: State, move: Move) -> float:
    if move.verb == "use":
        return 0.7
    has_room = len(observation.decider.utilities) < MAX_UTILITIES
    return _taste(move, lambda card: card.kind == UTILITY, 3.0) if has_room else 0.0


def _taste(move: Move, is_liked: Callable[[Card], bool], liking: float) -> float:
    """Keeping, taking or playing a liked card is worth more, and keeping another a little less."""
    if move.verb not in ("keep", "take", "play") or not names_card(move):
        return 0.0
    if is_liked(card_of(move)):
        return liking
    return -_DISLIKE if move.verb == "keep" and card_of(move).kind != WARE_CARD else 0.0
