"""Playing a puzzle out against the best defence: by the solver, or by any opponent."""

from collections.abc import Callable
from typing import NamedTuple

from ai.observation import observation_of
from ai.puzzles.referee import SolverReferee, winning_move
from jambo_tui.engine import Event, Game, Move, View
from jambo_tui.practice.puzzles import SOLVER


class SolutionStep(NamedTuple):
    before: View  # the solver's
    move: Move
    events: list[Event]

    @property
    def is_own(self) -> bool:
        return self.before.to_move == SOLVER


def proven_move(view: View) -> Move:
    move = winning_move(observation_of(view))
    if move is None:
        raise ValueError("no win can be proven")
    return move


def play_out(
    game: Game,
    choose: Callable[[View], Move] = proven_move,
    defend: Callable[[Game], Move] = SolverReferee().defend,  # noqa: B008
) -> list[SolutionStep]:
    """The game is played on to its end."""
    steps = []
    while game.to_move is not None:
        view = game.view(SOLVER)
        move = choose(view) if game.to_move == SOLVER else defend(game)
        steps.append(SolutionStep(view, move, game.play(move)))
    return steps
