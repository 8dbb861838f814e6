"""Finding a client's account, and keeping track of the visits under way."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any, NamedTuple

from jambo_tui.listeners import Listeners
from jambo_tui.page import Refused
from jambo_tui.server import codes
from jambo_tui.server.lobby.lobby import Lobby
from jambo_tui.server.sessions.visit import CLOSING_SECONDS, Visit
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.database import refusing_on_store_error
from jambo_tui.server.store.names import TAKEN
from jambo_tui.settings import tidy_text

log = logging.getLogger(__name__)

_STOPPING = "The server is stopping. Your games are saved, and resume when it is back."
_BANNED = "You are banned from this server."
_REMOVED = "This account is no longer on this server."


class ClientInfo(NamedTuple):
    key: str | None  # the ID of the one that signed the login; None for a guest
    user: str
    address: str
    network: str  # what limits count as one address


class SessionManager:
    """An account has one visit at a time, and a later one takes over from the earlier."""

    def __init__(self, lobby: Lobby) -> None:
        self.lobby = lobby
        self.visits: dict[Account, Visit] = {}
        self.activity_listeners = Listeners()  # called on any input, and when a session ends
        self._tasks: set[asyncio.Task[None]] = set()
        self._is_closing = False
        lobby.accounts.listeners.add(self._end_visits_without_access)

    def run(self, session: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(session)
        self._tasks.add(task)
        task.add_done_callback(self._on_session_end)

    def account_of(self, client: ClientInfo) -> Account | None:
        """It raises `Refused` for a banned player's key or code, and after too many wrong codes."""
        holder = self.lobby.accounts.holder_of(client.key)
        try:
            guest = self._guest_with_code(client)
        except Refused:
            if holder is None:
                raise
            guest = None  # a user name that only looks like a code must not lock a key out
        if any(account is not None and account.is_banned for account in (guest, holder)):
            log.warning("refused %s: banned", client.address)
            raise Refused(_BANNED)
        return guest or holder

    def check_access(self, account: Account) -> None:
        """For a command that has been running for a while."""
        if self._is_closing:
            raise Refused(_STOPPING)
        if account.is_banned or account.is_removed:
            raise Refused(_BANNED if account.is_banned else _REMOVED)

    async def run_visit(self, visit: Visit, client: ClientInfo) -> int:
        """Returns the exit status."""
        try:
            while (code := await self._run_as(visit, client)) is not None:
                client = client._replace(user=code)  # a guest's code in the lobby is a new login
        except Refused as refusal:
            visit.terminal.say(str(refusal))
            return 1
        return visit.exit_status

    async def close(self) -> None:
        self._is_closing = True
        self.lobby.alerts.games_changed()  # which wakes all who wait
        for visit in self.visits.values():
            visit.end(_STOPPING)
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=CLOSING_SECONDS)

    def _guest_with_code(self, client: ClientInfo) -> Account | None:
        if not codes.is_like_guest_code(codes.normalized(client.user)):
            return None
        self.lobby.wrong_codes.check(client.network)
        if (guest := self.lobby.accounts.guest_with(client.user)) is None:
            self.lobby.wrong_codes.spend(client.network)
        return guest

    async def _find_or_create_account(self, client: ClientInfo) -> Account:
        accounts = self.lobby.accounts
        if (account := self.account_of(client)) is not None:
            return account
        # A guest's folder is not kept, so there is always room for a guest.
        lacks_room = client.key is not None and accounts.is_full
        # A code in the wrong place, or with a typo in it, must not become a name for all to read.
        is_mistyped = codes.may_be_mistyped_code(client.user)
        is_code = is_mistyped or codes.is_like_guest_code(client.user)
        is_stale_code = client.key is None and is_code
        name = "Guest" if is_stale_code or is_mistyped else client.user
        with refusing_on_store_error("No account was made for you"):
            account = await accounts.create(None if lacks_room else client.key, name)
        if is_stale_code:
            account.notice = "No guest has that code, so you are a new guest."
        elif lacks_room:
            account.notice = "This server has no room for another key, so you are a guest."
        if (refusal := accounts.why_not_name(account, tidy_text(name))) not in (None, TAKEN):
            account.add_notice(f"{refusal} Your name is {account.name} until you change it.")
        return account

    async def _run_as(self, visit: Visit, client: ClientInfo) -> str | None:
        account = await self._log_in(visit, client)
        kind = "a guest" if account.guest_code else account.identity[:12]
        log.info("joined: %s (%s) from %s", account.name, kind, client.address)
        try:
            code = await visit.run_app(account)
        finally:
            await self._log_out(visit, account)
        if code is None:
            visit.say_goodbye(account)
        return code

    async def _log_in(self, visit: Visit, client: ClientInfo) -> Account:
        account = await self._find_or_create_account(client)
        while (earlier := self.visits.get(account)) is not None:
            earlier.is_taken_over = True
            earlier.end("You have logged in from somewhere else, so this connection is closed.")
            await earlier.has_left.wait()
            account = await self._find_or_create_account(client)  # it may be gone by now
        if self._is_closing:
            raise Refused(_STOPPING)
        self.visits[account] = visit
        visit.has_left.clear()
        account.key_in_use, account.network = client.key, client.network
        self.lobby.accounts.record_presence(account)
        self.lobby.set_activity(account, "arriving")
        return account

    async def _log_out(self, visit: Visit, account: Account) -> None:
        log.info(
            "left: %s%s", account.name, f". {visit.exit_message}" if visit.exit_message else ""
        )
        visit.app = None
        self.lobby.withdraw_offer(account)
        try:
            if account.is_removed or await self._is_forgettable(visit, account):
                await self.lobby.accounts.remove(account)
            else:
                self.lobby.accounts.record_presence(account)
        finally:
            self.lobby.leave(account)
            del self.visits[account]
            visit.has_left.set()

    async def _is_forgettable(self, visit: Visit, account: Account) -> bool:
        """A guest who has nothing to come back to is forgotten at once."""
        store = self.lobby.store
        if account.guest_code is None or account.is_banned or store.keys.is_awaiting_key(account):
            return False
        return not (await store.accounts.has_progress(account) or visit.is_taken_over)

    def _end_visits_without_access(self) -> None:
        for account, visit in self.visits.items():
            if account.is_banned or account.is_removed:
                visit.end(_BANNED if account.is_banned else _REMOVED)

    def _on_session_end(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        self.activity_listeners.call()
        if not task.cancelled() and task.exception() is not None:
            log.error("a session failed", exc_info=task.exception())
