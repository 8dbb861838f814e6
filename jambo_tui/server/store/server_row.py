"""The SQL for where the server listens, which `jambo admin` has no other way to know."""

from sqlite3 import Connection

from jambo_tui.server.config import Address


def listening(connection: Connection) -> Address | None:
    """None before the first start."""
    ((host, port),) = connection.execute("SELECT host, port FROM server").fetchall()
    return None if host is None else Address(host, port)


def set_listening(connection: Connection, address: Address) -> None:
    connection.execute("UPDATE server SET host = ?, port = ?", address)
