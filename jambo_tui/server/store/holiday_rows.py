"""The SQL for holidays. Times are the server's uptime, like those of the clocks that they stop."""

from sqlite3 import Connection
from typing import NamedTuple

from jambo_tui.server.store.database import value_of


class Holiday(NamedTuple):
    begins_at: float
    ends_at: float
    days: int  # that it has cost


def since(connection: Connection, identity: str, moment: float) -> list[Holiday]:
    """Those that end after `moment`, the earliest first."""
    query = """SELECT begins_at, ends_at, days FROM holidays
        WHERE account = ? AND ends_at > ? ORDER BY ends_at"""
    return [Holiday(*row) for row in connection.execute(query, (identity, moment))]


def latest_end(connection: Connection, identity: str | None) -> float:
    query = "SELECT max(ends_at) FROM holidays WHERE account = ?"
    return float(value_of(connection, query, identity) or 0)


def save(connection: Connection, identity: str, holiday: Holiday) -> None:
    """It replaces the one that began at the same moment."""
    query = "DELETE FROM holidays WHERE account = ? AND begins_at = ?"
    connection.execute(query, (identity, holiday.begins_at))
    connection.execute("INSERT INTO holidays VALUES (?, ?, ?, ?)", (identity, *holiday))
