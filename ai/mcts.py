"""The searching opponent. It also ranks moves, for hints and reviews."""

import functools
import math
import time
from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from ai import analysis
from ai.evaluator import Evaluator
from ai.foresight import candidates, picture_in
from ai.last_turn import Prover, is_own_last_turn
from ai.levels import LEVELS, level_named, move_at_a_glance
from ai.network import Network
from ai.search import Search
from jambo_tui.engine import Move, View
from jambo_tui.engine.game import knowledge_of
from jambo_tui.engine.rng import Rng
from jambo_tui.opponents import RatedMove

WEIGHTS = Path(__file__).with_name("weights")

_SAFETY = 0.01  # seconds before a deadline
_PROOF_SECONDS = 0.4
_CHECK_EVERY = 32  # iterations
# Once the share s of the budget is spent, a lead of _CLEAR_LEAD / s ends the search.
_CLEAR_LEAD = 0.004


class Mcts:
    levels: ClassVar = {name: level.description for name, level in LEVELS.items()}

    def __init__(
        self,
        seed: int = 0,
        option: str = "normal",
        weights: Path | None = None,
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        """`weights` replaces both shipped networks. `clock` measures a budget of time."""
        self._seed = seed
        self._level = level_named(option)
        self._standard = _network(weights or WEIGHTS / "standard.weights")
        self._solo = _network(weights or WEIGHTS / "solo.weights")
        self._clock = clock

    def choose(self, view: View, deadline: float | None = None) -> Move:
        began = self._clock()
        legal = view.legal_moves()
        if not legal:
            raise ValueError("this seat has no move to make")
        if len(legal) == 1:
            return legal[0]
        picture, stop_at = picture_in(view), _stop_at(deadline)
        if is_own_last_turn(picture):
            win = Prover(self._end_of_proof(stop_at)).winning_move(picture)
            if win is not None:
                return win
        evaluator = self._evaluator(view)
        if self._level.iterations == 0:
            return move_at_a_glance(picture, self._level, evaluator, self._seed)
        search = Search(knowledge_of(view), candidates(picture), evaluator, Rng(self._seed))
        self._think(search, began, stop_at)
        return search.ranking()[0].move

    def rank(self, view: View, iterations: int, deadline: float | None = None) -> list[RatedMove]:
        """At full strength, whatever the level."""
        evaluator, rng = self._evaluator(view), Rng(self._seed)
        return analysis.rank(view, evaluator, rng, iterations, _stop_at(deadline))

    def chance(self, view: View) -> float:
        return analysis.chance(view, self._evaluator(view))

    def _think(self, search: Search, began: float, stop_at: float) -> None:
        level = self._level
        while search.root.is_open and time.monotonic() < stop_at:
            elapsed = self._clock() - began
            spent = max(search.iterations / level.iterations, elapsed / level.seconds)
            is_due = search.iterations % _CHECK_EVERY == _CHECK_EVERY - 1
            if spent >= 1 or (is_due and search.lead() * spent > _CLEAR_LEAD):
                return
            search.run(1)

    def _end_of_proof(self, stop_at: float) -> float:
        now = time.monotonic()
        halfway = now + (stop_at - now) / 2
        # A budget of iterations promises the same move on any machine, so no clock may cut it.
        is_counted = self._level.iterations > 0 and self._level.seconds == math.inf
        return halfway if is_counted else min(halfway, now + _PROOF_SECONDS)

    def _evaluator(self, view: View) -> Evaluator:
        return Evaluator(self._standard if view.variant == "standard" else self._solo)


def _stop_at(deadline: float | None) -> float:
    return math.inf if deadline is None else deadline - _SAFETY


@functools.cache
def _network(path: Path) -> Network:
    return Network(path.read_bytes())
