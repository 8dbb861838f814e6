"""Saying why a move is not legal, from what its player knows."""

from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.cards.utilities import Utility
from jambo_tui.engine.core.card import card_of, names_card
from jambo_tui.engine.core.moves import DRAW, Move
from jambo_tui.engine.core.state import NOBODY, PLAYING, State
from jambo_tui.engine.effects import preconditions
from jambo_tui.engine.rules import transitions
from jambo_tui.engine.rules.turn import CHOOSE_ACTION


def why_not(state: State, move: Move) -> str:
    """The reason, in a few words for the player to read; empty for a legal move."""
    if state.to_move == NOBODY:
        return "the game is over"
    legal = transitions.legal_moves(state)
    if move in legal:
        return ""
    if transitions.current_step(state) is CHOOSE_ACTION and _is_action(move):
        return _why_no_action(state, move) if state.actions > 0 else "no action is left"
    texts = [str(option) for option in legal]
    if len(texts) > 8:
        texts = [*texts[:3], "...", *texts[-2:]]
    return f"the legal moves are: {', '.join(texts)}"


def _is_action(move: Move) -> bool:
    return move is DRAW or (names_card(move) and move.verb in ("buy", "sell", "play", "use"))


def _why_no_action(state: State, move: Move) -> str:
    if move is DRAW:
        return (
            "your drawing has ended"
            if state.phase == PLAYING
            else preconditions.card_available(state)
        )
    card = card_of(move)
    if move is card.use_move:
        if not isinstance(card, Utility) or card not in state.player.utilities:
            return "it is not one of your laid-out utilities"
        return card.use_obstacle(state) if state.player.has_unused(card) else "used this turn"
    if card not in state.player.hand:
        return "it is not in your hand"
    if move is card.play_move:
        return card.obstacle(state)
    if not isinstance(card, WareCard):
        return "it is not a ware card"
    obstacle = card.buy_obstacle(state) if move is card.buy_move else card.sell_obstacle(state)
    return card.format_obstacle(state, obstacle)
