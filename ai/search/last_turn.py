"""The chaser's chances in the last turn, counted by playing it out.

The network cannot count to the gold, and the tree search takes its word wherever it has not yet
looked, which after a draw is nearly everywhere. So the tree only proposes plans here, and a plan is
worth the share of dealt worlds in which it goes on to win.
"""

import math
from collections.abc import Callable
from typing import Final

from ai.endgame import EndgameSolver
from ai.evaluation.evaluator import Evaluator
from ai.observation import state_hash
from ai.search.determinization import Determinizer
from ai.search.planner import Planner
from jambo_tui.engine.core.card import in_order
from jambo_tui.engine.core.moves import PASS, Move
from jambo_tui.engine.core.rng import Rng
from jambo_tui.engine.core.state import NOBODY, State
from jambo_tui.engine.information_set import InformationSet, observed
from jambo_tui.engine.rules import transitions

_SOLVER_MOVES: Final = 1_000  # for each situation
_EXPANSIONS: Final = 12
_LEAST_WORLDS: Final = 8  # before a plan is given up
_Z_SCORE: Final = 1.5
_GOLDEN_RATIO: Final = 0.6180339887  # its multiples spread evenly, however many are taken


class Trial:
    """A plan, and its results so far. The tree's `guess` counts as `weight` worlds."""

    def __init__(self, moves: tuple[Move, ...], guess: float, weight: float) -> None:
        self.moves: Final = moves
        self._wins = guess * weight
        self._worlds = weight

    @property
    def chance(self) -> float:
        return self._wins / self._worlds

    def add(self, is_won: bool) -> None:
        self._wins += 1.0 if is_won else 0.0
        self._worlds += 1.0

    def may_beat(self, chance: float) -> bool:
        return self.chance + _Z_SCORE * math.sqrt(chance * (1 - chance) / self._worlds) >= chance


class LastTurn:
    """Plays for the seat whose last turn it is: a sure win if there is one, or else a gamble."""

    def __init__(self, information_set: InformationSet, evaluator: Evaluator, seed: int) -> None:
        self._seat: Final = information_set.seat
        self._evaluator: Final = evaluator
        self._seed: Final = seed
        self._determinizer: Final = Determinizer(information_set)
        self._known_on_top: Final = max([len(each.deck) for each in information_set.hypotheses])
        self._plans: Final[dict[int, list[Move] | None]] = {}

    def race(self, trials: list[Trial], worlds: int, has_time: Callable[[], bool]) -> None:
        """Try the plans in the same worlds, each for as long as it may yet be the best."""
        for number in range(worlds if trials else 0):
            world, best = self._deal(number), max([trial.chance for trial in trials])
            for trial in trials:
                if self._evaluator.is_spent or not has_time():
                    return
                if number < _LEAST_WORLDS or trial.may_beat(best):
                    trial.add(self._wins(world.copy(), list(trial.moves)))

    def plan(self, observation: State) -> list[Move] | None:
        """The moves up to the next card or answer that may help. None if the win is sure."""
        solver = EndgameSolver(most_moves=_SOLVER_MOVES)
        is_won = solver.winning_move(observation) is not None
        self._evaluator.evaluations += solver.moves_tried  # each takes about as long
        if is_won:
            return None
        best = Planner(self._evaluator).complete_plan(observation, _EXPANSIONS)
        return None if best.observation.winner == self._seat else best.moves

    def _wins(self, world: State, plan: list[Move]) -> bool:
        while world.winner == NOBODY:
            if world.to_move != self._seat:
                move = self._evaluator.best_move(world)
                if move is not PASS:
                    plan = []
            elif plan and plan[0] in transitions.legal_moves(world):
                move = plan[0]
                plan = plan[1:]
            else:
                found = self._remembered_plan(world)
                if found is None:
                    return True
                move = found[0]
                plan = found[1:]
            transitions.apply(world, move)
        return world.winner == self._seat

    def _remembered_plan(self, world: State) -> list[Move] | None:
        key = int(state_hash(world, self._seat))
        known = self._plans.get(key, [])
        # The hash leaves out the discards, on which a few moves depend.
        if known is not None and not (known and known[0] in transitions.legal_moves(world)):
            known = self._plans[key] = self.plan(observed(world, self._seat))
        return known

    def _deal(self, number: int) -> State:
        """The next unknown card decides most, so the worlds spread it evenly over the deck."""
        rng = Rng(self._seed, number)
        world = self._determinizer.deal(rng)
        if (count := len(world.deck) - self._known_on_top) > 0:
            cards = in_order(world.deck[:count])
            top = cards.pop(int((number + 1) * _GOLDEN_RATIO % 1 * count))
            rng.shuffle(cards)
            world.deck = [*cards, top, *world.deck[count:]]
        return world
