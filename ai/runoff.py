"""Deciding between moves that the search finds nearly equal, by playing on to the next own turn.

The search stops at the end of the turn, where the evaluator is a gold or two out. Playing through
the opponent's turn corrects that, but is noisy. So every contender meets the same worlds, and luck
largely cancels.
"""

import math
from typing import Final

from ai.evaluator import Evaluator, bounded, sigmoid, steepness, tilt
from ai.foresight import candidates, picture_of
from ai.hunch import Dealer
from ai.search import Search
from ai.tree import Edge
from jambo_tui.engine import rules
from jambo_tui.engine.knowledge import Knowledge
from jambo_tui.engine.moves import Move
from jambo_tui.engine.rng import Rng
from jambo_tui.engine.state import NOBODY, State

_MOST_CONTENDERS: Final = 3
_TRUST: Final = 20.0  # how many playouts the search's verdict is worth
_NOISE: Final = 0.1  # of the difference between two playouts, in an even game
_ENDGAME_NOISE: Final = 0.16
_ENDGAME_GOLD: Final = 50
_DOUBT: Final = 1.3  # a move stays in while it is within so many standard errors of the best
_TWIN_ROUNDS: Final = 2  # moves that fare exactly alike this long are one plan in another order


class Contender:
    def __init__(self, edge: Edge) -> None:
        self.move: Final = edge.move
        self.total = _TRUST * edge.worth
        self.results: Final[list[float]] = []


class Runoff:
    def __init__(
        self, search: Search, knowledge: Knowledge, evaluator: Evaluator, seed: int
    ) -> None:
        self._search: Final = search
        self._dealer: Final = Dealer(knowledge)
        self._seat: Final = knowledge.seat
        self._evaluator: Final = evaluator
        self._seed: Final = seed
        is_late = max([player.gold for player in knowledge.state.players]) >= _ENDGAME_GOLD
        self._noise: Final = (_ENDGAME_NOISE if is_late else _NOISE) * steepness(search.root.worth)
        self._rounds = 0
        self._field = [Contender(edge) for edge in search.ranking()]
        self._best = self._field[0].move
        self._drop_stragglers()
        self.iterations = 0  # a decision in a playout costs about as much as one of the search's

    @property
    def is_open(self) -> bool:
        return len(self._field) > 1

    def best_move(self) -> Move:
        return self._best

    def step(self) -> None:
        """One playout, for the first contender that lacks one in this round."""
        for contender in self._field[:_MOST_CONTENDERS]:
            if len(contender.results) <= self._rounds:
                self._play_out(contender)
                return
        if self._rounds < _TWIN_ROUNDS - 1:
            self._rounds += 1
        elif not self._drop_twin():
            self._rounds += 1
            self._field = sorted(self._field[:_MOST_CONTENDERS], key=_total_of, reverse=True)
            self._best = self._field[0].move
            self._drop_stragglers()

    def _drop_twin(self) -> bool:
        field = self._field[:_MOST_CONTENDERS] if self._rounds == _TWIN_ROUNDS - 1 else []
        for at, contender in enumerate(field):
            if any(better.results == contender.results for better in field[:at]):
                self._field.pop(at)
                return True
        return False

    def _drop_stragglers(self) -> None:
        least = self._field[0].total - _DOUBT * self._noise * math.sqrt(_TRUST + self._rounds)
        self._field = [contender for contender in self._field if contender.total >= least]

    def _play_out(self, contender: Contender) -> None:
        world = self._dealer.deal(Rng(self._seed, 1 + len(contender.results)))
        seat, turn = self._seat, world.turn
        rules.apply(world, contender.move)
        while world.to_move != NOBODY and (world.turn == turn or world.active != seat):
            rules.apply(world, self._move_in(world, turn))
        picture = picture_of(world, seat)
        if world.to_move == NOBODY:
            worth = self._evaluator.worth(picture, seat)
        else:
            worth = bounded(sigmoid(self._evaluator.best_logit(picture))) + tilt(picture, seat)
        self.iterations += 1
        contender.results.append(worth)
        contender.total += worth

    def _move_in(self, world: State, turn: int) -> Move:
        moves = candidates(world)
        if len(moves) == 1:
            return moves[0]
        self.iterations += 1
        if world.turn == turn and world.to_move == self._seat:
            return self._search.best_move_at(picture_of(world, self._seat))
        return self._evaluator.best_move(world)


def _total_of(contender: Contender) -> float:
    return contender.total
