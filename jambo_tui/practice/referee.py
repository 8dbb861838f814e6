"""What judges the moves in a puzzle, and its work as jobs for a pool of workers."""

import functools
from typing import NamedTuple

from jambo_tui.engine import Game, Move, View, match_support
from jambo_tui.opponents import OffersReferee, OpponentError, Referee, Refutation, create_opponent
from jambo_tui.practice.puzzles import SOLVER

_NAME = "mcts"


class Ruling(NamedTuple):
    refutation: Refutation | None
    answers: tuple[str, ...] = ()  # the other seat's, up to the solver's next choice


@functools.cache
def referee() -> Referee:
    opponent = create_opponent(_NAME, 0)
    if not isinstance(opponent, OffersReferee):
        raise OpponentError(f"the opponent {_NAME!r} cannot judge puzzles")
    return opponent.referee()


def rule(_deadline: float, game: Game, move: Move) -> Ruling:
    if refutation := referee().refute(game.view(SOLVER), move):
        return Ruling(refutation)
    game, answers = game.copy(), []
    game.play(move)
    while game.to_move is not None:
        legal = game.legal_moves()
        if game.to_move == SOLVER or match_support.is_forced_pass(game):
            if len(legal) > 1:
                break
            game.play(legal[0])
        else:
            answers.append(str(referee().defend(game)))
            game.play(answers[-1])
    return Ruling(None, tuple(answers))


def plan(_deadline: float, view: View) -> tuple[str, ...]:
    return referee().plan(view)
