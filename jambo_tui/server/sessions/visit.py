"""One interactive session: it runs a visitor's app until they leave or are logged out."""

import asyncio
import contextlib
import logging
import time
from typing import TYPE_CHECKING

from jambo_tui.server.limits import duration
from jambo_tui.server.screens.app import VisitorApp
from jambo_tui.server.ssh.auth import ClientInfo
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.terminal.terminal import Terminal

if TYPE_CHECKING:
    from jambo_tui.server.sessions.manager import SessionManager

log = logging.getLogger(__name__)

_IDLE_WARNING_SECONDS = 60.0
CLOSING_SECONDS = 10.0  # for an app to close, before it is cancelled
_CRASHED = "Sorry, something went wrong. Your games are saved: connect again to go on."


class Visit:
    def __init__(self, sessions: "SessionManager", client: ClientInfo, terminal: Terminal) -> None:
        self.terminal = terminal
        self.app: VisitorApp | None = None
        self._sessions = sessions
        self._lobby = sessions.lobby
        self._client = client
        self._exit_message: str | None = None
        self._is_ending = asyncio.Event()
        self._has_left = asyncio.Event()
        self._is_taken_over = False

    def end(self, exit_message: str) -> None:
        self._exit_message = self._exit_message or exit_message
        self._is_ending.set()

    async def run(self) -> int:
        """Returns the exit status."""
        client: ClientInfo | None = self._client
        while client is not None:  # a guest's code, typed in the lobby, is like a new login
            code = await self._run_as(self._sessions.find_or_create_account(client))
            client = None if code is None else client._replace(user=code)
        return int(self._exit_message == _CRASHED)

    async def _run_as(self, account: Account) -> str | None:
        await self._take_over(account)
        kind = "a guest" if account.guest_code else account.identity[:12]
        log.info("joined: %s (%s) from %s", account.name, kind, self._client.address)
        try:
            code = await self._run_app(account)
        finally:
            self._unregister(account)
        if code is None:
            self._say_goodbye(account)
        return code

    async def _take_over(self, account: Account) -> None:
        visits = self._sessions.visits
        while (earlier := visits.get(account)) is not None:
            earlier._is_taken_over = True
            earlier.end("You have logged in from somewhere else, and go on there.")
            await earlier._has_left.wait()
        visits[account] = self
        self._has_left.clear()
        self._lobby.set_activity(account, "arriving")

    def _unregister(self, account: Account) -> None:
        log.info(
            "left: %s%s", account.name, f". {self._exit_message}" if self._exit_message else ""
        )
        self.app = None
        self._lobby.leave(account)
        if not self._is_taken_over:
            self._lobby.accounts.note_departure(account, self._lobby.game_of(account) is not None)
        del self._sessions.visits[account]
        self._has_left.set()

    async def _run_app(self, account: Account) -> str | None:
        if account.guest_code is not None:
            # This stays in the terminal's scrollback, even if the link drops.
            code = account.guest_code
            self.terminal.say(f"You are a guest. Once you have a game, {code} brings you back.")
        app = self.app = VisitorApp(self._lobby, account, self.terminal)
        running = asyncio.create_task(app.run_async(size=self.terminal.keyboard.size))
        closer = asyncio.create_task(self._close_when_due(app, running))
        await asyncio.wait([running])
        closer.cancel()
        app.release()
        if app.return_code or running.cancelled() or running.exception():
            log.error(
                "%s was cut off", app, exc_info=not running.cancelled() and running.exception()
            )
            self.end(_CRASHED)
        return None if self._exit_message else app.guest_code_given

    async def _close_when_due(self, app: VisitorApp, running: asyncio.Task[None]) -> None:
        allowed = self._lobby.limits.idle_seconds
        warning = min(_IDLE_WARNING_SECONDS, allowed / 2)
        while not self._is_ending.is_set():
            left = self.terminal.last_input_at + allowed - time.monotonic()
            if left <= 0:
                self.end(f"No key was pressed for {duration(allowed)}. Your games are saved.")
            elif left <= warning:
                app.call_later(app.warn, "Still there? Press a key, or you will be logged out.")
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(left - warning if left > warning else left):
                    await self._is_ending.wait()
        app.call_later(app.exit)
        await asyncio.sleep(CLOSING_SECONDS)
        running.cancel()

    def _say_goodbye(self, account: Account) -> None:
        self.terminal.say(self._exit_message or "Kwaheri! Thanks for playing.")
        if account.guest_code is not None and self._lobby.accounts.find(account.identity):
            kept = duration(self._lobby.limits.keep_hours * 3600)
            self.terminal.say(
                f"Your games are kept for {kept}. To come back to them, give your code\n"
                f"as the user name ({account.guest_code}@ before the host), or in the lobby."
            )
