"""The app that a visitor gets: the routes to the lobby, and back to an interrupted game."""

import logging
from pathlib import Path
from typing import ClassVar

from textual.binding import BindingType
from textual.screen import Screen

from jambo_tui.controller.keymap import NEXT_GAME
from jambo_tui.progress.daily import today
from jambo_tui.replay import Recorder, Replay
from jambo_tui.server.lobby.club import wording as club_wording
from jambo_tui.server.lobby.lobby import Lobby
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.refusal import Refused
from jambo_tui.server.screens.account import show_new_code
from jambo_tui.server.screens.base_app import BaseVisitorApp
from jambo_tui.server.screens.games.online_game import OnlineGameScreen
from jambo_tui.server.screens.games.your_games import YourGamesScreen
from jambo_tui.server.screens.lobby import LobbyScreen
from jambo_tui.server.screens.menu import ServerMenuScreen
from jambo_tui.server.sessions import game_wording
from jambo_tui.server.sessions.current_game import CurrentGame
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.terminal import Terminal
from jambo_tui.text.sanitize import printable
from jambo_tui.ui.home.settings import SettingsScreen
from jambo_tui.ui.home.settings_panes import ROWS_ON_A_SERVER
from jambo_tui.ui.toolkit.bindings import bind

log = logging.getLogger(__name__)

_BROWSING = "looking around"
_ALERT_SECONDS = 8
_LIVE_ALERT_SECONDS = 60  # to miss it would cost them the game


class VisitorApp(BaseVisitorApp):
    BINDINGS: ClassVar[list[BindingType]] = [bind(NEXT_GAME.key, "next_game")]

    def __init__(self, lobby: Lobby, account: Account, terminal: Terminal) -> None:
        super().__init__(lobby, account, terminal)
        self._recorder: Recorder | None = None
        self._current_game = CurrentGame(account)

    def get_default_screen(self) -> Screen[None]:
        return ServerMenuScreen()

    def on_mount(self) -> None:
        self.lobby.set_activity(self.account, _BROWSING)
        self.call_later(self._return_to_table)

    def release(self) -> None:
        super().release()
        if self._recorder is not None:
            self._recorder.close()  # the next login must find the file free

    def action_open(self, name: str) -> None:
        if name == "lobby":
            self.go_to_lobby()
        elif name == "games":
            self.go_home()
            self.clear_notifications()
            self.push_screen(YourGamesScreen())
        elif name == "settings":
            self.push_screen(SettingsScreen(ROWS_ON_A_SERVER))
        else:
            super().action_open(name)

    def action_next_game(self) -> None:
        try:
            self.open_online_game(self.lobby.games.next_game(self.account, self._online_game))
        except Refused as refusal:
            self.tell(str(refusal))

    def post_alert(self, text: str, game_code: str = "") -> None:
        self.call_later(self._show_alert, text, game_code)

    def go_home(self) -> None:
        super().go_home()
        self.lobby.set_activity(self.account, _BROWSING)
        self._current_game.clear()

    def go_to_lobby(self) -> None:
        self.go_home()
        self.lobby.set_activity(self.account, "in the lobby")
        self.push_screen(LobbyScreen())

    def play(self, recorder: Recorder) -> None:
        self._recorder = recorder
        super().play(recorder)
        players = recorder.replay.players
        log.info("game: %s against %s, run by %s", *(p.name for p in players), self.account.name)
        is_playing = any(player.opponent is None for player in players)
        self.lobby.set_activity(self.account, "playing alone" if is_playing else "watching two AIs")
        if is_playing:
            self._current_game.set(recorder)

    def show_result(self, replay: Replay, you: int | None, path: Path | None) -> None:
        super().show_result(replay, you, path)
        if replay.header.daily is not None:
            self.run_worker(self._enter_daily_result())

    def open_online_game(self, game: OnlineGame) -> None:
        if game is self._online_game:
            return  # the lobby has noticed it before the key that began it was done
        self.go_home()
        self.clear_notifications()
        seat = game.seat_of(self.account.identity)
        if seat is None:
            self.lobby.set_activity(self.account, "watching")
            self.push_screen(OnlineGameScreen(game, None))
        else:
            self.lobby.set_activity(self.account, "playing")
            self.push_screen(OnlineGameScreen(game, seat))
            self.debounce()  # it may be the other player who has opened it

    @property
    def _online_game(self) -> OnlineGame | None:
        return next((s.game for s in self.screen_stack if isinstance(s, OnlineGameScreen)), None)

    def _show_alert(self, text: str, game_code: str = "") -> None:
        game = self._online_game
        if game is not None and game.options.code == game_code:
            return
        live = self.lobby.game_of(self.account)
        if game_code and (live is None or live is not game):
            text = f"{text} {self._way_to_games()}"
        is_live = live is not None and live.options.code == game_code
        seconds = _LIVE_ALERT_SECONDS if is_live else _ALERT_SECONDS
        self.notify(printable(text), timeout=seconds, markup=False)

    def _way_to_games(self) -> str:
        if isinstance(self.screen, LobbyScreen):  # where the usual key joins a table
            return "Press g for your games."
        return f"Press {NEXT_GAME.key} to go there."

    async def _enter_daily_result(self) -> None:
        standings = self.lobby.club.standings
        if row := await standings.enter_daily_results(self.account):
            self._show_alert(club_wording.daily_place(row, standings.daily_players(today())))

    async def _return_to_table(self) -> None:
        if (game := self.lobby.game_of(self.account)) is not None:
            self.open_online_game(game)
        else:
            if (recorder := await self._current_game.reopen()) is not None:
                self.play(recorder)
            if waiting := game_wording.your_move(self.lobby.games.summaries(self.account)):
                self._show_alert(f"{waiting} {self._way_to_games()}")
        show_new_code(self)
        self.show_notice()
