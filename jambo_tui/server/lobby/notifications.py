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
    delay: float = 0.0,
) -> None:
    """Notify a player, if they are away. `text` is a sentence that a watcher could know.

    Each kind is sent once until they return, except that every time warning is. `subject` is the
    game's code, an open challenge's id, or the identity of whoever challenges or writes. With one,
    all but a result are dropped if their cause has gone before they are sent.
    """
    now = time.time()
    for channel in rows.channels_of(connection, identity):
        if not rows.has_sent(connection, channel.id, kind):
            rows.add(connection, channel.id, kind, subject, text, now, now + delay)
            rows.keep_latest(connection, channel.id, MOST_FOR_A_PLAYER)


def queue_your_move(connection: Connection, identity: str, opponent: str, code: str) -> None:
    queue(connection, identity, "your move", f"Your move against {opponent}.", code)


def queue_open_challenge(connection: Connection, challenge: int, maker: str, name: str) -> None:
    left_out = {maker, *blocked_either_way(connection, maker)}
    for identity in rows.latest_members(connection, MOST_TOLD_OF_OPEN_CHALLENGE):
        if identity not in left_out:
            queue(connection, identity, "open challenge", open_challenge_text(name), str(challenge))


def open_challenge_text(challenger: str) -> str:
    return f"{challenger} challenges anyone to a game."


def challenge_text(challenger: str) -> str:
    return f"{challenger} challenges you."


def message_text(sender: str) -> str:
    """Never its words, which are for the two alone."""
    return f"{sender} has written to you."


def announce(connection: Connection, text: str, game_code: str = "") -> None:
    """Tell the club's own channels, if there are any. `text` is public, and never markup."""
    now = time.time()
    for channel in rows.channels_of(connection, None):
        rows.add(connection, channel.id, "result", game_code, text, now, now)
        rows.keep_latest(connection, channel.id, MOST_FOR_THE_CLUB)
