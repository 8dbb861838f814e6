"""What judges the moves in a puzzle, and its work as jobs for a pool of workers."""

import functools
from typing import Literal, NamedTuple, Protocol, runtime_checkable

from jambo_tui.engine import Game, Move, View, match_support
from jambo_tui.opponents import OpponentError, create_opponent
from jambo_tui.practice.puzzles import SOLVER

_NAME = "mcts"

# `guard`: it would win if no Guard could be played. `answer`: it would against a kinder answer.
# `luck`: it turns up cards. `unproven`: the search for a proof was too long.
Flaw = Literal["guard", "answer", "luck", "short", "unproven"]


class Refutation(NamedTuple):
    """Why no win is certain after a move."""

    flaw: Flaw
    shortfall: int = 0  # in gold, of the best that is still certain; 0 if that is unknown
    best: tuple[str, ...] = ()  # that plan, the move first
    answer: str = ""  # the other seat's move that refutes it
    is_too_early: bool = False  # a winning plan makes the same move later


class Referee(Protocol):
    """It judges from the solver's view alone, against every answer and every deal."""

    def refute(self, view: View, move: Move) -> Refutation | None: ...

    def plan(self, view: View) -> tuple[str, ...]:
        """The shortest win, up to a hidden card or a choice of the other seat's."""

    def defend(self, game: Game) -> Move:
        """The answer of the seat to move that leaves the solver the least."""


@runtime_checkable
class OffersReferee(Protocol):
    def referee(self) -> Referee: ...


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
