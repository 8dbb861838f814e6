"""The app that a visitor gets: the local one, with a lobby, and within the server's limits."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from textual.geometry import Region
from textual.screen import Screen

from jambo_tui.replay import Player, Recorder, ReplayError
from jambo_tui.server.lobby.lobby import Lobby
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.screens.lobby import LobbyScreen
from jambo_tui.server.screens.menu import ServerMenuScreen
from jambo_tui.server.screens.online_game import OnlineGameScreen, WatchOnlineScreen
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.terminal import environment
from jambo_tui.server.terminal.driver import SshDriver
from jambo_tui.server.terminal.terminal import Terminal
from jambo_tui.server.token_bucket import TokenBucket
from jambo_tui.settings import SettingsFile
from jambo_tui.ui.app import JamboApp
from jambo_tui.ui.textual_patches import reference_cycles
from jambo_tui.ui.textual_patches.direct_draw import DrawingDirectly
from jambo_tui.ui.textual_patches.multi_app import MultiAppMixin
from jambo_tui.ui.toolkit.pane import Pane

log = logging.getLogger(__name__)

_BROWSING = "looking around"


class _UnplacedSettings(SettingsFile):
    def label(self) -> str:
        return "Your settings file"


class VisitorApp(JamboApp, MultiAppMixin, DrawingDirectly):
    may_reveal = False

    def __init__(self, lobby: Lobby, account: Account, terminal: Terminal) -> None:
        with environment.pretending(terminal.colours):
            super().__init__(
                account.home, ascii_only=terminal.lacks_unicode, worker_pool=lobby.workers
            )
        self.driver_class = partial(SshDriver, terminal)  # type: ignore[assignment]
        self.settings_file = _UnplacedSettings(account.home.settings)
        self.lobby = lobby
        self.account = account
        self.guest_code_given: str | None = None  # the app ends, to start again as that guest
        self.guesses = TokenBucket(per_second=0.2, most=4)  # at codes
        self.ties: dict[object, list[Callable[[], object]]] = {}  # how to undo each screen's
        self._terminal = terminal
        self._recorder: Recorder | None = None
        self._bookmark = account.folder / "at-table"  # names the game that a drop would interrupt

    @property
    def player(self) -> Player:
        return Player(self.account.name)

    @property
    def ssh_command(self) -> str:
        """How this visitor connects. Only they know by which name they reach the host."""
        port, code = self._terminal.port, self.account.guest_code
        return f"ssh {'' if port == 22 else f'-p {port} '}{f'{code}@' if code else ''}HOST"

    def get_default_screen(self) -> Screen[None]:
        return ServerMenuScreen()

    def on_mount(self) -> None:
        self.screen_change_signal.subscribe(self, self._charge_for_screen, immediate=True)
        self.lobby.set_doing(self.account, _BROWSING)
        self.call_later(self._return_to_table)

    def untie(self, screen: object) -> None:
        for undo in self.ties.pop(screen, ()):
            undo()

    def release(self) -> None:
        """Call this once it has stopped. A screen that crashed has not tidied up after itself."""
        for screen in list(self.ties):
            self.untie(screen)
        if self._recorder is not None:
            self._recorder.close()  # the next login must find the file free
        reference_cycles.release(self)

    def show_changes(self, pane: Pane, stretches: list[Region]) -> None:
        if not self.draw_directly(pane, stretches):
            super().show_changes(pane, stretches)

    def why_not_name(self, name: str) -> str | None:
        return self.lobby.accounts.why_not_name(self.account, name)

    def change_settings(self, quietly: bool = False, **changes: Any) -> str | None:
        if "name" in changes:
            if refusal := self.why_not_name(changes["name"]):
                return refusal
            log.info("renamed: %s is now %s", self.account.name, changes["name"])
            self.lobby.accounts.rename(self.account, changes["name"])
            self.lobby.listeners.call()
        return super().change_settings(quietly, **changes)

    def folder_for_new_game(self) -> Path | None:
        return None if self.warn_if_no_room() else super().folder_for_new_game()

    def has_room(self) -> bool:
        return self.lobby.accounts.why_no_room(self.account) is None

    def warn_if_no_room(self) -> bool:
        if refusal := self.lobby.accounts.why_no_room(self.account):
            self.warn(f"This game will not be kept, since {refusal}")
        return refusal is not None

    def action_open(self, name: str) -> None:
        if name == "lobby":
            self.go_to_lobby()
        else:
            super().action_open(name)

    def go_home(self) -> None:
        super().go_home()
        self.lobby.set_doing(self.account, _BROWSING)
        with suppress(OSError):
            self._bookmark.unlink()

    def go_to_lobby(self) -> None:
        self.go_home()
        self.lobby.set_doing(self.account, "in the lobby")
        self.push_screen(LobbyScreen())

    def play(self, recorder: Recorder) -> None:
        self._recorder = recorder
        super().play(recorder)
        players = recorder.replay.players
        log.info("game: %s against %s, run by %s", *(p.name for p in players), self.account.name)
        is_playing = any(player.opponent is None for player in players)
        self.lobby.set_doing(self.account, "playing alone" if is_playing else "watching two AIs")
        if recorder.path is not None and is_playing:
            with suppress(OSError):
                self._bookmark.write_text(recorder.path.name, encoding="ascii")

    def attend(self, duel: OnlineGame) -> None:
        """Go to a game between people: to their own seat, or else to watch."""
        self.go_home()
        seat = duel.seat_of(self.account.identity)
        if seat is None:
            self.lobby.set_doing(self.account, "watching")
            self.push_screen(WatchOnlineScreen(duel))
        else:
            self.lobby.set_doing(self.account, "playing")
            self.push_screen(OnlineGameScreen(duel, seat))
            self.warn_if_no_room()

    def _charge_for_screen(self, _screen: object) -> None:
        self._terminal.keyboard.charge_for_redrawing()

    def _return_to_table(self) -> None:
        if (recorder := self._interrupted_game()) is not None:
            self.play(recorder)
        elif (duel := self.lobby.duel_of(self.account)) is not None:
            self.attend(duel)
        self.tell_news()

    def tell_news(self) -> None:
        if self.account.news:
            self.warn(self.account.news)
            self.account.news = ""

    def _interrupted_game(self) -> Recorder | None:
        try:
            recorder = Recorder.reopen(self.home.replays / self._bookmark.read_text("ascii"))
        except (OSError, ValueError, ReplayError):
            return None
        if recorder.replay.finished:
            recorder.close()
            return None
        return recorder
