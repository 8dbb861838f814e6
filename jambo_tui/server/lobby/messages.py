"""Short messages between two people who play each other. Nobody else reads them."""

import itertools
import time
from collections.abc import Callable
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from rich.cells import cell_len

from jambo_tui.listeners import Listeners
from jambo_tui.page import Refused
from jambo_tui.server.lobby import notifications
from jambo_tui.server.lobby.alerts import Alerts
from jambo_tui.server.lobby.clock import DAY
from jambo_tui.server.lobby.restrictions import Restrictions, is_blocked_either_way
from jambo_tui.server.rate_limit import RateLimit
from jambo_tui.server.store import game_rows, slow_rows
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.database import StoreError, refusing_on_store_error, value_of
from jambo_tui.server.store.store import Store
from jambo_tui.settings import tidy_text

MESSAGE_LENGTH = 140
_KEPT = 30  # from one player to another
_KEPT_DAYS, _DAYS_AFTER_A_GAME = 30, 7
_MOST_ACCENTS = 3  # on one letter; a pile of them spills over other lines


class MessageRow(NamedTuple):
    id: int
    sender: str
    text: str
    sent_at: float


class Unread(NamedTuple):
    sender: Account
    latest: str


class Messages:
    def __init__(self, store: Store, restrictions: Restrictions, alerts: Alerts) -> None:
        self.listeners = Listeners()  # called when one is left unread, and not for the others
        self.changes = 0  # while it stays the same, nobody has anything new to read
        self._database = store.database
        self._reader = store.database.reader
        self._accounts = store.accounts
        self._restrictions = restrictions
        self._alerts = alerts
        self._rate = RateLimit("messages", at_once=5, seconds_apart=6)
        self._following: dict[Callable[[], object], tuple[Account, Account]] = {}
        self._being_marked: set[int] = set()  # as read
        restrictions.listeners.add(self._count_change)  # lifting one may uncover messages

    def between(self, reader: Account, other: Account) -> list[MessageRow]:
        """Their messages, oldest first, without the other's if they are muted or blocked."""
        own = self._sent(reader, other)
        if not self._hears(reader, other):
            return own
        return sorted(own + self._sent(other, reader))

    def unread(self, reader: Account) -> list[Unread]:
        """The latest unread message from each sender."""
        latest = {each.sender: each.text for each in self._unread_rows(reader)}
        senders = filter(None, map(self._accounts.find, latest))
        return [Unread(sender, latest[sender.identity]) for sender in senders]

    def take_unread(self, reader: Account, other: Account) -> list[MessageRow]:
        new = [each for each in self._unread_rows(reader) if each.sender == other.identity]
        if new:
            self._being_marked.update(each.id for each in new)
            self._database.spawn(self._mark_read(reader, other, [each.id for each in new]))
        return new

    def follow(
        self, reader: Account, other: Account, listener: Callable[[], object]
    ) -> Callable[[], object]:
        """Call `listener` for the other's messages, instead of an alert. Returns its remover."""
        self._following[listener] = reader, other
        return lambda: self._following.pop(listener, None)

    def why_not_write(self, sender: Account, recipient: Account) -> str | None:
        if recipient.is_removed or recipient.is_banned:
            return f"{recipient.name} is no longer on this server."
        identities = sender.identity, recipient.identity
        if is_blocked_either_way(self._reader, *identities):
            return "No message can be sent: one of you has blocked the other."
        if game_rows.are_playing(self._reader, *identities):
            return None
        last_met = game_rows.last_met(self._reader, *identities) or 0
        if last_met < self._days_ago(_DAYS_AFTER_A_GAME):
            return f"You can write to an opponent until {_DAYS_AFTER_A_GAME} days after your game."
        return None

    async def send(self, sender: Account, recipient: Account, typed: str) -> None:
        """Store and deliver a message, or raise `Refused`."""
        text = _as_message(typed)
        if refusal := self.why_not_write(sender, recipient):
            raise Refused(refusal)
        self._rate.spend(sender.identity)
        await self._database.spawn(self._deliver(sender, recipient, text))

    async def remove_expired(self) -> None:
        oldest = self._days_ago(_KEPT_DAYS)
        if value_of(self._reader, "SELECT 1 FROM messages WHERE sent_at < ? LIMIT 1", oldest):
            with suppress(StoreError):
                await self._database.execute("DELETE FROM messages WHERE sent_at < ?", oldest)

    def _count_change(self) -> None:
        self.changes += 1

    def _days_ago(self, days: int) -> float:
        return slow_rows.allowing_for_downtime(self._reader, time.time() - days * DAY)

    def _hears(self, reader: Account, other: Account) -> bool:
        has = self._restrictions.has
        return not (has(reader, other, "mute") or has(reader, other, "block"))

    def _sent(self, sender: Account, recipient: Account) -> list[MessageRow]:
        return self._select("sender = ? AND recipient = ?", sender.identity, recipient.identity)

    def _select(self, condition: str, *identities: str) -> list[MessageRow]:
        query = f"SELECT id, sender, text, sent_at FROM messages WHERE {condition} ORDER BY id"
        return [MessageRow(*row) for row in self._reader.execute(query, identities)]

    def _unread_rows(self, reader: Account) -> list[MessageRow]:
        rows = self._select(
            """recipient = ? AND is_read = 0 AND NOT EXISTS
            (SELECT 1 FROM restrictions WHERE account = recipient AND other = sender)""",
            reader.identity,
        )
        return [each for each in rows if each.id not in self._being_marked]

    async def _mark_read(self, reader: Account, other: Account, messages: list[int]) -> None:
        query = "UPDATE messages SET is_read = 1 WHERE sender = ? AND recipient = ? AND id <= ?"
        with suppress(StoreError):  # then they count as read until a restart
            await self._database.execute(query, other.identity, reader.identity, messages[-1])
            self._being_marked.difference_update(messages)

    async def _deliver(self, sender: Account, recipient: Account, text: str) -> None:
        address = f"messages/{sender.name}"

        def store(connection: Connection) -> None:
            _insert(connection, sender.identity, recipient.identity, text)
            news = notifications.message_text(sender.name)
            notifications.queue(
                connection, recipient.identity, "message", news, sender.identity, address
            )

        with refusing_on_store_error("Your message was not sent"):
            await self._database.write(store)
        self._count_change()
        if not self._hears(recipient, sender):
            return
        following = [each for each, pair in self._following.items() if pair == (recipient, sender)]
        for listener in following:
            listener()
        if not following:
            self._alerts.send(recipient, f"{sender.name} says: {text}", address)
            self.listeners.call()


def _insert(connection: Connection, sender: str, recipient: str, text: str) -> None:
    query = "INSERT INTO messages (sender, recipient, text, sent_at) VALUES (?, ?, ?, ?)"
    connection.execute(query, (sender, recipient, text, time.time()))
    connection.execute(
        """DELETE FROM messages WHERE id IN (SELECT id FROM messages
        WHERE sender = ? AND recipient = ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        (sender, recipient, _KEPT),
    )


def _as_message(typed: str) -> str:
    """One line, with `?` for each control, escape or change of writing direction."""
    if len(text := tidy_text(typed)) > MESSAGE_LENGTH:
        raise Refused(f"A message has at most {MESSAGE_LENGTH} characters.")
    runs = itertools.groupby(text, key=lambda char: cell_len(char) > 0)
    text = "".join("".join(run)[: None if is_seen else _MOST_ACCENTS] for is_seen, run in runs)
    if not cell_len(text):
        raise Refused("That message is empty.")
    return text
