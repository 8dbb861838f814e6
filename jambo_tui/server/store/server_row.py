"""The SQL for where the server listens, which `jambo admin` has no other way to know."""

import hashlib
from sqlite3 import Connection

from jambo_tui.server.config import Address
from jambo_tui.server.store.database import value_of


def listening(connection: Connection) -> Address | None:
    """None before the first start."""
    ((host, port),) = connection.execute("SELECT host, port FROM server").fetchall()
    return None if host is None else Address(host, port)


def web_url(connection: Connection) -> str | None:
    """None unless the latest start had a web port."""
    url: str | None = value_of(connection, "SELECT web_url FROM server")
    return url


def set_listening(connection: Connection, address: Address, web_url: str | None) -> None:
    connection.execute("UPDATE server SET host = ?, port = ?, web_url = ?", (*address, web_url))


def club_id(connection: Connection) -> str:
    """It tells two clubs on one computer apart, and is no secret."""
    return hashlib.sha256(value_of(connection, "SELECT salt FROM server")).hexdigest()[:8]
