"""The rules at their barest, as search needs them: the legal moves of a state, and making one."""

from typing import Final

from jambo_tui.engine.core.moves import PASS, Move
from jambo_tui.engine.core.state import NOBODY, State
from jambo_tui.engine.core.step import Step
from jambo_tui.engine.effects.dummy_effects import automaton_of
from jambo_tui.engine.events import MoveMade
from jambo_tui.engine.rules.turn import CHOOSE_ACTION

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
