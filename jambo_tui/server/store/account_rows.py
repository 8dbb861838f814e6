"""The SQL for accounts and their keys."""

import base64
import hashlib
import time
from sqlite3 import Connection
from typing import NamedTuple

from jambo_tui.server.store.database import value_of
from jambo_tui.server.store.names import appearance_of, skeleton_of


class AccountRow(NamedTuple):
    identity: str
    name: str
    guest_code: str | None
    seen_at: float
    stored: int
    notice: str
    is_banned: bool


class KeyRow(NamedTuple):
    id: str
    added_at: float

    @property
    def fingerprint(self) -> str:
        """The start of what `ssh-keygen -l` prints."""
        digest = bytes.fromhex(self.id.removeprefix("key-"))
        return f"SHA256:{base64.b64encode(digest[:9]).decode()}"


_MOST_NOTICES = 5
_SELECT = f"SELECT {', '.join(AccountRow._fields)} FROM accounts"


def key_id(public_key: bytes) -> str:
    return f"key-{hashlib.sha256(public_key).hexdigest()[:32]}"


def find(connection: Connection, identity: str | None) -> AccountRow | None:
    rows = connection.execute(f"{_SELECT} WHERE identity = ?", (identity,)).fetchall()
    return AccountRow(*rows[0]) if rows else None


def everyone(connection: Connection) -> list[AccountRow]:
    return [AccountRow(*row) for row in connection.execute(f"{_SELECT} ORDER BY skeleton")]


def holder_of(connection: Connection, key: str | None) -> str | None:
    identity: str | None = value_of(connection, "SELECT account FROM keys WHERE id = ?", key)
    return identity


def guest_with(connection: Connection, code: str) -> str | None:
    query = "SELECT identity FROM accounts WHERE guest_code = ?"
    identity: str | None = value_of(connection, query, code)
    return identity


def guests_unseen_since(connection: Connection, moment: float, most: int) -> list[str]:
    """A guest in a slow game counts as seen until it ends."""
    query = """SELECT identity FROM accounts INDEXED BY guests_by_age
        WHERE guest_code IS NOT NULL AND seen_at < :moment AND NOT EXISTS (
            SELECT 1 FROM seats JOIN games ON games.id = game WHERE account = identity
            AND days_per_move > 0 AND coalesce(finished_at, :moment) >= :moment
        ) ORDER BY seen_at LIMIT :most"""
    return [each for (each,) in connection.execute(query, {"moment": moment, "most": most})]


def keys_of(connection: Connection, identity: str) -> list[KeyRow]:
    query = "SELECT id, added_at FROM keys WHERE account = ? ORDER BY added_at"
    return [KeyRow(*row) for row in connection.execute(query, (identity,))]


def total_stored(connection: Connection) -> int:
    return int(value_of(connection, "SELECT stored FROM totals"))


def insert(
    connection: Connection, identity: str, name: str, guest_code: str | None, seen_at: float
) -> None:
    connection.execute(
        """INSERT INTO accounts (identity, name, skeleton, appearance, guest_code, seen_at)
        VALUES (?, ?, ?, ?, ?, ?)""",
        (identity, name, skeleton_of(name), appearance_of(name), guest_code, seen_at),
    )


def add_key(connection: Connection, identity: str, key: str) -> None:
    """A guest who adds a key stops being a guest."""
    connection.execute("INSERT INTO keys VALUES (?, ?, ?)", (key, identity, time.time()))
    connection.execute("UPDATE accounts SET guest_code = NULL WHERE identity = ?", (identity,))


def set_guest_code(connection: Connection, identity: str, code: str) -> None:
    query = "UPDATE accounts SET guest_code = ? WHERE identity = ? AND guest_code IS NOT NULL"
    connection.execute(query, (code, identity))


def remove_key(connection: Connection, identity: str, key: str) -> None:
    connection.execute("DELETE FROM keys WHERE id = ? AND account = ?", (key, identity))


def rename(connection: Connection, identity: str, name: str) -> None:
    query = "UPDATE accounts SET name = ?, skeleton = ?, appearance = ? WHERE identity = ?"
    connection.execute(query, (name, skeleton_of(name), appearance_of(name), identity))


def set_seen(connection: Connection, identity: str, moment: float) -> None:
    connection.execute("UPDATE accounts SET seen_at = ? WHERE identity = ?", (moment, identity))


def set_stored(connection: Connection, identity: str, size: int) -> None:
    connection.execute("UPDATE accounts SET stored = ? WHERE identity = ?", (size, identity))


def set_notice(connection: Connection, identity: str | None, notice: str) -> None:
    connection.execute("UPDATE accounts SET notice = ? WHERE identity = ?", (notice, identity))


def add_notice(connection: Connection, identity: str | None, notice: str) -> None:
    if (row := find(connection, identity)) is not None:
        set_notice(connection, identity, joined_notices(row.notice, notice))


def joined_notices(earlier: str, later: str) -> str:
    """The latest few notices, one on each line and without repeats."""
    lines = dict.fromkeys([*earlier.splitlines(), *later.splitlines()])
    return "\n".join(list(lines)[-_MOST_NOTICES:])


def set_banned(connection: Connection, identity: str, is_banned: bool) -> None:
    query = "UPDATE accounts SET is_banned = ? WHERE identity = ?"
    connection.execute(query, (is_banned, identity))


def delete(connection: Connection, identity: str) -> None:
    connection.execute("DELETE FROM accounts WHERE identity = ?", (identity,))
