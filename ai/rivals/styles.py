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
    return 5.0 if wants_stand and _gets_or_plays(move, lambda card: card.kind == STAND) else 0.0


def auctions(observation: State, move: Move) -> float:
    if move.verb == "bid":
        return 2.0
    return 2.5 if _gets_or_plays(move, lambda card: card.is_auction) else 0.0


def animals(observation: State, move: Move) -> float:
    return 2.0 if _gets_or_plays(move, lambda card: card.kind == ANIMAL) else 0.0


def people(observation: State, move: Move) -> float:
    return 1.5 if _gets_or_plays(move, lambda card: card.kind == PERSON) else 0.0


def fast_trade(observation: State, move: Move) -> float:
    if move.verb in ("buy", "sell"):
        return 1.5
    return 0.5 if _gets_or_plays(move, lambda card: card.kind == WARE_CARD) else 0.0


def utilities(observation: State, move: Move) -> float:
    if move.verb == "use":
        return 0.5
    has_room = len(observation.decider.utilities) < MAX_UTILITIES
    return 1.5 if has_room and _gets_or_plays(move, lambda card: card.kind == UTILITY) else 0.0


def _gets_or_plays(move: Move, is_liked: Callable[[Card], bool]) -> bool:
    return move.verb in ("keep", "take", "play") and names_card(move) and is_liked(card_of(move))
