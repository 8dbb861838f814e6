"""Finding a client's account, and keeping track of the visits under way."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from jambo_tui.listeners import Listeners
from jambo_tui.server import codes
from jambo_tui.server.lobby.lobby import Lobby
from jambo_tui.server.sessions.client import ClientInfo
from jambo_tui.server.sessions.visit import CLOSING_SECONDS, Visit
from jambo_tui.server.store.accounts import Account

log = logging.getLogger(__name__)


class SessionManager:
    """An account has one visit at a time, and a later one takes over from the earlier."""

    def __init__(self, lobby: Lobby) -> None:
        self.lobby = lobby
        self.visits: dict[Account, Visit] = {}
        self.activity_listeners = Listeners()  # called on any input, and when a session ends
        self._tasks: set[asyncio.Task[None]] = set()

    def run(self, session: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(session)
        self._tasks.add(task)
        task.add_done_callback(self._on_session_end)

    def account_of(self, client: ClientInfo) -> Account | None:
        accounts = self.lobby.accounts
        return accounts.guest_with(client.user) or accounts.find(client.identity)

    async def run_visit(self, visit: Visit, client: ClientInfo) -> int:
        """Returns the exit status."""
        while (code := await self._run_as(visit, client)) is not None:
            client = client._replace(user=code)  # a guest's code in the lobby is like a new login
        return visit.exit_status

    async def close(self) -> None:
        for visit in self.visits.values():
            visit.end("The server is stopping. Your games are saved, and resume when it is back.")
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=CLOSING_SECONDS)

    def _find_or_create_account(self, client: ClientInfo) -> Account:
        self.lobby.remove_expired()
        accounts = self.lobby.accounts
        if (account := self.account_of(client)) is not None:
            return account
        # A guest's folder is not kept, so there is always room for a guest.
        lacks_room = client.identity is not None and accounts.is_full
        # A code with a typo in it must not become a name for all to read.
        is_stale_code = client.identity is None and codes.is_like_guest_code(client.user)
        name = "Guest" if is_stale_code else client.user
        account = accounts.create(None if lacks_room else client.identity, name)
        if is_stale_code:
            account.notice = "No guest has that code any more, so you are a new one."
        elif lacks_room:
            account.notice = "This server has no room for another key, so you are a guest."
        return account

    async def _run_as(self, visit: Visit, client: ClientInfo) -> str | None:
        account = self._find_or_create_account(client)
        await self._register(visit, account)
        kind = "a guest" if account.guest_code else account.identity[:12]
        log.info("joined: %s (%s) from %s", account.name, kind, client.address)
        try:
            code = await visit.run_app(account)
        finally:
            self._unregister(visit, account)
        if code is None:
            visit.say_goodbye(account)
        return code

    async def _register(self, visit: Visit, account: Account) -> None:
        while (earlier := self.visits.get(account)) is not None:
            earlier.is_taken_over = True
            earlier.end("You have logged in from somewhere else, and go on there.")
            await earlier.has_left.wait()
        self.visits[account] = visit
        visit.has_left.clear()
        self.lobby.set_activity(account, "arriving")

    def _unregister(self, visit: Visit, account: Account) -> None:
        log.info(
            "left: %s%s", account.name, f". {visit.exit_message}" if visit.exit_message else ""
        )
        visit.app = None
        self.lobby.leave(account)
        if not visit.is_taken_over:
            self.lobby.accounts.record_logout(account, self.lobby.game_of(account) is not None)
        del self.visits[account]
        visit.has_left.set()

    def _on_session_end(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        self.activity_listeners.call()
        if not task.cancelled() and task.exception() is not None:
            log.error("a session failed", exc_info=task.exception())
