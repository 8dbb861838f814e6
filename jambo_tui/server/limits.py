"""What a server allows. Each limit is a flag of `jambo serve`."""

import math
import os
from dataclasses import dataclass, field
from typing import TypeVar

from jambo_tui.text.spans import plural

Number = TypeVar("Number", int, float, None)


def _limit(default: Number, meaning: str) -> Number:
    return field(default=default, metadata={"meaning": meaning})


@dataclass(frozen=True)
class Limits:
    max_connections: int = _limit(100, "Connections in all.")
    max_per_address: int = _limit(16, "Connections from one address, or one IPv6 /64.")
    max_challenges: int = _limit(500, "Challenges that wait for an answer.")
    max_games: int = _limit(100, "Unfinished live games between people.")
    login_seconds: float = _limit(30.0, "Time to log in and start a session.")
    idle_seconds: float = _limit(1800.0, "Time without input before a visitor is logged out.")
    absence_seconds: float = _limit(120.0, "Absence from a live game, while the other waits.")
    stall_seconds: float = _limit(180.0, "Time for one move in a live game.")
    keep_hours: float | None = _limit(
        None,
        "Absence after which a guest is deleted, and a casual game that both have left is closed."
        "  [default: 90 days for a guest, 1 day for a game]",
    )
    max_slow_games: int = _limit(10_000, "Unfinished slow games, which have days for each move.")
    player_slow_games: int = _limit(20, "Unfinished slow games for each player.")
    pause_days: float = _limit(14.0, "How long a pause lasts, unless both end it sooner.")
    overdue_days: float = _limit(30.0, "How long a casual slow game waits for a claim.")
    holiday_days: int = _limit(30, "Days a year on which a player may stop their clocks.")
    max_waits: int = _limit(200, "Connections that run the command `wait`.")
    wait_hours: float = _limit(24.0, "Time after which the command `wait` gives up.")
    player_megabytes: float = _limit(200.0, "Replays for each key or guest.")
    total_megabytes: float = _limit(10_000.0, "Stored data in all.")
    keys_per_second: float = _limit(40.0, "Keys and clicks accepted from one visitor.")
    workers: int = _limit(min(4, os.cpu_count() or 1), "Processes in which the AIs think.")

    @property
    def guest_seconds(self) -> float:
        return (self.keep_hours or 90 * 24) * 3600

    @property
    def deserted_seconds(self) -> float:
        return (self.keep_hours or 24) * 3600


def duration(seconds: float) -> str:
    """In words, and rounded: `90 seconds`, `1 hour`, `2 days 5 hours`."""
    if (whole_seconds := math.ceil(seconds)) < 120 and whole_seconds != 60:
        return plural(whole_seconds, "second")
    if (minutes := round(seconds / 60)) < 120 and minutes != 60:
        return plural(minutes, "minute")
    days, hours = divmod(round(seconds / 3600), 24)
    return " ".join(plural(n, unit) for n, unit in ((days, "day"), (hours, "hour")) if n)
