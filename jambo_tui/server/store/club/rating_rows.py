"""The SQL for ratings between people, and for the leaderboard."""

from sqlite3 import Connection
from typing import NamedTuple

from jambo_tui.progress.rating import Rating
from jambo_tui.server.store.database import value_of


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


def best(connection: Connection, most: int) -> list[LeaderboardRow]:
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


def row_of(connection: Connection, identity: str) -> LeaderboardRow | None:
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
