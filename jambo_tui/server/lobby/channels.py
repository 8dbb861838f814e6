"""The channels that a player has switched on: an ntfy topic, and a confirmed email address."""

import asyncio
import hmac
import re
import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass, field
from sqlite3 import Connection

from jambo_tui.listeners import Listeners
from jambo_tui.page import Refused
from jambo_tui.server.config import ClubConfig, is_email_address
from jambo_tui.server.limits import duration
from jambo_tui.server.lobby.clock import DAY
from jambo_tui.server.lobby.notifications import queue_your_move
from jambo_tui.server.lobby.online_game import GameSummary
from jambo_tui.server.rate_limit import RateLimit
from jambo_tui.server.services import EMAIL, NTFY, new_topic, services_of
from jambo_tui.server.store import notification_rows as rows
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.database import Database, StoreError, refusing_on_store_error

CODE_SECONDS = 30 * 60
_CODE_DIGITS, _CODE_TRIES = 6, 5


@dataclass
class Confirmation:
    """An email address that waits for its code. It is only in memory."""

    address: str
    code: str = field(repr=False)
    expires_at: float
    tries_left: int = _CODE_TRIES


class Channels:
    """A change is stored before its method returns, or else is `Refused`."""

    def __init__(self, database: Database, config: ClubConfig) -> None:
        self.listeners = Listeners()  # called when a code or a test has been sent, or has failed
        self.services = services_of(config)
        self._database = database
        self._config = config
        self._confirmations: dict[str, Confirmation] = {}  # by identity
        self._failures: dict[tuple[str, str], str] = {}  # by identity and service
        self._sending: set[asyncio.Task[None]] = set()
        self._tests = RateLimit("tests", at_once=5, seconds_apart=600)
        # New accounts cost nothing, so a limit for each alone would protect nobody.
        self._codes_by_player = RateLimit("codes", at_once=3, seconds_apart=3600)
        self._codes_by_network = RateLimit("codes from here", at_once=10, seconds_apart=3600)
        self._codes_by_mailbox = RateLimit("codes for that address", at_once=3, seconds_apart=DAY)
        self._codes_in_all = RateLimit("codes on this server", at_once=30, seconds_apart=600)

    @property
    def offered(self) -> list[str]:
        """The services that players can switch on."""
        return [each for each in (NTFY, EMAIL) if each in self.services]

    def addresses_of(self, account: Account) -> dict[str, str]:
        """By service, for those that are on."""
        channels = rows.channels_of(self._database.reader, account.identity)
        return {each.service: each.address for each in channels if each.service in self.services}

    def failure_of(self, account: Account, service: str) -> str | None:
        """Why their latest code or test could not be sent."""
        return self._failures.get((account.identity, service))

    def is_offer_due(self, account: Account) -> bool:
        return bool(self.offered) and not rows.was_offered(self._database.reader, account.identity)

    def record_offer(self, account: Account) -> None:
        self._database.write_behind(rows.set_offered, account.identity)

    async def switch_on_ntfy(self, account: Account) -> None:
        await self._set(account, NTFY, new_topic())

    async def switch_off(self, account: Account, service: str) -> None:
        await self._set(account, service, None)

    def send_test(self, account: Account, services: Sequence[str]) -> None:
        self._tests.spend(account.identity)
        text = "Notifications work. You will hear from us while you are away."
        for service, address in self.addresses_of(account).items():
            if service in services:
                self._send_soon(account, service, address, "test", text)

    def confirmation_of(self, account: Account) -> Confirmation | None:
        now = time.time()
        self._confirmations = {
            identity: each
            for identity, each in self._confirmations.items()
            if each.expires_at > now and each.tries_left
        }
        return self._confirmations.get(account.identity)

    def send_code(self, account: Account, typed: str) -> None:
        """The email has no word from the player in it, since it may go to a stranger."""
        if not is_email_address(address := typed.strip()):
            raise Refused("Give one address like ada@example.org, with no accents or quotes.")
        limits = {
            self._codes_by_player: account.identity,
            self._codes_by_network: account.network,
            self._codes_by_mailbox: _mailbox_of(address),
            self._codes_in_all: "",
        }
        for limit, who in limits.items():
            limit.check(who)
        for limit, who in limits.items():
            limit.spend(who)
        code = f"{secrets.randbelow(10**_CODE_DIGITS):0{_CODE_DIGITS}}"
        expires_at = time.time() + CODE_SECONDS
        self._confirmations[account.identity] = Confirmation(address, code, expires_at)
        text = (
            f"Your code is {code}. Type it into Jambo within {duration(CODE_SECONDS)}, and you "
            "will get an email when it is your move.\n\n"
            "If you did not ask for this, ignore it. Without the code, no notifications are sent."
        )
        self._send_soon(account, EMAIL, address, "your code", text)

    async def confirm(self, account: Account, typed: str) -> None:
        if (confirmation := self.confirmation_of(account)) is None:
            raise Refused("That code is no longer valid. Enter your address again for a new one.")
        if len(digits := re.sub("[^0-9]", "", typed)) != _CODE_DIGITS:
            raise Refused(f"The code has {_CODE_DIGITS} digits.")
        if not hmac.compare_digest(digits, confirmation.code):
            confirmation.tries_left -= 1
            advice = "" if confirmation.tries_left else " Enter your address again for a new one."
            raise Refused(f"That is not the code.{advice}")
        await self._set(account, EMAIL, confirmation.address)

    def note_arrival(self, account: Account) -> None:
        """The greeting tells them all that was waiting, and each kind may be sent again."""
        if rows.channels_of(self._database.reader, account.identity):
            self._database.write_behind(rows.delete_until, account.identity, time.time())

    async def note_departure(
        self, account: Account, idle_seconds: float, games: Sequence[GameSummary]
    ) -> None:
        """What came after their last key may have rung in an empty room, so it is still sent."""

        def update(connection: Connection) -> None:
            rows.delete_until(connection, account.identity, last_key_at)
            for game in games:
                if game.state == "paused":  # it may be their move when that ends
                    queue_your_move(connection, account.identity, game.opponent, game.code)

        last_key_at = time.time() - idle_seconds
        for service in self.services:
            self._failures.pop((account.identity, service), None)
        if rows.channels_of(self._database.reader, account.identity):
            with suppress(StoreError):
                await self._database.write(update)

    async def close(self) -> None:
        for task in self._sending:
            task.cancel()
        await asyncio.gather(*self._sending, return_exceptions=True)
        await asyncio.gather(*(each.stop() for each in self.services.values()))

    async def _set(self, account: Account, service: str, address: str | None) -> None:
        with refusing_on_store_error("Nothing was changed"):
            await self._database.write(rows.set_channel, account.identity, service, address)
        self._failures.pop((account.identity, service), None)
        if service == EMAIL:
            self._confirmations.pop(account.identity, None)

    def _send_soon(self, account: Account, name: str, address: str, topic: str, text: str) -> None:
        """Past the outbox, since they are waiting for it now, and can ask again."""

        async def send() -> None:
            service = self.services[name]
            problem = await service.send(address, f"{self._config.name}: {topic}", text)
            service.report(problem)
            if problem is not None:
                self._failures[account.identity, name] = problem
            self.listeners.call()

        self._failures.pop((account.identity, name), None)
        task = asyncio.create_task(send(), context=Context())  # the usual one holds their app
        self._sending.add(task)
        task.add_done_callback(self._sending.discard, context=Context())


def _mailbox_of(address: str) -> str:
    """The same for the spellings that many providers deliver to one person."""
    name, _, domain = address.casefold().partition("@")
    return f"{name.partition('+')[0].replace('.', '')}@{domain}"
