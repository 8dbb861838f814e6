"""What the server's screens may ask of a visitor's app. `app` adds the routes between them."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from jambo_tui.server.lobby.lobby import Lobby
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.sessions import account_wording
from jambo_tui.server.store.accounts import Account, VisitorSettings
from jambo_tui.server.terminal import SshDriver, Terminal, with_environment
from jambo_tui.ui.app import JamboApp
from jambo_tui.ui.textual_patches.apps import MultiAppMixin


class BaseVisitorApp(JamboApp, MultiAppMixin):
    """The local app, on a client's terminal and within the server's limits."""

    may_reveal = False

    def __init__(self, lobby: Lobby, account: Account, terminal: Terminal) -> None:
        with with_environment(terminal.colours):
            super().__init__(
                account.home, ascii_only=terminal.lacks_unicode, worker_pool=lobby.workers
            )
        self.driver_class = partial(SshDriver, terminal)  # type: ignore[assignment]
        self.settings_file = VisitorSettings(account)
        self.lobby = lobby
        self.account = account
        self.guest_code_given: str | None = None  # the app ends, to start again as that guest
        self.drafts: dict[str, str] = {}  # messages not yet sent, by their recipient's identity
        self.cleanups: dict[object, list[Callable[[], object]]] = {}  # by screen
        self._terminal = terminal

    @property
    def player_name(self) -> str:
        return self.account.name

    @property
    def port(self) -> int:
        return self._terminal.port

    @property
    def ssh_command(self) -> str:
        return account_wording.own_command(self.account, self.port)

    @property
    def plain_command(self) -> str:
        return account_wording.plain_command(self.account, self.port)

    @property
    def wants_bell(self) -> bool:
        return self.settings.bell

    @property
    def wants_title(self) -> bool:
        return self.settings.window_title

    def on_mount(self) -> None:
        self.screen_change_signal.subscribe(self, self._charge_for_screen, immediate=True)

    async def run_on_terminal(self) -> None:
        await self.run_async(size=self._terminal.keyboard.size)
        if self.crash is not None:
            raise self.crash

    def post_warning(self, text: str) -> None:
        self.call_later(self.warn, text)

    def post_exit(self) -> None:
        self.call_later(self.exit)

    def run_cleanups(self, screen: object) -> None:
        for undo in self.cleanups.pop(screen, ()):
            undo()

    def release(self) -> None:
        """Call this once it has stopped. A screen that crashed has not run its cleanups."""
        for screen in list(self.cleanups):
            self.run_cleanups(screen)
        self.cut_cycles()

    def why_not_name(self, name: str) -> str | None:
        return self.lobby.accounts.why_not_name(self.account, name)

    def change_settings(self, quietly: bool = False, **changes: Any) -> str | None:
        if "name" in changes:
            if refusal := self.why_not_name(changes["name"]):
                return refusal
            self.lobby.accounts.rename(self.account, changes["name"])
        return super().change_settings(quietly, **changes)

    def folder_for_new_game(self) -> Path | None:
        if refusal := self.lobby.accounts.why_no_room(self.account):
            self.warn(f"This game will not be kept, since {refusal}")
            return None
        return super().folder_for_new_game()

    def has_room(self) -> bool:
        return self.lobby.accounts.why_no_room(self.account) is None

    def show_notice(self) -> None:
        for notice in self.lobby.accounts.take_notices(self.account):
            self.warn(notice)

    @abstractmethod
    def post_alert(self, text: str, game_code: str = "") -> None: ...

    @abstractmethod
    def action_next_game(self) -> None:
        """Go to a game between people that awaits them."""

    @abstractmethod
    def go_to_lobby(self) -> None: ...

    @abstractmethod
    def open_online_game(self, game: OnlineGame) -> None:
        """Go to a game between people: to their own seat, or else to watch."""

    def _charge_for_screen(self, _screen: object) -> None:
        self._terminal.keyboard.charge_for_redrawing()
