"""Keeping a key from answering a prompt that the player has not yet seen."""

import math
import time

REACTION_SECONDS = 0.25  # a key that follows a new prompt sooner was already on its way
_LONGEST_SECONDS = 2.0

# The clock that keys are stamped by.
now = time.perf_counter


class KeyGuard:
    """Drops keys that follow an unexpected prompt too closely. Typing ahead still counts."""

    def __init__(self) -> None:
        self._shown_at = self._open_from = -math.inf

    @property
    def is_closed(self) -> bool:
        return now() < self._open_from

    def surprise(self) -> None:
        """A prompt has just appeared that the player could not foresee."""
        self._shown_at = now()
        self._open_from = self._shown_at + REACTION_SECONDS

    def admits(self, typed_at: float) -> bool:
        if typed_at >= self._open_from:
            return True
        # The rest of a run of keys must not count without its start, so wait for a pause.
        after_pause = min(typed_at + REACTION_SECONDS, self._shown_at + _LONGEST_SECONDS)
        self._open_from = max(self._open_from, after_pause)
        return False
