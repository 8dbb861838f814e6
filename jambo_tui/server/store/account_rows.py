"""The SQL for accounts and their keys."""

import base64
import hashlib
import secrets
import time
from sqlite3 import Connection
from typing import NamedTuple

from jambo_tui.server import codes
from jambo_tui.server.store import browser_rows
from jambo_tui.server.store.database import value_of
from jambo_tui.server.store.names import appearance_of, skeleton_of


class AccountRow(NamedTuple):
    identity: str
    name: str
    is_guest: bool
    code_hash: str | None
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


NEVER_SEEN = 0.0  # the `seen_at` of one who is invited, until they come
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


def added_with(connection: Connection, key: str | None) -> str | None:
    other: str | None = value_of(connection, "SELECT added_with FROM keys WHERE id = ?", key)
    return other


def hash_of(connection: Connection, code: str) -> str:
    """All codes share the database's salt, since an account is looked up by its code alone."""
    return codes.hash_of(code, value_of(connection, "SELECT salt FROM server"))


def with_code_hash(connection: Connection, code_hash: str | None) -> str | None:
    query = "SELECT identity FROM accounts WHERE code_hash = ?"
    identity: str | None = value_of(connection, query, code_hash)
    return identity


def guests_unseen_since(connection: Connection, moment: float, most: int) -> list[str]:
    """A guest in a slow game counts as seen until it ends."""
    query = """SELECT identity FROM accounts INDEXED BY guests_by_age
        WHERE is_guest AND seen_at < :moment AND NOT EXISTS (
            SELECT 1 FROM seats JOIN games ON games.id = game WHERE account = identity
            AND days_per_move > 0 AND coalesce(finished_at, :moment) >= :moment
        ) ORDER BY seen_at LIMIT :most"""
    return [each for (each,) in connection.execute(query, {"moment": moment, "most": most})]


def keys_of(connection: Connection, identity: str) -> list[KeyRow]:
    query = "SELECT id, added_at FROM keys WHERE account = ? ORDER BY added_at"
    return [KeyRow(*row) for row in connection.execute(query, (identity,))]


def total_stored(connection: Connection) -> int:
    return int(value_of(connection, "SELECT stored FROM totals"))


def new_identity(is_guest: bool) -> str:
    """For an account that is not named after its first key."""
    return f"{'guest' if is_guest else 'player'}-{secrets.token_hex(16)}"


def insert(
    connection: Connection, identity: str, name: str, is_guest: bool, seen_at: float
) -> None:
    """Nothing opens the account until it gets a key or a code."""
    connection.execute(
        """INSERT INTO accounts (identity, name, skeleton, appearance, is_guest, seen_at)
        VALUES (?, ?, ?, ?, ?, ?)""",
        (identity, name, skeleton_of(name), appearance_of(name), is_guest, seen_at),
    )


def add_key(connection: Connection, identity: str, key: str, added_with: str | None = None) -> None:
    """A guest who adds a key becomes a member, and the key replaces their code."""
    query = "INSERT INTO keys (id, account, added_at, added_with) VALUES (?, ?, ?, ?)"
    connection.execute(query, (key, identity, time.time(), added_with))
    query = "UPDATE accounts SET is_guest = 0, code_hash = NULL WHERE identity = ? AND is_guest"
    connection.execute(query, (identity,))


def set_code(connection: Connection, identity: str, code: str, browser: str | None = None) -> None:
    """Whoever had the old code may have logged a browser in, so only this `browser` stays."""
    browser_rows.delete_all(connection, identity, kept=browser)
    query = "UPDATE accounts SET code_hash = ? WHERE identity = ?"
    connection.execute(query, (hash_of(connection, code), identity))


def make_member(connection: Connection, identity: str) -> None:
    connection.execute("UPDATE accounts SET is_guest = 0 WHERE identity = ?", (identity,))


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
