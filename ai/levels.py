"""The levels of `mcts`: how long each may search, and the deliberate mistakes of the lower ones."""

import math
import re
import time
from collections.abc import Callable
from dataclasses import dataclass

from ai.evaluation.evaluator import Evaluator, sensitivity, sigmoid
from ai.observation import candidate_moves, settled_afterstate, state_hash
from jambo_tui.engine.core.card import WARE_CARD, card_of, names_card
from jambo_tui.engine.core.moves import END, Move
from jambo_tui.engine.core.rng import Rng
from jambo_tui.engine.core.state import State

_BUDGET = re.compile(r"([0-9]{1,9})(ms)?")
VALUE_OF_GOLD = 0.02  # in an even game
_STREAMS_PER_TURN = 64  # of random numbers, one for each card id; higher ids have further blocks

_SAFETY = 0.015  # seconds before a deadline, in which an interpreted iteration can finish
_LONG_PLAYOUT = 60  # iterations
_SOLVER_SECONDS = 0.4


@dataclass(frozen=True)
class Level:
    description: str = ""
    # The search of one decision ends at whichever comes first. With no iterations there is none.
    iterations: float = float("inf")
    seconds: float = float("inf")
    noise: float = 0.0  # the most by which a move is misjudged, in gold
    miss_rate: float = 0.0  # how likely a card that is no ware card goes unnoticed for a turn


LEVELS = {
    "easy": Level(
        "A beginner: trades sensibly, but overlooks most of its other cards.",
        iterations=0,
        noise=3,
        miss_rate=0.8,
    ),
    "normal": Level(
        "A regular player: overlooks a card or misjudges a deal now and then.",
        iterations=0,
        noise=2,
        miss_rate=0.5,
    ),
    "hard": Level("A strong player: sound judgement, with no planning.", iterations=0, noise=1),
    "master": Level(
        "Full strength: plans its whole turn, and weighs every card that may come.",
        iterations=6000,
        seconds=0.25,
    ),
}


def level_named(option: str) -> Level:
    """The level for what follows the colon: a name, iterations or milliseconds."""
    if option in LEVELS:
        return LEVELS[option]
    budget = _BUDGET.fullmatch(option)
    if budget is None or int(budget[1]) == 0:
        raise ValueError(
            f"choose from {', '.join(LEVELS)}, or give a budget above 0, such as 2000 or 20ms"
        )
    return Level(seconds=int(budget[1]) / 1000) if budget[2] else Level(iterations=int(budget[1]))


def noisy_one_ply_move(observation: State, level: Level, evaluator: Evaluator, seed: int) -> Move:
    """The move that looks best, of those that are noticed."""
    seat = observation.to_move
    rng = Rng(seed, state_hash(observation, seat))
    noise = level.noise * VALUE_OF_GOLD * sensitivity(sigmoid(evaluator.best_logit(observation)))

    def noisy_value(move: Move) -> float:
        value = evaluator.value(settled_afterstate(observation, move), seat)
        return value + noise * noise_of(move, rng)

    moves = candidate_moves(observation)
    if observation.step is None:
        moves = [move for move in moves if not is_missed(move, observation.turn, level, seed)]
    return max(moves, key=noisy_value)


def noise_of(move: Move, rng: Rng) -> float:
    """A random error from 0 to 1. It favours selling over `end`, as even beginners do."""
    if move is END:
        return _uniform(rng) / 2
    return 1.0 if move.verb == "sell" else _uniform(rng)


def is_missed(move: Move, turn: int, level: Level, seed: int) -> bool:
    if not names_card(move) or card_of(move).kind == WARE_CARD:
        return False
    # By the turn, so that a utility that is laid out is also noticed for use.
    block, place = divmod(card_of(move).id, _STREAMS_PER_TURN)
    stream = (block << 24) + turn * _STREAMS_PER_TURN + place
    return _uniform(Rng(seed, stream)) < level.miss_rate


def _uniform(rng: Rng) -> float:
    return rng.below(1 << 20) / (1 << 20)


class Budget:
    """How long one decision may take, from now. `clock` times the level, but not the deadline."""

    def __init__(self, level: Level, clock: Callable[[], float], deadline: float | None) -> None:
        self._level = level
        self._clock = clock
        self._began = clock()
        self._began_by_wall = time.monotonic()
        self._stop_at = math.inf if deadline is None else deadline - _SAFETY

    def spent(self, iterations: int) -> float:
        """The share of the budget that is used up: 1 or more when it is time to answer."""
        if time.monotonic() >= self._stop_at:
            return 1.0
        elapsed = self._clock() - self._began
        return max(iterations / self._level.iterations, elapsed / self._level.seconds)

    def allows_playout(self, iterations: int) -> bool:
        return self.spent(iterations) < 1 and self.has_time_for_playout(iterations)

    def has_time_for_playout(self, iterations: int) -> bool:
        """Whether a playout, which cannot be stopped halfway, would end before the deadline."""
        now = time.monotonic()
        pace = (now - self._began_by_wall) / max(iterations, 1)
        return now + _LONG_PLAYOUT * pace < self._stop_at

    def solver_deadline(self) -> float:
        """When to stop looking for a certain win, which may take longer than the level's time."""
        now = time.monotonic()
        halfway = (now + self._stop_at) / 2
        # A budget of iterations promises the same move on any machine, so no clock may cut it.
        is_counted = self._level.iterations > 0 and self._level.seconds == math.inf
        return halfway if is_counted else min(halfway, now + _SOLVER_SECONDS)
