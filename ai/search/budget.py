"""How long one decision may take."""

import math
import time
from collections.abc import Callable

from ai.levels import Level

_SAFETY = 0.015  # seconds before a deadline, in which an interpreted iteration can finish
_LONG_PLAYOUT = 60  # iterations
_SOLVER_SECONDS = 0.4


class Budget:
    """It starts when it is made. `clock` measures the level's time, but never the deadline."""

    def __init__(self, level: Level, clock: Callable[[], float], deadline: float | None) -> None:
        self._level = level
        self._clock = clock
        self._began = clock()
        self._began_by_wall = time.monotonic()
        self._stop_at = math.inf if deadline is None else deadline - _SAFETY

    def spent(self, iterations: int) -> float:
        """The share that is gone after so many iterations: 1 or more when it is time to answer."""
        if time.monotonic() >= self._stop_at:
            return 1.0
        elapsed = self._clock() - self._began
        return max(iterations / self._level.iterations, elapsed / self._level.seconds)

    def allows_playout(self, iterations: int) -> bool:
        return self.spent(iterations) < 1 and self.has_time_for_playout(iterations)

    def has_time_for_playout(self, iterations: int) -> bool:
        """A playout cannot be stopped halfway, so none begins that might run past the deadline."""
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
