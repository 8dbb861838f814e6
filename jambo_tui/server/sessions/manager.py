"""Finding a client's account, and keeping track of the visits under way."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from jambo_tui.server import codes
from jambo_tui.server.lobby.lobby import Lobby
from jambo_tui.server.sessions.visit import CLOSING_SECONDS, Visit
from jambo_tui.server.ssh.auth import ClientInfo
from jambo_tui.server.store.accounts import Account
from jambo_tui.ui.textual_patches.gc_policy import GcScheduler

log = logging.getLogger(__name__)


class SessionManager:
    """An account has one visit at a time, and a later one takes over from the earlier."""

    def __init__(self, lobby: Lobby) -> None:
        self.lobby = lobby
        self.visits: dict[Account, Visit] = {}
        self.gc_scheduler = GcScheduler(self.visits)
        self._tasks: set[asyncio.Task[None]] = set()

    def run(self, session: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(session)
        self._tasks.add(task)
        task.add_done_callback(self._note_end)

    def account_of(self, client: ClientInfo) -> Account | None:
        accounts = self.lobby.accounts
        return accounts.guest_with(client.user) or accounts.find(client.identity)

    def find_or_create_account(self, client: ClientInfo) -> Account:
        self.lobby.remove_expired()
        accounts = self.lobby.accounts
        if (account := self.account_of(client)) is not None:
            return account
        # A guest's folder is not kept, so there is always room for a guest.
        is_kept_out = client.identity is not None and accounts.is_full
        # A code with a slip in it must not become a name for all to read.
        is_stale_code = client.identity is None and codes.is_like_guest_code(client.user)
        name = "Guest" if is_stale_code else client.user
        account = accounts.create(None if is_kept_out else client.identity, name)
        if is_stale_code:
            account.notice = "No guest has that code any more, so you are a new one."
        elif is_kept_out:
            account.notice = "This server has no room for another key, so you are a guest."
        return account

    async def close(self) -> None:
        for visit in self.visits.values():
            visit.end("The server is stopping. Your games are saved, and resume when it is back.")
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=CLOSING_SECONDS)

    def _note_end(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        self.gc_scheduler.note_activity()
        if not task.cancelled() and task.exception() is not None:
            log.error("a session failed", exc_info=task.exception())
