"""The SQL for the results of games between people, their ratings and the leaderboard."""

from sqlite3 import Connection
from typing import NamedTuple

from jambo_tui.progress.rating import Rating
from jambo_tui.server.store.database import value_of


class ResultRow(NamedTuple):
    finished_at: float
    opponent: str | None  # their name; None once they are no longer on the server
    won: bool
    reason: str | None  # why the loser gave up
    days_per_move: int
    rating_change: int | None  # None for a casual game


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
    changes = rate(connection, winner, loser) if is_rated and winner and loser else {}
    connection.executemany(
        "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?)",
        [
            (own, finished_at, game, other, own == winner, changes.get(own))
            for own, other in ((winner, loser), (loser, winner))
            if own is not None
        ],
    )


def latest(connection: Connection, identity: str, most: int) -> list[ResultRow]:
    query = """SELECT results.finished_at, name, won, reason, days_per_move, rating_change
        FROM results JOIN games ON games.id = game LEFT JOIN accounts ON identity = opponent
        WHERE account = ? ORDER BY results.finished_at DESC LIMIT ?"""
    return [ResultRow(*row) for row in connection.execute(query, (identity, most))]


def overall(connection: Connection, identity: str) -> WinsAndLosses:
    return _tally(connection, "account = ?", identity)


def against(connection: Connection, identity: str, opponent: str) -> WinsAndLosses:
    return _tally(connection, "account = ? AND opponent = ?", identity, opponent)


def last_met(connection: Connection, identity: str, opponent: str) -> float | None:
    query = """SELECT max(finished_at) FROM results INDEXED BY results_by_opponent
        WHERE account = ? AND opponent = ?"""
    moment: float | None = value_of(connection, query, identity, opponent)
    return moment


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


class LeaderboardRow(NamedTuple):
    place: int  # equal ratings share one
    identity: str
    name: str
    rating: Rating
    games: int


def rating_of(connection: Connection, identity: str) -> Rating | None:
    """None before their first rated game."""
    query = "SELECT value, deviation FROM ratings WHERE account = ?"
    rows = connection.execute(query, (identity,)).fetchall()
    return Rating(*rows[0]) if rows else None


def rate(connection: Connection, winner: str, loser: str) -> dict[str, int]:
    """Returns the change in each one's points."""
    before = {each: rating_of(connection, each) or Rating() for each in (winner, loser)}
    changes = {}
    for own, other in ((winner, loser), (loser, winner)):
        after = before[own].after(before[other], won=own == winner)
        changes[own] = after.points - before[own].points
        connection.execute(
            """INSERT INTO ratings (account, value, deviation, is_settled, games)
            VALUES (?, ?, ?, ?, 1) ON CONFLICT (account) DO UPDATE SET value = excluded.value,
            deviation = excluded.deviation, is_settled = excluded.is_settled, games = games + 1""",
            (own, *after, not after.is_provisional),
        )
    return changes


def leaderboard(connection: Connection, most: int) -> list[LeaderboardRow]:
    """Provisional ratings come after all others, so that one lucky game tops nothing."""
    rows = connection.execute(
        """SELECT rank() OVER (ORDER BY is_settled DESC, value DESC) AS place,
            account, name, value, deviation, games
        FROM (SELECT * FROM ratings WHERE is_listed = 1
            ORDER BY is_settled DESC, value DESC LIMIT ?)
        JOIN accounts ON identity = account ORDER BY place, skeleton""",
        (most,),
    )
    return [
        LeaderboardRow(place, identity, name, Rating(value, deviation), games)
        for place, identity, name, value, deviation, games in rows
    ]


def leaderboard_row(connection: Connection, identity: str) -> LeaderboardRow | None:
    rows = connection.execute(
        """SELECT name, value, deviation, is_settled, games
        FROM ratings JOIN accounts ON identity = account WHERE account = ? AND is_listed""",
        (identity,),
    ).fetchall()
    if not rows:
        return None
    ((name, value, deviation, is_settled, games),) = rows
    query = "SELECT count(*) FROM ratings WHERE is_listed = 1 AND (is_settled, value) > (?, ?)"
    ahead = value_of(connection, query, is_settled, value)
    return LeaderboardRow(ahead + 1, identity, name, Rating(value, deviation), games)
