"""Garbage collection at times that suit the visitors, since a full one stalls them all."""

import asyncio
import gc
import sys
from time import monotonic

_QUIET_SECONDS = 3.0
_GROWTH_TO_TIDY = 1.1
_GROWTH_TO_FORCE = 2.0
_NEVER = 1 << 30


class Collector:
    """Collects when nobody has typed for a while, or else when the heap has doubled."""

    def __init__(self) -> None:
        self._thresholds = gc.get_threshold()
        self._blocks = 0  # in use after the last collection
        self._active_at = 0.0
        self._has_departures = False
        self._check: asyncio.TimerHandle | None = None

    def start(self) -> None:
        """What is alive now stays for good, and is never looked at again."""
        self._collect()
        gc.freeze()
        gc.set_threshold(10_000, 10, _NEVER)

    def stop(self) -> None:
        if self._check is not None:
            self._check.cancel()
        gc.set_threshold(*self._thresholds)
        gc.unfreeze()

    def note_activity(self) -> None:
        self._active_at = monotonic()
        if self._check is None:
            self._check = asyncio.get_running_loop().call_later(_QUIET_SECONDS, self._consider)

    def note_departure(self) -> None:
        self._has_departures = True  # an app is full of cycles
        self.note_activity()

    def _consider(self) -> None:
        self._check = None
        growth = sys.getallocatedblocks() / self._blocks
        is_quiet = monotonic() - self._active_at >= _QUIET_SECONDS
        is_worth_it = self._has_departures or growth > _GROWTH_TO_TIDY
        if growth > _GROWTH_TO_FORCE or (is_quiet and is_worth_it):
            self._collect()
        if not is_quiet:
            self._check = asyncio.get_running_loop().call_later(_QUIET_SECONDS, self._consider)

    def _collect(self) -> None:
        gc.collect()
        self._blocks = max(1, sys.getallocatedblocks())
        self._has_departures = False
