"""The rules on a bare `State`: dealing, listing the legal moves, and making or refusing one."""

from typing import Final

from jambo_tui.engine.cards.catalog import CARDS
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.cards.utilities import Utility
from jambo_tui.engine.core import memory
from jambo_tui.engine.core.card import card_of, names_card
from jambo_tui.engine.core.moves import DRAW, PASS, Move
from jambo_tui.engine.core.rng import Rng
from jambo_tui.engine.core.state import NOBODY, PLAYING, PlayerState, State
from jambo_tui.engine.core.step import Step
from jambo_tui.engine.core.wares import WARES
from jambo_tui.engine.effects import piles, preconditions
from jambo_tui.engine.effects.dummy_effects import automaton_of
from jambo_tui.engine.events import MoveMade
from jambo_tui.engine.rules.turn import CHOOSE_ACTION
from jambo_tui.engine.rules.variants import ruleset_for

# Players who waste their actions can go on for ever; programs that play both sides stop here.
TURN_LIMIT: Final = 500


def current_step(state: State) -> Step:
    if state.step is not None:
        return state.step
    return automaton_of(state).turn if state.player.is_dummy else CHOOSE_ACTION


def legal_moves(state: State) -> list[Move]:
    return [] if state.to_move == NOBODY else current_step(state).options(state)


def apply(state: State, move: Move) -> None:
    """Make a move that is known to be legal."""
    step = current_step(state)
    if state.events is not None:
        card = None if state.effect is None else state.effect.name
        audience = step.audience(state, move)
        silent = step.is_reaction and move is PASS
        state.events.append(
            MoveMade(state.to_move, move.verb, move.subject, step.name, card, audience, silent)
        )
    step.answer(state, move)


def new_state(seed: int, variant: str, rules_version: int | None = None) -> State:
    ruleset = ruleset_for(variant, rules_version)
    rng = Rng(seed)
    deck = [card for card in CARDS for _ in range(card.copies)]
    rng.shuffle(deck)
    players = [
        PlayerState(seat, seat not in ruleset.player_seats, [], memory.blank(0)) for seat in (0, 1)
    ]
    state = State(ruleset, players, deck, [])
    state.seed = seed
    if ruleset.is_solo:
        default_ware = WARES[rng.below(len(WARES))]
        state.default_ware = default_ware
        state.supply -= default_ware.one
    for player in players:
        player.gold = ruleset.starting_gold
        count = automaton_of(state).draws if player.is_dummy else ruleset.starting_cards
        piles.draw(state, player, count)
    return state


def why_not(state: State, move: Move) -> str:
    """The reason, in a few words for the player to read; empty for a legal move."""
    if state.to_move == NOBODY:
        return "the game is over"
    legal = legal_moves(state)
    if move in legal:
        return ""
    if current_step(state) is CHOOSE_ACTION and _is_action(move):
        return _why_no_action(state, move) if state.actions > 0 else "you have no actions left"
    texts = [str(option) for option in legal]
    if len(texts) > 8:
        texts = [*texts[:3], "and so on", *texts[-2:]]
    return f"the legal moves are: {', '.join(texts)}"


def _is_action(move: Move) -> bool:
    return move is DRAW or (names_card(move) and move.verb in ("buy", "sell", "play", "use"))


def _why_no_action(state: State, move: Move) -> str:
    if move is DRAW:
        return (
            "you cannot draw again this turn"
            if state.phase == PLAYING
            else preconditions.card_available(state)
        )
    card = card_of(move)
    if move is card.use_move:
        if not isinstance(card, Utility) or card not in state.player.utilities:
            return "it is not one of your utilities in play"
        return card.use_obstacle(state) if state.player.has_unused(card) else "used this turn"
    if card not in state.player.hand:
        return "it is not in your hand"
    if move is card.play_move:
        return card.obstacle(state)
    if not isinstance(card, WareCard):
        return "it is not a ware card"
    obstacle = card.buy_obstacle(state) if move is card.buy_move else card.sell_obstacle(state)
    return card.format_obstacle(state, obstacle)
