"""The SQL for messages between two players."""

from sqlite3 import Connection
from typing import NamedTuple


class MessageRow(NamedTuple):
    id: int
    sender: str
    text: str
    sent_at: float


def insert(
    connection: Connection, sender: str, recipient: str, text: str, sent_at: float, kept: int
) -> None:
    """Only the latest `kept` from this sender to this recipient stay."""
    query = "INSERT INTO messages (sender, recipient, text, sent_at) VALUES (?, ?, ?, ?)"
    connection.execute(query, (sender, recipient, text, sent_at))
    connection.execute(
        """DELETE FROM messages WHERE id IN (SELECT id FROM messages
        WHERE sender = ? AND recipient = ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        (sender, recipient, kept),
    )


def sent(connection: Connection, sender: str, recipient: str) -> list[MessageRow]:
    query = """SELECT id, sender, text, sent_at FROM messages
        WHERE sender = ? AND recipient = ? ORDER BY id"""
    return [MessageRow(*row) for row in connection.execute(query, (sender, recipient))]


def unread(connection: Connection, recipient: str) -> list[MessageRow]:
    """Oldest first, and none from a player whom they have muted or blocked."""
    query = """SELECT id, sender, text, sent_at FROM messages WHERE recipient = ? AND is_read = 0
        AND NOT EXISTS (SELECT 1 FROM restrictions WHERE account = recipient AND other = sender)
        ORDER BY id"""
    return [MessageRow(*row) for row in connection.execute(query, (recipient,))]


def mark_read(connection: Connection, sender: str, recipient: str, up_to: int) -> None:
    query = "UPDATE messages SET is_read = 1 WHERE sender = ? AND recipient = ? AND id <= ?"
    connection.execute(query, (sender, recipient, up_to))


def any_before(connection: Connection, moment: float) -> bool:
    query = "SELECT 1 FROM messages WHERE sent_at < ? LIMIT 1"
    return bool(connection.execute(query, (moment,)).fetchall())


def delete_before(connection: Connection, moment: float) -> None:
    connection.execute("DELETE FROM messages WHERE sent_at < ?", (moment,))


def are_playing(connection: Connection, one: str, other: str) -> bool:
    """Whether the two have an unfinished game."""
    query = """SELECT 1 FROM seats WHERE account IN (:one, :other) AND game IN (
            SELECT id FROM games INDEXED BY live_games
                WHERE finished_at IS NULL AND days_per_move = 0
            UNION ALL SELECT game FROM slow_seats WHERE account = :one
        ) GROUP BY game HAVING count(*) = 2"""
    return bool(connection.execute(query, {"one": one, "other": other}).fetchall())
