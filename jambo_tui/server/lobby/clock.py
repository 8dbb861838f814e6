"""The time by which games between people are measured."""

import time
from typing import Literal, NamedTuple

from jambo_tui.server.limits import duration
from jambo_tui.server.store import slow_rows
from jambo_tui.server.store.database import Database, StoreError

DAY = 24 * 3600


def now() -> float:
    return time.monotonic()


class Deadline(NamedTuple):
    """A clock that is running against a seat. Times are by `now`."""

    reason: Literal["absent", "stalled"]
    shown_at: float  # from when it is worth a warning
    due_at: float

    @property
    def is_due(self) -> bool:
        return now() >= self.due_at

    @property
    def seconds_left(self) -> float:
        return self.due_at - now()


class Uptime:
    """The seconds for which the server has run and could store a move, over all its runs.

    A crash loses those since the latest `store`, so it can only give a player more time.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._stored = slow_rows.uptime(database.reader)
        self.origin = now() - self._stored  # by `now`

    @property
    def seconds(self) -> float:
        return now() - self.origin

    async def store(self) -> float | None:
        """Returns the seconds of downtime that this has found, or None if it cannot be stored."""
        seconds = self.seconds
        try:
            downtime = await self._database.write(slow_rows.record_downtime, seconds)
        except StoreError:
            self.origin += seconds - self._stored
            return None
        self._stored = seconds
        return downtime


def ago(moment: float) -> str:
    seconds = time.time() - moment
    return "just now" if seconds < 60 else f"{duration(seconds)} ago"
