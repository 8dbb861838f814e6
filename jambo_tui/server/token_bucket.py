"""How fast one visitor may spend something that all of them share."""

import time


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
