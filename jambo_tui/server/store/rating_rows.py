"""The SQL for the ratings between people, and the leaderboard."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from sqlite3 import Connection
from typing import NamedTuple

from jambo_tui.progress.rating import Rating
from jambo_tui.server.store.database import value_of

OPPONENTS_WANTED = 3  # for the top of the leaderboard

_ORDER = "tier DESC, is_settled DESC, value DESC"
_OPPONENTS = """SELECT opponent FROM results
    WHERE results.account = ratings.account AND rating_change IS NOT NULL"""
# An opponent counts once they have played somebody else, so keys made only to lose lift nobody.
_TIER = f"""SELECT (count(*) > 1) * min(count(*), {OPPONENTS_WANTED}) FROM ratings AS other
    WHERE other.opponents > 1 AND other.account IN ({_OPPONENTS})"""

_after = cache(Rating.after)  # only for rating afresh, which `jambo admin` does


class LeaderboardRow(NamedTuple):
    place: int  # equal ratings share one
    identity: str
    name: str
    rating: Rating
    games: int
    opponents: int


class RatingChange(NamedTuple):
    points: int
    opponent: Rating  # before the game


def rating_of(connection: Connection, identity: str) -> Rating | None:
    """None before their first rated game."""
    query = "SELECT value, deviation FROM ratings WHERE account = ?"
    rows = connection.execute(query, (identity,)).fetchall()
    return Rating(*rows[0]) if rows else None


def rate(connection: Connection, winner: str, loser: str) -> dict[str, RatingChange]:
    before = {each: rating_of(connection, each) or Rating() for each in (winner, loser)}
    changes = {}
    for own, other in ((winner, loser), (loser, winner)):
        after = before[own].after(before[other], won=own == winner)
        changes[own] = RatingChange(after.points - before[own].points, before[other])
        connection.execute(
            """INSERT INTO ratings (account, value, deviation, is_settled, games)
            VALUES (?, ?, ?, ?, 1) ON CONFLICT (account) DO UPDATE SET value = excluded.value,
            deviation = excluded.deviation, is_settled = excluded.is_settled, games = games + 1""",
            (own, *after, not after.is_provisional),
        )
    return changes


def count_opponents(connection: Connection, identities: Iterable[str]) -> None:
    """Bring these players' standing on the leaderboard up to date with their stored results."""
    affected = set(identities)
    for identity in list(affected):
        query = """SELECT DISTINCT opponent FROM results
            WHERE account = ? AND rating_change IS NOT NULL AND opponent IS NOT NULL"""
        opponents = [each for (each,) in connection.execute(query, (identity,))]
        query = "UPDATE ratings SET opponents = ? WHERE account = ?"
        connection.execute(query, (len(opponents), identity))
        if len(opponents) == 2:  # from now on, they count for those two
            affected.update(opponents)
    query = f"UPDATE ratings SET tier = ({_TIER}) WHERE account = ?"
    connection.executemany(query, [(each,) for each in affected])


def prepare_to_rate_afresh(connection: Connection, without: int) -> None:
    """Do the arithmetic beforehand, so that the transaction need not hold up a server for it."""
    _from_results(connection, without)


def rate_afresh(connection: Connection) -> None:
    """Make every rating what the stored results make it, in the order in which they came."""
    ratings, games, corrections = _from_results(connection)
    connection.executemany(
        """UPDATE results SET (rating_change, opponent_value, opponent_deviation) = (?, ?, ?)
        WHERE account = ? AND finished_at = ? AND game = ?""",
        corrections,
    )
    connection.execute("DELETE FROM ratings")
    connection.executemany(
        """INSERT INTO ratings (account, value, deviation, is_settled, games, is_listed)
        SELECT identity, ?, ?, ?, ?, NOT is_banned FROM accounts WHERE identity = ?""",
        [(*each, not each.is_provisional, games[own], own) for own, each in ratings.items()],
    )
    query = f"UPDATE ratings SET opponents = (SELECT count(DISTINCT opponent) FROM ({_OPPONENTS}))"
    connection.execute(query)
    connection.execute(f"UPDATE ratings SET tier = ({_TIER})")


def _from_results(
    connection: Connection, without: int = 0
) -> tuple[dict[str, Rating], Counter[str], list[tuple[object, ...]]]:
    """Each player's rating and number of games, and the rows of results that no longer fit."""
    ratings: dict[str, Rating] = {}
    games: Counter[str] = Counter()
    corrections: list[tuple[object, ...]] = []
    latest_game, before = None, {}
    query = """SELECT account, finished_at, game, opponent, won,
            rating_change, opponent_value, opponent_deviation
        FROM results WHERE rating_change IS NOT NULL AND game != ? ORDER BY finished_at, game"""
    for own, at, game, other, won, *stored in connection.execute(query, (without,)).fetchall():
        if game != latest_game:
            latest_game = game
            before = {each: ratings.get(each, Rating()) for each in (own, other)}
        # A removed player's results are gone, so they count with the rating that they had then.
        opponent = Rating(*stored[1:]) if other is None and stored[1] else before[other]
        ratings[own] = _after(before[own], opponent, bool(won))
        games[own] += 1
        if (due := [ratings[own].points - before[own].points, *opponent]) != stored:
            corrections.append((*due, own, at, game))
    return ratings, games, corrections


def leaderboard(connection: Connection, most: int) -> list[LeaderboardRow]:
    """Few opponents, and then a provisional rating, put a player after the others."""
    rows = connection.execute(
        f"""SELECT rank() OVER (ORDER BY {_ORDER}) AS place,
            account, name, value, deviation, games, opponents
        FROM (SELECT * FROM ratings WHERE is_listed = 1 ORDER BY {_ORDER} LIMIT ?)
        JOIN accounts ON identity = account ORDER BY place, skeleton""",
        (most,),
    )
    return [
        LeaderboardRow(place, identity, name, Rating(value, deviation), *counts)
        for place, identity, name, value, deviation, *counts in rows
    ]


def leaderboard_row(connection: Connection, identity: str) -> LeaderboardRow | None:
    rows = connection.execute(
        """SELECT name, value, deviation, tier, is_settled, games, opponents
        FROM ratings JOIN accounts ON identity = account WHERE account = ? AND is_listed""",
        (identity,),
    ).fetchall()
    if not rows:
        return None
    ((name, value, deviation, tier, is_settled, *counts),) = rows
    query = """SELECT count(*) FROM ratings
        WHERE is_listed = 1 AND (tier, is_settled, value) > (?, ?, ?)"""
    ahead = value_of(connection, query, tier, is_settled, value)
    return LeaderboardRow(ahead + 1, identity, name, Rating(value, deviation), *counts)
