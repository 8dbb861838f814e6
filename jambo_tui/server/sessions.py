"""Running an app for a client, from login to logout."""

import asyncio
import logging
import time
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Protocol

from jambo_tui.listeners import Listeners
from jambo_tui.page import Refused
from jambo_tui.server.admission import BANNED, CODE_ENDED, LOGGED_OUT, Admission, ClientInfo
from jambo_tui.server.limits import duration
from jambo_tui.server.lobby.lobby import Lobby
from jambo_tui.server.notifier import Notifier, Window
from jambo_tui.server.pages.session import VisitorSession
from jambo_tui.server.store.accounts import Account
from jambo_tui.settings import Settings
from jambo_tui.text.spans import concat, keyed

log = logging.getLogger(__name__)

_IDLE_WARNING_SECONDS = 60.0
_CLOSING_SECONDS = 10.0  # for an app to close, before it is cancelled
_STILL_THERE = keyed(
    "Still there? Press a key, or you will be logged out.",
    "Still there? Tap anywhere, or your visit will end.",
)
CRASHED = keyed(
    "Sorry, something went wrong. Your games are saved: connect again to go on.",
    "Sorry, something went wrong. Your games are saved.",
)
ELSEWHERE = keyed(
    "You have logged in from somewhere else, so this connection is closed.",
    "You have opened the club somewhere else.",
)
LOST = "The connection was lost."
STOPPING = "The server is stopping. Your games are saved, and resume when it is back."
_FORGOTTEN = "There was nothing to keep, so your guest code no longer works."
_KEY_ENDED = "The key that you logged in with no longer opens this account."
_REMOVED = "This account is no longer on this server."


class ClientApp(Protocol):
    async def run_for_client(self) -> None: ...


class Client(Window, Protocol):
    """A terminal or a browser."""

    @property
    def last_input_at(self) -> float:
        """By `time.monotonic()`."""

    def create_app(self, session: VisitorSession) -> ClientApp: ...

    def say_goodbye(self, text: str, guest: Account | None = None) -> None:
        """No app runs any more. `guest` is given if they are one, and can come back."""


class Visit:
    def __init__(self, lobby: Lobby, client: Client, may_take_over: bool = True) -> None:
        self.client = client
        self.may_take_over = may_take_over  # from a visit that the account has already
        self.app: ClientApp | None = None
        self.exit_message: str | None = None
        self.is_taken_over = False
        self.is_forgotten = False  # its guest has left nothing to come back to
        self.has_changed_settings = False
        self.has_left = asyncio.Event()
        self._lobby = lobby
        self._has_crashed = False
        self._is_ending = asyncio.Event()
        self._notifier: Notifier | None = None

    @property
    def exit_status(self) -> int:
        return int(self._has_crashed)

    @property
    def is_ending(self) -> bool:
        return self._is_ending.is_set()

    def note_input(self) -> None:
        if self._notifier is not None:
            self._notifier.note_input()

    def end(self, exit_message: str) -> None:
        self.exit_message = self.exit_message or exit_message
        self._is_ending.set()

    async def run_app(self, account: Account) -> str | None:
        """Returns the hash of a code typed in the app, if that is why the app ended."""
        session = VisitorSession(self._lobby, account)
        settings = _chosen(session.settings)
        app = self.app = self.client.create_app(session)
        running = asyncio.create_task(app.run_for_client())
        closer = asyncio.create_task(self._close_when_due(session, running))
        self._notifier = Notifier(session, self.client)
        with self._notifier.running():
            await asyncio.wait([running])
        self._notifier = None
        closer.cancel()
        self.has_changed_settings = _chosen(session.settings) != settings
        await session.end()  # which an app that has crashed has not done
        if running.cancelled() or running.exception():
            log.error(
                "%s has crashed", app, exc_info=not running.cancelled() and running.exception()
            )
            self._has_crashed = True
            self.end(CRASHED)
        return None if self.exit_message else session.code_hash_given

    async def _close_when_due(self, session: VisitorSession, running: asyncio.Task[None]) -> None:
        allowed = self._lobby.limits.idle_seconds
        warning = min(_IDLE_WARNING_SECONDS, allowed / 2)
        while not self._is_ending.is_set():
            left = self.client.last_input_at + allowed - time.monotonic()
            if left <= 0:
                idle = keyed("No key was pressed", "You were away")
                self.end(concat(idle, f" for {duration(allowed)}. Your games are saved."))
            elif left <= warning:
                session.soon(partial(session.ui.warn, _STILL_THERE))
            with suppress(TimeoutError):
                async with asyncio.timeout(left - warning if left > warning else left):
                    await self._is_ending.wait()
        session.soon(session.ui.exit)
        await asyncio.sleep(_CLOSING_SECONDS)
        running.cancel()

    def say_goodbye(self, account: Account) -> None:
        text = self.exit_message or "Kwaheri! Thanks for playing."
        if self.is_forgotten:
            self.client.say_goodbye(f"{text}\n{_FORGOTTEN}")
        else:
            can_return = account.is_guest and not _why_shut_out(account, account.code_in_use)
            self.client.say_goodbye(text, account if can_return else None)


def _chosen(settings: Settings) -> Settings:
    """Without what merely looking around changes."""
    return replace(settings, tutorial_offered=False)


def _why_shut_out(account: Account, code_in_use: str | None) -> str | None:
    if account.is_banned or account.is_removed:
        return BANNED if account.is_banned else _REMOVED
    return None if code_in_use in (None, account.code_hash) else CODE_ENDED


class SessionManager:
    """An account has one visit at a time, and a later one takes over from the earlier."""

    def __init__(self, lobby: Lobby, admission: Admission) -> None:
        self.lobby = lobby
        self.admission = admission
        self.closing_listeners = Listeners()
        self.visits: dict[Account, Visit] = {}
        self.activity_listeners = Listeners()  # called on any input, and when a session ends
        self._tasks: set[asyncio.Task[None]] = set()
        self._is_closing = False
        lobby.accounts.listeners.add(self._end_visits_without_access)

    def run(self, session: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(session)
        self._tasks.add(task)
        task.add_done_callback(self._on_session_end)

    def check_access(self, account: Account, client: ClientInfo) -> None:
        """For a command that has been running for a while."""
        if self._is_closing:
            raise Refused(STOPPING)
        if reason := _why_shut_out(account, client.code_hash):
            raise Refused(reason)
        if self.admission.account_of(client) is not account:
            raise Refused(_KEY_ENDED)

    async def run_visit(self, visit: Visit, client: ClientInfo) -> int:
        """Returns the exit status."""
        try:
            while (code := await self._run_as(visit, client)) is not None:
                client = client._replace(code_hash=code)  # a typed code is a new login
        except Refused as refusal:
            visit.client.say_goodbye(str(refusal))
            return 1
        return visit.exit_status

    async def close(self) -> None:
        self._is_closing = True
        self.closing_listeners.call()
        self.lobby.alerts.games_changed()  # which wakes all who wait
        for visit in self.visits.values():
            visit.end(STOPPING)
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=_CLOSING_SECONDS)

    async def _run_as(self, visit: Visit, client: ClientInfo) -> str | None:
        account = await self._log_in(visit, client)
        kind = "a guest" if account.is_guest else account.identity[:12]
        log.info("joined: %s (%s) from %s", account.name, kind, client.address)
        try:
            code = await visit.run_app(account)
        finally:
            await self._log_out(visit, account)
        if code is None:
            visit.say_goodbye(account)
        return code

    async def _log_in(self, visit: Visit, client: ClientInfo) -> Account:
        account = await self.admission.find_or_create_account(client)
        while (earlier := self.visits.get(account)) is not None:
            if not (visit.may_take_over or earlier.is_ending):
                raise Refused(ELSEWHERE)
            earlier.is_taken_over = True
            earlier.end(ELSEWHERE)
            await earlier.has_left.wait()
            account = await self.admission.find_or_create_account(client)  # it may be gone by now
        if self._is_closing:
            raise Refused(STOPPING)
        self.visits[account] = visit
        visit.has_left.clear()
        is_by_key = self.lobby.accounts.holder_of(client.key) is account
        account.key_in_use = client.key if is_by_key else None
        # A new guest has typed no code, but is logged out all the same if it is replaced.
        account.code_in_use = client.code_hash or (None if is_by_key else account.code_hash)
        account.browser_in_use = client.browser
        if client.browser is not None:
            account.code_in_use = None  # replacing the code logs browsers out in the store
        account.network = client.network
        self.lobby.accounts.record_presence(account)
        self.lobby.channels.note_arrival(account)
        self.lobby.set_activity(account, "arriving")
        return account

    async def _log_out(self, visit: Visit, account: Account) -> None:
        log.info(
            "left: %s%s", account.name, f". {visit.exit_message}" if visit.exit_message else ""
        )
        visit.app = None
        is_cut_off = visit.exit_message in (LOST, ELSEWHERE)
        if account.is_new or not (is_cut_off and self.lobby.keep_table(account)):
            self.lobby.withdraw_offer(account)
        try:
            visit.is_forgotten = not account.is_removed and await self._is_forgettable(
                visit, account
            )
            account.is_new = False
            if account.is_removed or visit.is_forgotten:
                await self.lobby.accounts.remove(account)
            else:
                self.lobby.accounts.record_presence(account)
                idle_seconds = time.monotonic() - visit.client.last_input_at
                games = self.lobby.games.summaries(account)
                await self.lobby.channels.note_departure(account, idle_seconds, games)
        finally:
            self.lobby.leave(account)
            del self.visits[account]
            visit.has_left.set()

    async def _is_forgettable(self, visit: Visit, account: Account) -> bool:
        """A guest whose first visit leaves nothing to come back to is forgotten at once."""
        store = self.lobby.store
        if not (account.is_guest and account.is_new):
            return False
        if visit.has_changed_settings and not store.accounts.is_full:
            return False
        if account.is_banned or store.keys.is_awaiting_key(account):
            return False
        return not (await store.accounts.has_anything(account) or visit.is_taken_over)

    def _end_visits_without_access(self) -> None:
        for account, visit in self.visits.items():
            if reason := _why_shut_out(account, account.code_in_use):
                visit.end(reason)
            elif account.browser_in_use and not self.lobby.store.browsers.find(
                account.browser_in_use
            ):
                visit.end(LOGGED_OUT)

    def _on_session_end(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        self.activity_listeners.call()
        if not task.cancelled() and task.exception() is not None:
            log.error("a session failed", exc_info=task.exception())
