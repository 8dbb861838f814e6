"""Finding a client's account, and running an app for them from login to logout."""

import asyncio
import logging
import time
from collections.abc import Coroutine, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from contextvars import Context
from functools import partial
from typing import Any, NamedTuple, Protocol

from jambo_tui.listeners import Listeners
from jambo_tui.page import Refused
from jambo_tui.server import codes
from jambo_tui.server.limits import duration
from jambo_tui.server.lobby.lobby import Lobby
from jambo_tui.server.lobby.online_game import GameSummary
from jambo_tui.server.pages.games import your_move
from jambo_tui.server.pages.session import VisitorSession
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.database import refusing_on_store_error
from jambo_tui.server.store.names import TAKEN
from jambo_tui.settings import tidy_text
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
_STOPPING = "The server is stopping. Your games are saved, and resume when it is back."
_BANNED = "You are banned from this server."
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
        """Returns the hash of a code typed in the lobby, if that is why the app ended."""
        terminal = self.terminal
        session = VisitorSession(self._lobby, account)
        app = self.app = terminal.create_app(session)
        running = asyncio.create_task(app.run_on_terminal())
        closer = asyncio.create_task(self._close_when_due(session, running))
        self._notifier = Notifier(session, terminal)
        with self._notifier.running():
            await asyncio.wait([running])
        self._notifier = None
        closer.cancel()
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
        if account.is_guest and not (account.is_removed or account.is_banned):
            kept = duration(self._lobby.limits.guest_seconds)
            if any(not game.is_live for game in self._lobby.games.summaries(account)):
                kept = f"{kept} after your last slow game"
            self.terminal.say(
                f"Your games are kept for {kept}.\nTo come back to them, give your code "
                "as the user name\n(YOUR-CODE@ before the host), or in the lobby."
            )


class ClientInfo(NamedTuple):
    key: str | None  # the ID of the one that signed the login; None for a guest
    user: str
    address: str
    network: str  # what limits count as one address
    code_hash: str | None = None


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
                client = client._replace(code_hash=code)  # a code in the lobby is a new login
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
            await asyncio.wait(self._tasks, timeout=_CLOSING_SECONDS)

    def _guest_with_code(self, client: ClientInfo) -> Account | None:
        if client.code_hash is not None:
            return self.lobby.accounts.with_code_hash(client.code_hash)
        if not codes.is_like_login_code(codes.normalized(client.user)):
            return None
        self.lobby.wrong_codes.check(client.network)
        if (guest := self.lobby.accounts.with_code(client.user)) is None:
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
        is_code = is_mistyped or codes.is_like_login_code(client.user)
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
        account.code_in_use = account.code_hash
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
        if not account.is_guest or account.is_banned or store.keys.is_awaiting_key(account):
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
