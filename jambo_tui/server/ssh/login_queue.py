"""Pacing logins. Starting an app costs as much as twenty keys, and all others wait for it."""

import asyncio
from collections.abc import Callable

from jambo_tui.server.token_bucket import TokenBucket

LOGINS_PER_SECOND = 8


class LoginQueue:
    """First come, first served. The limits on connections bound its length."""

    def __init__(self) -> None:
        self._budget = TokenBucket(LOGINS_PER_SECOND, capacity=1)
        self._head = asyncio.Lock()

    async def wait_for_turn(self, has_left: Callable[[], bool]) -> bool:
        """Returns whether the client is still there. One that has left delays nobody."""
        async with self._head:
            while not has_left():
                if not (wait := self._budget.wait):
                    self._budget.spend(1)
                    return True
                await asyncio.sleep(wait)
            return False
