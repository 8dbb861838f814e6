"""Running an app for a client, from login to logout."""

import asyncio
import logging
import time
from collections.abc import Coroutine, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from contextvars import Context
from dataclasses import replace
from functools import partial
from typing import Any, Protocol

from jambo_tui.listeners import Listeners
from jambo_tui.page import Refused
from jambo_tui.server.admission import BANNED, CODE_ENDED, LOGGED_OUT, Admission, ClientInfo
from jambo_tui.server.limits import duration
from jambo_tui.server.lobby.lobby import Lobby
from jambo_tui.server.lobby.online_game import GameSummary
from jambo_tui.server.pages.games import your_move
from jambo_tui.server.pages.session import VisitorSession
from jambo_tui.server.store.accounts import Account
from jambo_tui.settings import Settings
from jambo_tui.text.sanitize import printable

log = logging.getLogger(__name__)

_IDLE_WARNING_SECONDS = 60.0
_CLOSING_SECONDS = 10.0  # for an app to close, before it is cancelled
_STILL_THERE = "Still there? Press a key, or you will be logged out."
_CRASHED = "Sorry, something went wrong. Your games are saved: connect again to go on."
_GATHERING_SECONDS = 0.25  # what happens together rings once
_TITLE_LENGTH = 80
_BELL = "\a"
_SAVE_TITLE = "\x1b[22;2t"
# A terminal that cannot save its title is left with an empty one, which means its default.
_RESTORE_TITLE = "\x1b]2;\x1b\\\x1b[23;2t"
STOPPING = "The server is stopping. Your games are saved, and resume when it is back."
_KEY_ENDED = "The key that you logged in with no longer opens this account."
_REMOVED = "This account is no longer on this server."


class ClientApp(Protocol):
    async def run_on_terminal(self) -> None: ...


class ClientTerminal(Protocol):
    last_input_at: float  # by `time.monotonic()`
    lacks_unicode: bool
    is_dumb: bool  # it would print an escape code as text

    def create_app(self, session: VisitorSession) -> ClientApp: ...
    def receive(self, data: bytes) -> None: ...  # no bytes at the end of the input
    def resize(self, width: int, height: int) -> None: ...
    def say(self, text: str) -> None: ...
    def write(self, text: str) -> None: ...  # as it is, also while an app runs
    def pause_drawing(self) -> None: ...
    def resume_drawing(self) -> None: ...
    def close(self) -> None: ...


class Notifier:
    """Alerts, the bell and the window's title, which is touched only while there is news."""

    def __init__(self, session: VisitorSession, terminal: ClientTerminal) -> None:
        self._session = session
        self._lobby, self._account = session.lobby, session.account
        self._terminal = terminal
        self._games = self._lobby.games.summaries(self._account)
        self._news = ""  # in the title until the next key
        self._title = ""
        self._is_ringing = self._have_games_changed = False
        self._timer: asyncio.TimerHandle | None = None

    @contextmanager
    def running(self) -> Iterator[None]:
        with ExitStack() as cleanups:
            cleanups.callback(self._stop)
            cleanups.callback(self._lobby.alerts.receive(self._account, self._on_alert))
            cleanups.callback(self._lobby.alerts.follow_games(self._account, self._on_change))
            self._update()
            yield

    def note_input(self) -> None:
        """The news has been seen, and the key may have changed a setting."""
        self._news = ""
        if self._title or any(game.is_your_move for game in self._games):
            self._update_soon()

    def _on_alert(self, text: str) -> None:
        self._news, self._is_ringing = text, True
        self._session.alert(text)
        self._update_soon()

    def _on_change(self) -> None:
        self._have_games_changed = True
        self._update_soon()

    def _update_soon(self) -> None:
        if self._timer is None:
            loop = asyncio.get_running_loop()
            # The usual context would keep the app of whoever made the change.
            self._timer = loop.call_later(_GATHERING_SECONDS, self._update, context=Context())

    def _update(self) -> None:
        if self._have_games_changed:
            self._compare(self._lobby.games.summaries(self._account))
        settings, ui = self._session.settings, self._session.ui
        if self._is_ringing and settings.bell and ui.is_interactive:
            self._terminal.write(_BELL)
        waiting = your_move(self._games)
        is_wanted = settings.window_title if ui.is_full_screen else settings.plain_title
        has_title = is_wanted and ui.is_interactive and not self._terminal.is_dumb
        self._show_title((self._news or waiting) if has_title else "")
        self._timer, self._is_ringing, self._have_games_changed = None, False, False

    def _compare(self, games: Sequence[GameSummary]) -> None:
        before, self._games = {game.code: game for game in self._games}, list(games)
        for game in games:
            if text := _news_of(game, before.get(game.code)):
                self._is_ringing = True
                self._session.alert(text, game.code)
            if game.has_proposal and not (game.code in before and before[game.code].has_proposal):
                self._news, self._is_ringing = f"{game.opponent} {game.proposal}.", True
                self._session.alert(self._news)

    def _show_title(self, text: str) -> None:
        if text == self._title:
            return
        title = f"{printable(text.removesuffix('.'), _TITLE_LENGTH)} - Jambo"
        if self._terminal.lacks_unicode:  # there, a byte of a letter may be a control character
            title = title.encode("ascii", "replace").decode()
        setting = f"{'' if self._title else _SAVE_TITLE}\x1b]2;{title}\x1b\\"
        self._terminal.write(setting if text else _RESTORE_TITLE)
        self._title = text

    def _stop(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._show_title("")


def _news_of(game: GameSummary, before: GameSummary | None) -> str:
    if game.is_your_move and not (before and before.is_your_move):
        return your_move([game])
    if game.is_live and before is None:
        return f"Your live game against {game.opponent} has begun."
    return ""


class Visit:
    def __init__(self, lobby: Lobby, terminal: ClientTerminal) -> None:
        self.terminal = terminal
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

    def receive(self, data: bytes) -> None:
        self.terminal.receive(data)
        if self._notifier is not None:
            self._notifier.note_input()

    def end(self, exit_message: str) -> None:
        self.exit_message = self.exit_message or exit_message
        self._is_ending.set()

    async def run_app(self, account: Account) -> str | None:
        """Returns the hash of a code typed in the app, if that is why the app ended."""
        terminal = self.terminal
        session = VisitorSession(self._lobby, account)
        settings = _chosen(session.settings)
        app = self.app = terminal.create_app(session)
        running = asyncio.create_task(app.run_on_terminal())
        closer = asyncio.create_task(self._close_when_due(session, running))
        self._notifier = Notifier(session, terminal)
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
            self.end(_CRASHED)
        return None if self.exit_message else session.code_hash_given

    async def _close_when_due(self, session: VisitorSession, running: asyncio.Task[None]) -> None:
        allowed = self._lobby.limits.idle_seconds
        warning = min(_IDLE_WARNING_SECONDS, allowed / 2)
        while not self._is_ending.is_set():
            left = self.terminal.last_input_at + allowed - time.monotonic()
            if left <= 0:
                self.end(f"No key was pressed for {duration(allowed)}. Your games are saved.")
            elif left <= warning:
                session.soon(partial(session.ui.warn, _STILL_THERE))
            with suppress(TimeoutError):
                async with asyncio.timeout(left - warning if left > warning else left):
                    await self._is_ending.wait()
        session.soon(session.ui.exit)
        await asyncio.sleep(_CLOSING_SECONDS)
        running.cancel()

    def say_goodbye(self, account: Account) -> None:
        self.terminal.say(self.exit_message or "Kwaheri! Thanks for playing.")
        if self.is_forgotten:
            self.terminal.say("There was nothing to keep, so your guest code no longer works.")
        elif account.is_guest and not _why_shut_out(account, account.code_in_use):
            since = "your last visit"
            if any(not game.is_live for game in self._lobby.games.summaries(account)):
                since += ",\nor the end of your last slow game"
            self.terminal.say(
                f"Your games are kept for {duration(self._lobby.limits.guest_seconds)} after "
                f"{since}. To come back:\n{self._lobby.ssh_command(account)}"
            )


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
            visit.terminal.say(str(refusal))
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
            earlier.is_taken_over = True
            earlier.end("You have logged in from somewhere else, so this connection is closed.")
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
                idle_seconds = time.monotonic() - visit.terminal.last_input_at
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
