"""How often one player, or one address, may do something."""

from functools import lru_cache

from jambo_tui.page import Refused
from jambo_tui.server.limits import duration
from jambo_tui.server.token_bucket import TokenBucket

_MOST_REMEMBERED = 4096


class RateLimit:
    """A new login does not reset it. Past a bound, it forgets whom it has not met for longest."""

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
