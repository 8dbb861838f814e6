"""The SQL for browsers that are logged in, and for the links that log one in."""

import base64
import hashlib
import secrets
import time
from sqlite3 import Connection
from typing import NamedTuple

DAY = 86_400
BROWSER_SECONDS = 365 * DAY  # since its last visit
MOST_BROWSERS = 8
INVITATION_SECONDS = 14 * DAY
LINK_PATH = "welcome"


class BrowserRow(NamedTuple):
    id: str  # the hash of its cookie
    account: str
    label: str
    seen_at: float


class LinkRow(NamedTuple):
    account: str
    is_open: bool


_SELECT = f"SELECT {', '.join(BrowserRow._fields)} FROM browsers WHERE seen_at > ?"


def id_of(secret: str) -> str:
    """These secrets have at least 100 bits, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def find(connection: Connection, browser: str | None) -> BrowserRow | None:
    rows = connection.execute(f"{_SELECT} AND id = ?", (_oldest(), browser)).fetchall()
    return BrowserRow(*rows[0]) if rows else None


def of_account(connection: Connection, identity: str) -> list[BrowserRow]:
    query = f"{_SELECT} AND account = ? ORDER BY seen_at DESC"
    return [BrowserRow(*row) for row in connection.execute(query, (_oldest(), identity))]


def add(connection: Connection, identity: str, label: str, replaced: str | None = None) -> str:
    """Returns its cookie. Past the limit, the browser that was away the longest is logged out."""
    cookie = secrets.token_urlsafe(32)
    connection.execute("DELETE FROM browsers WHERE id = ?", (replaced,))
    row = BrowserRow(id_of(cookie), identity, label, time.time())
    connection.execute("INSERT INTO browsers VALUES (?, ?, ?, ?)", row)
    _trim(connection, identity)
    return cookie


def move(connection: Connection, browser: str, identity: str) -> None:
    query = "UPDATE browsers SET account = ?, seen_at = ? WHERE id = ?"
    connection.execute(query, (identity, time.time(), browser))
    _trim(connection, identity)


def set_seen(connection: Connection, browser: str) -> None:
    connection.execute("UPDATE browsers SET seen_at = ? WHERE id = ?", (time.time(), browser))


def delete(connection: Connection, identity: str, browser: str) -> None:
    connection.execute("DELETE FROM browsers WHERE id = ? AND account = ?", (browser, identity))
    close_link(connection, identity)  # whoever had the browser may have asked for it


def delete_all(connection: Connection, identity: str, kept: str | None = None) -> None:
    connection.execute("DELETE FROM browsers WHERE account = ? AND id IS NOT ?", (identity, kept))
    close_link(connection, identity)


def issue_link(connection: Connection, identity: str, seconds: float) -> str:
    """Returns its address. It replaces the account's earlier link."""
    # Short, for a QR code in a small terminal, and with no punctuation for a chat to cut it at.
    secret = base64.b32encode(secrets.token_bytes(13)).decode()[:20].lower()
    query = "INSERT OR REPLACE INTO login_links VALUES (?, ?, ?)"
    connection.execute(query, (identity, id_of(secret), time.time() + seconds))
    return f"{LINK_PATH}/{secret}"


def find_link(connection: Connection, secret: str) -> LinkRow | None:
    query = "SELECT account, expires_at > ? FROM login_links WHERE id = ?"
    rows = connection.execute(query, (time.time(), id_of(secret))).fetchall()
    return LinkRow(*rows[0]) if rows else None


def close_link(connection: Connection, identity: str) -> None:
    connection.execute("UPDATE login_links SET expires_at = 0 WHERE account = ?", (identity,))


def _oldest() -> float:
    return time.time() - BROWSER_SECONDS


def _trim(connection: Connection, identity: str) -> None:
    query = """DELETE FROM browsers WHERE id IN (
        SELECT id FROM browsers WHERE account = ? ORDER BY seen_at DESC LIMIT -1 OFFSET ?)"""
    connection.execute(query, (identity, MOST_BROWSERS))
