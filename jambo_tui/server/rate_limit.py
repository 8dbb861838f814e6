"""Rate limits: how often one player, or one address, may do something."""

import time
from functools import lru_cache

from jambo_tui.page import Refused
from jambo_tui.server.limits import duration

_MOST_REMEMBERED = 4096


class TokenBucket:
    """A token bucket that can be overdrawn, since some costs are known only afterwards."""

    def __init__(self, per_second: float, capacity: float) -> None:
        self._per_second = per_second
        self._capacity = capacity
        self._tokens = capacity
        self._counted_at = time.monotonic()

    def spend(self, tokens: float) -> None:
        self._refill()
        self._tokens -= tokens

    @property
    def wait(self) -> float:
        """The seconds until it is no longer overdrawn."""
        self._refill()
        return max(0.0, -self._tokens / self._per_second)

    def _refill(self) -> None:
        now = time.monotonic()
        self._tokens = min(
            self._capacity, self._tokens + (now - self._counted_at) * self._per_second
        )
        self._counted_at = now


class RateLimit:
    """A limit for each player or address. It outlasts a login, and remembers the latest users."""

    def __init__(self, what: str, at_once: int, seconds_apart: float) -> None:
        self._what = what
        self._bucket_of = lru_cache(_MOST_REMEMBERED)(
            lambda _who: TokenBucket(1 / seconds_apart, capacity=at_once - 1)
        )

    def check(self, who: str) -> None:
        if wait := self._bucket_of(who).wait:
            raise Refused(f"Too many {self._what}. Try again in {duration(int(wait) + 1)}.")

    def spend(self, who: str) -> None:
        self.check(who)
        self._bucket_of(who).spend(1)
