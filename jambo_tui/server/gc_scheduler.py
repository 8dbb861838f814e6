"""When a server runs the garbage collector."""

import asyncio
import gc
import sys
from collections.abc import Sized
from time import monotonic

_QUIET_SECONDS = 3.0
_GROWTH_WHEN_QUIET = 1.1
_GROWTH_WHEN_BUSY = 2.0
_BLOCKS_PER_VISITOR = 20_000  # about what an app at a table has in use
_NEVER = 1 << 30


class GcScheduler:
    """Collects when nobody has typed for a while, or else when half the heap may be garbage.

    A full collection stalls all visitors, and closed screens and apps are freed without one.
    """

    def __init__(self, visitors: Sized) -> None:
        self._visitors = visitors
        self._thresholds = gc.get_threshold()
        self._blocks_when_empty = 0
        self._blocks = 0  # in use after the last collection
        self._active_at = 0.0
        self._check: asyncio.TimerHandle | None = None

    def start(self) -> None:
        """Exempt all that is alive now from collections, and switch full ones off."""
        self._collect()
        self._blocks_when_empty = self._blocks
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
            self._check_later()

    def _check_later(self) -> None:
        self._check = asyncio.get_running_loop().call_later(_QUIET_SECONDS, self._collect_if_due)

    def _collect_if_due(self) -> None:
        self._check = None
        is_quiet = monotonic() - self._active_at >= _QUIET_SECONDS
        # A heap that has grown because people came holds no more garbage than before.
        expected = self._blocks_when_empty + len(self._visitors) * _BLOCKS_PER_VISITOR
        growth = sys.getallocatedblocks() / max(self._blocks, expected)
        if growth > (_GROWTH_WHEN_QUIET if is_quiet else _GROWTH_WHEN_BUSY):
            self._collect()
        if not is_quiet:
            self._check_later()

    def _collect(self) -> None:
        gc.collect()
        self._blocks = max(1, sys.getallocatedblocks())
