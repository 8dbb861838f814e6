"""The SQL for the visitors' first tries at the daily deal."""

from datetime import date
from sqlite3 import Connection
from typing import Any, NamedTuple

from jambo_tui.progress.results import GameResult
from jambo_tui.server.store.database import value_of

_WIN, _GIVING_UP = 100_000, -10_000  # beyond any lead in gold
_COLUMNS = "account, name, won, turns, own_gold, other_gold, had_help"


class DailyRow(NamedTuple):
    place: int  # by who won, and then by the lead in gold
    identity: str
    name: str
    won: bool
    turns: int
    gold: tuple[int, int] | None  # the player's first; None if somebody gave up
    had_help: bool


def insert(connection: Connection, identity: str, day: date, game: GameResult) -> None:
    """A day's first result stands."""
    gold, had_help = game.gold or (None, None), bool(game.aid)
    score = _WIN * game.won + (game.gold[0] - game.gold[1] if game.gold else _GIVING_UP)
    connection.execute(
        """INSERT OR IGNORE INTO daily_results
        SELECT ?, identity, ?, ?, ?, ?, ?, ? FROM accounts WHERE identity = ? AND NOT is_banned""",
        (day.isoformat(), game.won, game.turns, *gold, had_help, score, identity),
    )


def days_of(connection: Connection, identity: str) -> set[date]:
    query = "SELECT day FROM daily_results WHERE account = ?"
    return {date.fromisoformat(day) for (day,) in connection.execute(query, (identity,))}


def best(connection: Connection, day: date, most: int) -> list[DailyRow]:
    rows = connection.execute(
        f"""SELECT rank() OVER (ORDER BY score DESC) AS place, {_COLUMNS}
        FROM (SELECT * FROM daily_results WHERE day = ? ORDER BY score DESC LIMIT ?)
        JOIN accounts ON identity = account ORDER BY place, turns, skeleton""",
        (day.isoformat(), most),
    )
    return [_row(row) for row in rows]


def row_of(connection: Connection, day: date, identity: str) -> DailyRow | None:
    rows = connection.execute(
        f"""SELECT 1 + (SELECT count(*) FROM daily_results WHERE day = own.day
            AND score > own.score), {_COLUMNS}
        FROM daily_results AS own JOIN accounts ON identity = account
        WHERE account = ? AND day = ?""",
        (identity, day.isoformat()),
    ).fetchall()
    return _row(rows[0]) if rows else None


def count(connection: Connection, day: date) -> int:
    query = "SELECT count(*) FROM daily_results WHERE day = ?"
    return int(value_of(connection, query, day.isoformat()))


def any_before(connection: Connection, day: date) -> bool:
    query = "SELECT 1 FROM daily_results WHERE day < ? LIMIT 1"
    return bool(value_of(connection, query, day.isoformat()))


def delete_before(connection: Connection, day: date) -> None:
    connection.execute("DELETE FROM daily_results WHERE day < ?", (day.isoformat(),))


def _row(values: tuple[Any, ...]) -> DailyRow:
    place, identity, name, won, turns, own, other, had_help = values
    gold = None if own is None else (own, other)
    return DailyRow(place, identity, name, bool(won), turns, gold, bool(had_help))
