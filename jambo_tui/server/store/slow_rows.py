"""The SQL for slow games: their clocks, their standing answers, and what a list shows.

A game has rows here until it is over. Times are the server's uptime, summed over all its runs.
"""

import time
from collections.abc import Sequence
from sqlite3 import Connection
from typing import Literal, NamedTuple

from jambo_tui.server.store.database import value_of

StandingAnswer = Literal["ask", "always", "never"]


class StandingAnswers(NamedTuple):
    """What the server answers for a player. Nobody else may learn of them."""

    guard: StandingAnswer = "ask"
    rain_maker: StandingAnswer = "ask"
    highest_bid: int | None = None  # for one auction; with None, the player is asked


class MoveClock(NamedTuple):
    due_at: float
    paused_until: float = 0.0
    proposer: int | None = None  # the seat that wants to begin a pause, or to end one
    proposes_pause: bool = False

    def is_paused(self, now: float) -> bool:
        return now < self.paused_until

    def seconds_left(self, now: float) -> float:
        return self.due_at - max(now, self.paused_until)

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


_LEAST_DOWNTIME = 60.0  # seconds; less is left to add up
_CLOCK = ", ".join(MoveClock._fields)


def insert(connection: Connection, game: int, public: PublicState, clock: MoveClock) -> None:
    connection.execute("INSERT INTO slow_games (game) VALUES (?)", (game,))
    connection.execute(
        """INSERT INTO slow_seats (game, seat, account)
        SELECT game, seat, account FROM seats WHERE game = ?""",
        (game,),
    )
    save(connection, game, public, clock, [StandingAnswers()] * 2)


def save(
    connection: Connection,
    game: int,
    public: PublicState,
    clock: MoveClock,
    answers: Sequence[StandingAnswers],
) -> None:
    connection.execute(
        f"UPDATE slow_games SET (awaited, turn, {_CLOCK}) = (?, ?, ?, ?, ?, ?) WHERE game = ?",
        (public.awaited, public.turn, *clock, game),
    )
    connection.executemany(
        """UPDATE slow_seats SET (gold, guard, rain_maker, highest_bid) = (?, ?, ?, ?)
        WHERE game = ? AND seat = ?""",
        [(public.gold[seat], *answers[seat], game, seat) for seat in (0, 1)],
    )


def delete(connection: Connection, game: int) -> None:
    connection.execute("DELETE FROM slow_games WHERE game = ?", (game,))


def clock_of(connection: Connection, game: int) -> MoveClock:
    (row,) = connection.execute(f"SELECT {_CLOCK} FROM slow_games WHERE game = ?", (game,))
    return MoveClock(*row)


def answers_in(connection: Connection, game: int) -> list[StandingAnswers]:
    query = "SELECT guard, rain_maker, highest_bid FROM slow_seats WHERE game = ? ORDER BY seat"
    return [StandingAnswers(*row) for row in connection.execute(query, (game,))]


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


def due_before(connection: Connection, moment: float, most: int) -> list[int]:
    query = "SELECT game FROM slow_games WHERE due_at < ? ORDER BY due_at LIMIT ?"
    return [game for (game,) in connection.execute(query, (moment, most))]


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
