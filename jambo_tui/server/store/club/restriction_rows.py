"""The SQL for who has blocked or muted whom."""

from sqlite3 import Connection
from typing import Literal

from jambo_tui.server.store.database import value_of

Restriction = Literal["block", "mute"]


def add(connection: Connection, identity: str, other: str, kind: Restriction) -> None:
    query = "INSERT OR IGNORE INTO restrictions VALUES (?, ?, ?)"
    connection.execute(query, (identity, other, kind))


def remove(connection: Connection, identity: str, other: str, kind: Restriction) -> None:
    query = "DELETE FROM restrictions WHERE account = ? AND other = ? AND kind = ?"
    connection.execute(query, (identity, other, kind))


def exists(connection: Connection, identity: str, other: str, kind: Restriction) -> bool:
    query = "SELECT 1 FROM restrictions WHERE account = ? AND other = ? AND kind = ?"
    return bool(value_of(connection, query, identity, other, kind))


def is_blocked_either_way(connection: Connection, one: str, other: str) -> bool:
    return exists(connection, one, other, "block") or exists(connection, other, one, "block")


def blocked_either_way(connection: Connection, identity: str) -> set[str]:
    query = """SELECT other FROM restrictions WHERE account = :own AND kind = 'block'
        UNION ALL SELECT account FROM restrictions WHERE other = :own AND kind = 'block'"""
    return {each for (each,) in connection.execute(query, {"own": identity})}


def names_restricted_by(connection: Connection, identity: str, kind: Restriction) -> list[str]:
    query = """SELECT name FROM restrictions JOIN accounts ON identity = other
        WHERE account = ? AND kind = ? ORDER BY skeleton"""
    return [name for (name,) in connection.execute(query, (identity, kind))]
