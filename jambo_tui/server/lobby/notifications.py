"""Queuing notifications. Call these inside the transaction that stores the event."""

import time
from sqlite3 import Connection

from jambo_tui.server.lobby.restrictions import blocked_either_way
from jambo_tui.server.store import notification_rows as rows
from jambo_tui.server.store.notification_rows import Kind

MOST_FOR_A_PLAYER, MOST_FOR_THE_CLUB = 50, 1000  # unsent, on each channel; the oldest give way
MOST_TOLD_OF_OPEN_CHALLENGE = 100


def queue(
    connection: Connection,
    identity: str,
    kind: Kind,
    text: str,
    subject: str = "",
    address: str = "",
) -> None:
    """Notify a player, if they are away. `text` is a sentence that a watcher could know.

    Each kind is sent once until they return, except that every time warning is. `subject` is the
    game's code, an open challenge's id, or the identity of whoever challenges or writes. With one,
    the notification is dropped if its cause has gone before it is sent. Its link opens `address`.
    """
    now = time.time()
    for channel in rows.channels_of(connection, identity):
        if not rows.has_sent(connection, channel.id, kind):
            rows.add(connection, channel.id, kind, subject, text, address, now)
            rows.keep_latest(connection, channel.id, MOST_FOR_A_PLAYER)


def queue_your_move(connection: Connection, identity: str, opponent: str, code: str) -> None:
    text = f"Your move against {opponent}."
    queue(connection, identity, "your move", text, code, f"games/{code}")


def queue_open_challenge(connection: Connection, challenge: int, maker: str, name: str) -> None:
    left_out = {maker, *blocked_either_way(connection, maker)}
    text, address = open_challenge_text(name), f"challenges/{challenge}"
    for identity in rows.latest_members(connection, MOST_TOLD_OF_OPEN_CHALLENGE):
        if identity not in left_out:
            queue(connection, identity, "open challenge", text, str(challenge), address)


def open_challenge_text(challenger: str) -> str:
    return f"{challenger} challenges anyone to a game."


def challenge_text(challenger: str) -> str:
    return f"{challenger} challenges you."


def message_text(sender: str) -> str:
    """Never its words, which are for the two alone."""
    return f"{sender} has written to you."


def announce(connection: Connection, text: str, address: str = "") -> None:
    """Tell the club's own channels, if there are any. `text` is public, and never markup."""
    now = time.time()
    for channel in rows.channels_of(connection, None):
        rows.add(connection, channel.id, "result", "", text, address, now)
        rows.keep_latest(connection, channel.id, MOST_FOR_THE_CLUB)
