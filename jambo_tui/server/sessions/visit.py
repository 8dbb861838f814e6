"""One interactive session: it runs a visitor's app until they leave or are logged out."""

import asyncio
import contextlib
import logging
import time

from jambo_tui.server.limits import duration
from jambo_tui.server.lobby.lobby import Lobby
from jambo_tui.server.sessions.client import ClientApp, ClientTerminal
from jambo_tui.server.sessions.notifier import Notifier
from jambo_tui.server.store.accounts import Account

log = logging.getLogger(__name__)

_IDLE_WARNING_SECONDS = 60.0
CLOSING_SECONDS = 10.0  # for an app to close, before it is cancelled
_CRASHED = "Sorry, something went wrong. Your games are saved: connect again to go on."


class Visit:
    def __init__(self, lobby: Lobby, terminal: ClientTerminal) -> None:
        self.terminal = terminal
        self.app: ClientApp | None = None
        self.exit_message: str | None = None
        self.is_taken_over = False
        self.has_left = asyncio.Event()
        self._lobby = lobby
        self._is_ending = asyncio.Event()
        self._notifier: Notifier | None = None

    @property
    def exit_status(self) -> int:
        return int(self.exit_message == _CRASHED)

    def receive(self, data: bytes) -> None:
        self.terminal.receive(data)
        if self._notifier is not None:
            self._notifier.note_input()

    def end(self, exit_message: str) -> None:
        self.exit_message = self.exit_message or exit_message
        self._is_ending.set()

    async def run_app(self, account: Account) -> str | None:
        """Returns the guest's code that was typed in the lobby, if that is why the app ended."""
        app = self.app = self.terminal.create_app(account)
        running = asyncio.create_task(app.run_on_terminal())
        closer = asyncio.create_task(self._close_when_due(app, running))
        self._notifier = Notifier(self._lobby, account, self.terminal, app)
        with self._notifier.running():
            await asyncio.wait([running])
        self._notifier = None
        closer.cancel()
        app.release()
        if running.cancelled() or running.exception():
            log.error(
                "%s has crashed", app, exc_info=not running.cancelled() and running.exception()
            )
            self.end(_CRASHED)
        return None if self.exit_message else app.guest_code_given

    async def _close_when_due(self, app: ClientApp, running: asyncio.Task[None]) -> None:
        allowed = self._lobby.limits.idle_seconds
        warning = min(_IDLE_WARNING_SECONDS, allowed / 2)
        while not self._is_ending.is_set():
            left = self.terminal.last_input_at + allowed - time.monotonic()
            if left <= 0:
                self.end(f"No key was pressed for {duration(allowed)}. Your games are saved.")
            elif left <= warning:
                app.post_warning("Still there? Press a key, or you will be logged out.")
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(left - warning if left > warning else left):
                    await self._is_ending.wait()
        app.post_exit()
        await asyncio.sleep(CLOSING_SECONDS)
        running.cancel()

    def say_goodbye(self, account: Account) -> None:
        self.terminal.say(self.exit_message or "Kwaheri! Thanks for playing.")
        if account.guest_code is not None and not (account.is_removed or account.is_banned):
            kept = duration(self._lobby.limits.guest_seconds)
            if any(not game.is_live for game in self._lobby.games.summaries(account)):
                kept = f"{kept} after your last game over days"
            self.terminal.say(
                f"Your games are kept for {kept}.\nTo come back to them, give your code "
                "as the user name\n(YOUR-CODE@ before the host), or in the lobby."
            )
