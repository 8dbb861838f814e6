"""The SQL for the channels that notifications go to, and for the outbox."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import Literal, NamedTuple

from jambo_tui.server.store.database import value_of

# The most urgent first.
Kind = Literal[
    "time warning", "your move", "challenge", "result", "league", "message", "open challenge"
]


class ChannelRow(NamedTuple):
    id: int
    account: str | None  # None for the club's own
    service: str
    address: str


class OutboxRow(NamedTuple):
    id: int
    kind: Kind
    subject: str
    text: str
    address: str
    due_at: float
    attempts: int


def channels_of(connection: Connection, identity: str | None) -> list[ChannelRow]:
    query = "SELECT id, account, service, address FROM channels WHERE account IS ?"
    return [ChannelRow(*row) for row in connection.execute(query, (identity,))]


def latest_members(connection: Connection, most: int) -> list[str]:
    """Of those who have a channel, the ones who were here last."""
    query = """SELECT identity FROM accounts INDEXED BY members_by_age
        WHERE NOT is_guest AND NOT is_banned
            AND EXISTS (SELECT 1 FROM channels WHERE account = identity)
        ORDER BY seen_at DESC LIMIT ?"""
    return [identity for (identity,) in connection.execute(query, (most,))]


def set_channel(connection: Connection, identity: str, service: str, address: str | None) -> None:
    """With None, it is switched off. What was waiting for the old address is dropped."""
    query = "DELETE FROM channels WHERE account = ? AND service = ?"
    connection.execute(query, (identity, service))
    if address is not None:
        query = "INSERT INTO channels (account, service, address) VALUES (?, ?, ?)"
        connection.execute(query, (identity, service, address))
    set_offered(connection, identity)


def set_club_channels(connection: Connection, services: Sequence[str]) -> None:
    """Those that stay keep their outbox, so a corrected URL gets all that it has missed."""
    stored = {each.service: each.id for each in channels_of(connection, None)}
    gone = [(stored[each],) for each in stored if each not in services]
    connection.executemany("DELETE FROM channels WHERE id = ?", gone)
    new = [(each,) for each in services if each not in stored]
    connection.executemany("INSERT INTO channels (service) VALUES (?)", new)


def was_offered(connection: Connection, identity: str) -> bool:
    query = "SELECT 1 FROM notification_offers WHERE account = ?"
    return bool(value_of(connection, query, identity))


def set_offered(connection: Connection, identity: str) -> None:
    connection.execute("INSERT OR IGNORE INTO notification_offers VALUES (?)", (identity,))


def add(
    connection: Connection,
    channel: int,
    kind: Kind,
    subject: str,
    text: str,
    address: str,
    now: float,
) -> None:
    """It takes the place of an unsent one about the same thing, even one that is being sent."""
    update = """UPDATE outbox SET text = ?, address = ?, queued_at = ?, due_at = ?
        WHERE channel = ? AND kind = ? AND subject = ? AND subject != '' AND NOT is_sent"""
    insert = """INSERT INTO outbox (text, address, queued_at, due_at, channel, kind, subject)
        VALUES (?, ?, ?, ?, ?, ?, ?)"""
    values = text, address, now, now, channel, kind, subject
    if not connection.execute(update, values).rowcount:
        connection.execute(insert, values)


def keep_latest(connection: Connection, channel: int, most: int) -> None:
    """Open challenges give way first, so that a crowd of them pushes out nothing personal."""
    connection.execute(
        """DELETE FROM outbox WHERE id IN (SELECT id FROM outbox WHERE channel = ? AND NOT is_sent
        ORDER BY kind = 'open challenge', id DESC LIMIT -1 OFFSET ?)""",
        (channel, most),
    )


def has_sent(connection: Connection, channel: int, kind: Kind) -> bool:
    query = "SELECT 1 FROM outbox WHERE channel = ? AND kind = ? AND is_sent"
    return bool(value_of(connection, query, channel, kind))


def due_channels(connection: Connection, service: str, now: float) -> list[ChannelRow]:
    """The one that has waited longest first."""
    query = """SELECT channels.id, account, service, channels.address
        FROM outbox INDEXED BY outbox_by_time JOIN channels ON channels.id = channel
        WHERE NOT is_sent AND due_at <= ? AND service = ? ORDER BY due_at"""
    return [ChannelRow(*row) for row in dict.fromkeys(connection.execute(query, (now, service)))]


def unsent(connection: Connection, channel: int) -> list[OutboxRow]:
    query = f"""SELECT {", ".join(OutboxRow._fields)} FROM outbox
        WHERE channel = ? AND NOT is_sent ORDER BY id"""
    return [OutboxRow(*row) for row in connection.execute(query, (channel,))]


def delete(connection: Connection, rows: Sequence[OutboxRow]) -> None:
    connection.executemany("DELETE FROM outbox WHERE id = ?", [(each.id,) for each in rows])


def mark_sent(connection: Connection, rows: Sequence[OutboxRow]) -> None:
    query = "UPDATE outbox SET is_sent = 1, subject = '', text = '', address = '' WHERE id = ?"
    connection.executemany(query, [(each.id,) for each in rows])


def postpone(connection: Connection, rows: Sequence[OutboxRow], due: float, attempts: int) -> None:
    query = "UPDATE outbox SET due_at = ?, attempts = ? WHERE id = ?"
    connection.executemany(query, [(due, attempts, each.id) for each in rows])


def delete_until(connection: Connection, identity: str, moment: float) -> None:
    """A player's notifications, whether sent or not, that were queued by then."""
    query = """DELETE FROM outbox
        WHERE channel IN (SELECT id FROM channels WHERE account = ?) AND queued_at <= ?"""
    connection.execute(query, (identity, moment))
