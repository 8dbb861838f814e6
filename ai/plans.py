"""The lines of moves that an analysis shows, which never depend on a hidden card."""

from collections.abc import Callable

from ai.evaluation.evaluator import MIN_CHANCE
from ai.observation import afterstate, shows_unseen
from ai.search.racing import Race
from jambo_tui.engine import Move
from jambo_tui.engine.cards.drafts import LION
from jambo_tui.engine.core.moves import PASS
from jambo_tui.engine.core.state import State
from jambo_tui.opponents import RatedMove


def rated_moves(race: Race, observation: State) -> list[RatedMove]:
    """What a search has found, best first. It proves nothing, so no chance is 1."""
    return [
        RatedMove(
            move,
            min(chance, 1 - MIN_CHANCE),
            foreseeable_plan(observation, move, race.search.best_move_at),
            margin,
        )
        for move, chance, margin in race.ranking()
    ]


def foreseeable_plan(
    state: State, first: Move, best_at: Callable[[State], Move | None]
) -> tuple[Move, ...]:
    """The plan from an observation on, as far as it depends on no hidden card."""
    seat, turn = state.to_move, state.turn
    line: list[Move] = []
    move: Move | None = first
    while move is not None:
        line.append(move)
        if state.solo and (move is LION.play_move or (state.played is LION and move is PASS)):
            break  # it turns up the utilities in the Dummy's stack
        state = unanswered(state, move)
        if state.to_move != seat or state.turn != turn or shows_unseen(state, seat):
            break
        move = best_at(state)
    return tuple(line)


def unanswered(observation: State, move: Move) -> State:
    """The observation after a move to which the opponent plays no reaction."""
    after = afterstate(observation, move)
    if after.step is not None and after.step.is_reaction and after.to_move != observation.to_move:
        return afterstate(after, PASS)
    return after
