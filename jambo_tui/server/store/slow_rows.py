"""The SQL for slow games: their clocks, and what a list shows.

A game has rows here until it is over. Times are the server's uptime, summed over all its runs.
"""

import time
from enum import IntEnum
from sqlite3 import Connection
from typing import NamedTuple

from jambo_tui.server.store.database import value_of


class Lateness(IntEnum):
    """The stages at which a player is warned. A game with one day a move skips the first."""

    IN_TIME = 0
    DAY_LEFT = 1
    TENTH_LEFT = 2
    OUT_OF_TIME = 3


class MoveClock(NamedTuple):
    due_at: float
    paused_until: float = 0.0
    proposer: int | None = None  # the seat that wants to begin a pause, or to end one
    proposes_pause: bool = False
    holiday_until: float = 0.0  # of the player to move
    warnings: int = Lateness.IN_TIME  # the latest that was given

    def is_paused(self, now: float) -> bool:
        return now < self.paused_until

    def seconds_left(self, now: float) -> float:
        return self.due_at - self.runs_from(now)

    def runs_from(self, now: float) -> float:
        return max(now, self.paused_until, self.holiday_until)

    def with_time_left(self, now: float, seconds: float) -> "MoveClock":
        """Warnings begin afresh, unless time has run out."""
        warnings = Lateness.IN_TIME if seconds > 0 else self.warnings
        return self._replace(due_at=self.runs_from(now) + seconds, warnings=warnings)

    def with_pause(self, now: float, until: float) -> "MoveClock":
        changed = self._replace(paused_until=until, proposer=None)
        return changed.with_time_left(now, self.seconds_left(now))

    def with_holiday(self, now: float, until: float) -> "MoveClock":
        return self._replace(holiday_until=until).with_time_left(now, self.seconds_left(now))

    def open_proposer(self, now: float) -> int | None:
        """A proposal to end a pause lapses with the pause."""
        return self.proposer if self.proposes_pause != self.is_paused(now) else None


class PublicState(NamedTuple):
    """What anybody at the table can see."""

    awaited: int
    turn: int
    gold: tuple[int, int]  # by seat


class SlowGameRow(NamedTuple):
    """For one of its players."""

    code: str
    days_per_move: int
    is_rated: bool
    seat: int
    opponent: str
    public: PublicState
    clock: MoveClock


class LateGame(NamedTuple):
    game: int
    code: str
    days_per_move: int
    is_rated: bool
    awaited: int
    turn: int
    lateness: int
    clock: MoveClock


_LEAST_DOWNTIME = 60.0  # seconds; less is left to add up
_NEVER = 1e12
_CLOCK = ", ".join(MoveClock._fields)


def insert(connection: Connection, game: int, public: PublicState, clock: MoveClock) -> None:
    """The time taken counts from the stored uptime."""
    query = "INSERT INTO slow_games (game, timed_until) SELECT ?, seconds FROM uptime"
    connection.execute(query, (game,))
    connection.execute(
        """INSERT INTO slow_seats (game, seat, account)
        SELECT game, seat, account FROM seats WHERE game = ?""",
        (game,),
    )
    save(connection, game, public, clock)


def save(connection: Connection, game: int, public: PublicState, clock: MoveClock) -> None:
    connection.execute(
        "UPDATE slow_games SET (awaited, turn) = (?, ?) WHERE game = ?",
        (public.awaited, public.turn, game),
    )
    set_clock(connection, game, clock)
    connection.executemany(
        "UPDATE slow_seats SET gold = ? WHERE game = ? AND seat = ?",
        [(public.gold[seat], game, seat) for seat in (0, 1)],
    )


def delete(connection: Connection, game: int) -> None:
    connection.execute("DELETE FROM slow_games WHERE game = ?", (game,))


def set_clock(connection: Connection, game: int, clock: MoveClock) -> None:
    query = f"UPDATE slow_games SET ({_CLOCK}) = (?, ?, ?, ?, ?, ?) WHERE game = ?"
    connection.execute(query, (*clock, game))


def seconds_taken(connection: Connection, game: int, now: float) -> list[float]:
    """By seat, also for a game that has ended. Holidays count, and agreed pauses do not."""
    query = """SELECT seconds_taken
            + coalesce((seat = awaited) * max(? - max(timed_until, paused_until), 0), 0)
        FROM seats LEFT JOIN slow_games USING (game) WHERE game = ? ORDER BY seat"""
    return [seconds for (seconds,) in connection.execute(query, (now, game))]


def record_time_taken(connection: Connection, game: int, now: float) -> None:
    """Call it before the move passes, a pause changes, or the game ends."""
    connection.executemany(
        "UPDATE seats SET seconds_taken = ? WHERE game = ? AND seat = ?",
        [(each, game, seat) for seat, each in enumerate(seconds_taken(connection, game, now))],
    )
    connection.execute("UPDATE slow_games SET timed_until = ? WHERE game = ?", (now, game))


def clocks_against(connection: Connection, identity: str) -> dict[int, MoveClock]:
    """By game, wherever it is this player's move."""
    query = f"""SELECT game, {_CLOCK} FROM slow_seats JOIN slow_games USING (game)
        WHERE account = ? AND seat = awaited"""
    return {game: MoveClock(*clock) for game, *clock in connection.execute(query, (identity,))}


def late_games(connection: Connection, now: float, most: int) -> list[LateGame]:
    """Those whose clock runs, and has come to a stage of which nobody has been told."""
    query = f"""SELECT game, code, days_per_move, is_rated, awaited, turn, CASE
            WHEN due_at <= :now THEN {Lateness.OUT_OF_TIME:d}
            WHEN due_at <= :now + days_per_move * :day / 10 THEN {Lateness.TENTH_LEFT:d}
            WHEN days_per_move > 1 THEN {Lateness.DAY_LEFT:d} END AS lateness, {_CLOCK}
        FROM slow_games CROSS JOIN games ON id = game
        WHERE due_at <= :now + :day AND max(paused_until, holiday_until) <= :now
            AND lateness > warnings ORDER BY due_at LIMIT :most"""
    rows = connection.execute(query, {"now": now, "day": 24 * 3600, "most": most})
    return [LateGame._make((*row[:7], MoveClock(*row[7:]))) for row in rows]


def clock_of(connection: Connection, game: int) -> MoveClock:
    """That of a game which has ended never runs out."""
    query = f"SELECT {_CLOCK} FROM slow_games WHERE game = ?"
    rows = connection.execute(query, (game,)).fetchall()
    return MoveClock(*rows[0]) if rows else MoveClock(_NEVER)


def games_of(connection: Connection, identity: str) -> list[SlowGameRow]:
    rows = connection.execute(
        f"""SELECT code, days_per_move, is_rated, own.seat, name,
            awaited, turn, own.gold, other.gold, {_CLOCK}
        FROM slow_seats AS own
        JOIN slow_seats AS other ON other.game = own.game AND other.seat != own.seat
        JOIN accounts ON identity = other.account
        JOIN slow_games ON slow_games.game = own.game
        JOIN games ON id = own.game
        WHERE own.account = ?""",
        (identity,),
    )
    games = []
    for code, days, is_rated, seat, name, awaited, turn, own, other, *clock in rows:
        public = PublicState(awaited, turn, (other, own) if seat else (own, other))
        games.append(SlowGameRow(code, days, bool(is_rated), seat, name, public, MoveClock(*clock)))
    return games


def count(connection: Connection) -> int:
    return int(value_of(connection, "SELECT count(*) FROM slow_games"))


def count_of(connection: Connection, identity: str) -> int:
    return int(value_of(connection, "SELECT count(*) FROM slow_seats WHERE account = ?", identity))


def due_before(connection: Connection, moment: float, most: int) -> dict[int, str]:
    """The games and their codes."""
    query = """SELECT game, code FROM slow_games CROSS JOIN games ON id = game
        WHERE due_at < ? ORDER BY due_at LIMIT ?"""
    return dict(connection.execute(query, (moment, most)).fetchall())


def uptime(connection: Connection) -> float:
    return float(value_of(connection, "SELECT seconds FROM uptime"))


def set_uptime(connection: Connection, seconds: float) -> None:
    connection.execute("UPDATE uptime SET seconds = ?", (seconds,))


def record_downtime(connection: Connection, uptime: float) -> float:
    """Store the uptime. Returns the new downtime: calendar time that the uptime lacks."""
    set_uptime(connection, uptime)
    now = time.time()
    connection.execute(  # the first time, the latest visit is all that is known
        """UPDATE uptime SET epoch = coalesce((SELECT max(seen_at) FROM accounts), ?) - seconds
        WHERE epoch IS NULL""",
        (now,),
    )
    downtime: float = now - uptime - value_of(connection, "SELECT epoch FROM uptime")
    if abs(downtime) < _LEAST_DOWNTIME:
        return 0.0
    connection.execute("UPDATE uptime SET epoch = epoch + ?", (downtime,))
    connection.execute("UPDATE challenges SET expires_at = expires_at + ?", (downtime,))
    if downtime > 0:  # or else the computer's clock was put back
        connection.execute("INSERT INTO downtimes VALUES (?, ?)", (now, downtime))
    return downtime


def allowing_for_downtime(connection: Connection, moment: float) -> float:
    """Move a time of day back by all the downtime since."""
    query = "SELECT total(seconds) FROM downtimes WHERE ended_at > ?"
    earlier = moment
    while (further := moment - value_of(connection, query, earlier)) < earlier:
        earlier = further
    return earlier
