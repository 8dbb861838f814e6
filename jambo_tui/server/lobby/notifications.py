"""Queuing notifications. Call these inside the transaction that stores the event."""

import time
from sqlite3 import Connection
from typing import Literal

# The most urgent first.
Kind = Literal["time warning", "your move", "challenge", "result", "message"]

MOST_FOR_A_PLAYER, MOST_FOR_THE_CLUB = 50, 1000  # unsent, on each channel; the oldest give way


def queue(
    connection: Connection,
    identity: str,
    kind: Kind,
    text: str,
    subject: str = "",
    delay: float = 0.0,
) -> None:
    """Notify a player, if they are away. `text` is a sentence that a watcher could know.

    Each kind is sent once until they return, except that every time warning is. `subject` is the
    game's code, or the identity of whoever challenges or writes. With one, the notification is
    dropped if its cause has gone before it is sent.
    """
    query = """SELECT id FROM channels WHERE account = ? AND NOT EXISTS (SELECT 1 FROM outbox
        WHERE channel = channels.id AND is_sent AND kind = ? AND kind != 'time warning')"""
    for (channel,) in connection.execute(query, (identity, kind)).fetchall():
        if subject:
            query = "DELETE FROM outbox WHERE channel = ? AND kind = ? AND subject = ?"
            connection.execute(query, (channel, kind, subject))
        _insert(connection, channel, kind, subject, text, delay, MOST_FOR_A_PLAYER)


def announce(connection: Connection, text: str) -> None:
    """Tell the club's own channels, if there are any. `text` is public, and never markup."""
    for (channel,) in connection.execute(
        "SELECT id FROM channels WHERE account IS NULL"
    ).fetchall():
        _insert(connection, channel, "result", "", text, 0.0, MOST_FOR_THE_CLUB)


def _insert(
    connection: Connection,
    channel: int,
    kind: Kind,
    subject: str,
    text: str,
    delay: float,
    most: int,
) -> None:
    now = time.time()
    connection.execute(
        """INSERT INTO outbox (channel, kind, subject, text, queued_at, due_at)
        VALUES (?, ?, ?, ?, ?, ?)""",
        (channel, kind, subject, text, now, now + delay),
    )
    connection.execute(
        """DELETE FROM outbox WHERE id IN (SELECT id FROM outbox
        WHERE channel = ? AND NOT is_sent ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        (channel, most),
    )
