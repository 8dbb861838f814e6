"""The SQL for the results of games between people."""

from sqlite3 import Connection
from typing import NamedTuple

from jambo_tui.server.store import rating_rows
from jambo_tui.server.store.database import value_of


class ResultRow(NamedTuple):
    finished_at: float
    opponent: str | None  # their name; None once they are no longer on the server
    won: bool | None  # None if there is no result
    reason: str | None  # why the loser gave up, or why there is no result
    days_per_move: int
    rating_change: int | None  # None for a casual game
    code: str


class WinsAndLosses(NamedTuple):
    wins: int
    losses: int


def record(connection: Connection, game: int) -> None:
    """Part of the transaction that finishes a game. A repeat fails on the primary key."""
    seats = connection.execute(
        """SELECT account, finished_at, is_rated FROM games JOIN seats ON game = id
        WHERE id = ? AND winner IS NOT NULL ORDER BY seat = winner""",
        (game,),
    ).fetchall()
    if not seats:
        return
    (loser, finished_at, is_rated), (winner, _, _) = seats
    changes = rating_rows.rate(connection, winner, loser) if is_rated and winner and loser else {}
    for own, other in ((winner, loser), (loser, winner)):
        rated = (changes[own].points, *changes[own].opponent) if changes else (None, None, None)
        if own is not None:
            connection.execute(
                """INSERT INTO results (account, finished_at, game, opponent, won,
                rating_change, opponent_value, opponent_deviation)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
                (own, finished_at, game, other, own == winner, *rated),
            )
    rating_rows.count_opponents(connection, changes)


def delete(connection: Connection, game: int) -> None:
    connection.execute("DELETE FROM results WHERE game = ?", (game,))


def latest(connection: Connection, identity: str, most: int) -> list[ResultRow]:
    """With the games that have ended with no result."""
    query = """SELECT ended.finished_at, name, winner = ended.seat, reason, days_per_move,
            rating_change, code
        FROM (SELECT * FROM seats CROSS JOIN games ON id = game
            WHERE account = ? AND finished_at IS NOT NULL ORDER BY finished_at DESC LIMIT ?
        ) AS ended
        JOIN seats AS other ON other.game = id AND other.seat != ended.seat
        LEFT JOIN accounts ON identity = other.account
        LEFT JOIN results ON (results.account, results.finished_at, results.game)
            = (ended.account, ended.finished_at, id)
        ORDER BY ended.finished_at DESC"""
    return [ResultRow(*row) for row in connection.execute(query, (identity, most))]


def head_to_head(connection: Connection, identity: str, most: int) -> dict[str, WinsAndLosses]:
    """By the opponents' names, the most played first."""
    query = """SELECT name, sum(won), sum(NOT won) FROM results JOIN accounts ON identity = opponent
        WHERE account = ? GROUP BY opponent ORDER BY count(*) DESC, skeleton LIMIT ?"""
    rows = connection.execute(query, (identity, most))
    return {name: WinsAndLosses(wins, losses) for name, wins, losses in rows}


def overall(connection: Connection, identity: str) -> WinsAndLosses:
    return _tally(connection, "account = ?", identity)


def against(connection: Connection, identity: str, opponent: str) -> WinsAndLosses:
    return _tally(connection, "account = ? AND opponent = ?", identity, opponent)


def latest_opponents(connection: Connection, identity: str, games: int) -> list[str]:
    query = "SELECT opponent FROM results WHERE account = ? ORDER BY finished_at DESC LIMIT ?"
    return [each for (each,) in connection.execute(query, (identity, games)) if each]


def rating_change(connection: Connection, identity: str, game: int) -> int | None:
    query = """SELECT rating_change FROM games JOIN results USING (finished_at)
        WHERE id = ? AND account = ? AND game = id"""
    change: int | None = value_of(connection, query, game, identity)
    return change


def _tally(connection: Connection, condition: str, *identities: str) -> WinsAndLosses:
    query = f"SELECT count(*), total(won) FROM results WHERE {condition}"
    ((games, wins),) = connection.execute(query, identities)
    return WinsAndLosses(int(wins), games - int(wins))
