"""Pacing logins. Starting an app costs as much as twenty keys, and all others wait for it."""

import asyncio
from collections.abc import Callable
from time import thread_time

from jambo_tui.server.rate_limit import TokenBucket

LOGINS_PER_SECOND = 8
MOST_CPU_AWAITED = 0.25  # seconds; a server that is always busy must still let people in
_SAMPLE_SECONDS = 0.01


class LoginQueue:
    """First come, first served. The limits on connections bound its length."""

    def __init__(self) -> None:
        self._budget = TokenBucket(LOGINS_PER_SECOND, capacity=0)
        self._head = asyncio.Lock()

    async def wait_for_turn(self, has_left: Callable[[], bool]) -> bool:
        """Returns whether the client is still there. One that has left delays nobody."""
        async with self._head:
            if has_left():
                return False
            await asyncio.sleep(self._budget.wait)
            await _wait_for_quiet_loop()
            self._budget.spend(1)
            return not has_left()


async def _wait_for_quiet_loop() -> None:
    """On a slow machine, the login before may still be under way."""
    began = thread_time()
    while (before := thread_time()) - began < MOST_CPU_AWAITED:
        await asyncio.sleep(_SAMPLE_SECONDS)
        if thread_time() - before < _SAMPLE_SECONDS / 2:
            return
