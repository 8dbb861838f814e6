"""How often a player may do something that another gets to see."""

from functools import lru_cache

from jambo_tui.server.limits import duration
from jambo_tui.server.refusal import Refused
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.token_bucket import TokenBucket

_PLAYERS_REMEMBERED = 4096


class RateLimit:
    """It goes by the account, so a new login does not reset it."""

    def __init__(self, what: str, at_once: int, seconds_apart: float) -> None:
        self._what = what
        self._bucket_of = lru_cache(_PLAYERS_REMEMBERED)(
            lambda _identity: TokenBucket(1 / seconds_apart, capacity=at_once - 1)
        )

    def spend(self, account: Account) -> None:
        bucket = self._bucket_of(account.identity)
        if wait := bucket.wait:
            raise Refused(f"Too many {self._what}. Try again in {duration(int(wait) + 1)}.")
        bucket.spend(1)
