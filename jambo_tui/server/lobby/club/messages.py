"""Short messages between two people who play each other. Nobody else reads them."""

import itertools
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from rich.cells import cell_len

from jambo_tui.listeners import Listeners
from jambo_tui.page import Refused
from jambo_tui.server.lobby.alerts import Alerts
from jambo_tui.server.lobby.clock import DAY
from jambo_tui.server.lobby.club.rate_limit import RateLimit
from jambo_tui.server.lobby.club.restrictions import Restrictions
from jambo_tui.server.refusal import refusing_on
from jambo_tui.server.store import slow_rows
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.club import message_rows, result_rows
from jambo_tui.server.store.club.message_rows import MessageRow
from jambo_tui.server.store.database import StoreError
from jambo_tui.server.store.store import Store
from jambo_tui.settings import tidy_text

MESSAGE_LENGTH = 140
_KEPT = 30  # from one player to another
_KEPT_DAYS, _DAYS_AFTER_A_GAME = 30, 7
_MOST_ACCENTS = 3  # on one letter; a pile of them spills over other lines


class Unread(NamedTuple):
    sender: Account
    latest: str


class Messages:
    def __init__(self, store: Store, restrictions: Restrictions, alerts: Alerts) -> None:
        self.listeners = Listeners()  # called when one is left unread, and not for the others
        self._database = store.database
        self._reader = store.database.reader
        self._accounts = store.accounts
        self._restrictions = restrictions
        self._alerts = alerts
        self._rate = RateLimit("messages", at_once=5, seconds_apart=6)
        self._following: dict[Callable[[], object], tuple[Account, Account]] = {}
        self._being_marked: set[int] = set()  # as read

    def between(self, reader: Account, other: Account) -> list[MessageRow]:
        """Oldest first, without the other's if they are muted or blocked."""
        own = message_rows.sent(self._reader, reader.identity, other.identity)
        if not self._hears(reader, other):
            return own
        return sorted(own + message_rows.sent(self._reader, other.identity, reader.identity))

    def unread(self, reader: Account) -> list[Unread]:
        """One for each player who has written."""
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
        """Hear of the other's messages, in place of an alert. Returns what ends that."""
        self._following[listener] = reader, other
        return lambda: self._following.pop(listener, None)

    def why_not_write(self, sender: Account, recipient: Account) -> str | None:
        if recipient.is_removed or recipient.is_banned:
            return f"{recipient.name} is no longer on this server."
        if self._restrictions.is_blocked_either_way(sender, recipient):
            return "No message can be sent: one of you has blocked the other."
        identities = sender.identity, recipient.identity
        if message_rows.are_playing(self._reader, *identities):
            return None
        last_met = result_rows.last_met(self._reader, *identities) or 0
        if last_met < self._days_ago(_DAYS_AFTER_A_GAME):
            return f"You can write to an opponent until {_DAYS_AFTER_A_GAME} days after your game."
        return None

    async def send(self, sender: Account, recipient: Account, typed: str) -> None:
        """It is stored by the time this returns, or else raises `Refused`."""
        text = _as_message(typed)
        if refusal := self.why_not_write(sender, recipient):
            raise Refused(refusal)
        self._rate.spend(sender.identity)
        await self._database.spawn(self._deliver(sender, recipient, text))

    async def remove_expired(self) -> None:
        oldest = self._days_ago(_KEPT_DAYS)
        if message_rows.any_before(self._reader, oldest):
            with suppress(StoreError):
                await self._database.write(message_rows.delete_before, oldest)

    def _days_ago(self, days: int) -> float:
        return slow_rows.allowing_for_downtime(self._reader, time.time() - days * DAY)

    def _hears(self, reader: Account, other: Account) -> bool:
        has = self._restrictions.has
        return not (has(reader, other, "mute") or has(reader, other, "block"))

    def _unread_rows(self, reader: Account) -> list[MessageRow]:
        rows = message_rows.unread(self._reader, reader.identity)
        return [each for each in rows if each.id not in self._being_marked]

    async def _mark_read(self, reader: Account, other: Account, messages: list[int]) -> None:
        identities = other.identity, reader.identity
        with suppress(StoreError):  # then they count as read until a restart
            await self._database.write(message_rows.mark_read, *identities, messages[-1])
            self._being_marked.difference_update(messages)

    async def _deliver(self, sender: Account, recipient: Account, text: str) -> None:
        identities = sender.identity, recipient.identity
        with refusing_on(StoreError, "Your message was not sent"):
            await self._database.write(message_rows.insert, *identities, text, time.time(), _KEPT)
        if not self._hears(recipient, sender):
            return
        following = [each for each, pair in self._following.items() if pair == (recipient, sender)]
        for listener in following:
            listener()
        if not following:
            self._alerts.send(recipient, f"{sender.name} says: {text}")
            self.listeners.call()


def _as_message(typed: str) -> str:
    """One line, with `?` for each control, escape or change of writing direction."""
    if len(text := tidy_text(typed)) > MESSAGE_LENGTH:
        raise Refused(f"A message has at most {MESSAGE_LENGTH} characters.")
    runs = itertools.groupby(text, key=lambda char: cell_len(char) > 0)
    text = "".join("".join(run)[: None if is_seen else _MOST_ACCENTS] for is_seen, run in runs)
    if not cell_len(text):
        raise Refused("That message is empty.")
    return text
