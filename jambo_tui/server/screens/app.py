"""The app that a visitor gets: the routes to the lobby, and back to an interrupted game."""

import logging

from textual.screen import Screen

from jambo_tui.replay import Recorder
from jambo_tui.server.lobby.lobby import Lobby
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.screens.base_app import BaseVisitorApp
from jambo_tui.server.screens.lobby import LobbyScreen
from jambo_tui.server.screens.menu import ServerMenuScreen
from jambo_tui.server.screens.online_game import OnlineGameScreen
from jambo_tui.server.sessions.current_game import CurrentGame
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.terminal.terminal import Terminal

log = logging.getLogger(__name__)

_BROWSING = "looking around"


class VisitorApp(BaseVisitorApp):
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
        else:
            super().action_open(name)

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

    def open_online_game(self, game: OnlineGame) -> None:
        self.go_home()
        seat = game.seat_of(self.account.identity)
        if seat is None:
            self.lobby.set_activity(self.account, "watching")
            self.push_screen(OnlineGameScreen(game, None))
        else:
            self.lobby.set_activity(self.account, "playing")
            self.push_screen(OnlineGameScreen(game, seat))
            self.debounce()  # it may be the other player who has opened it
            self.warn_if_no_room()

    async def _return_to_table(self) -> None:
        if (recorder := await self._current_game.reopen()) is not None:
            self.play(recorder)
        elif (game := self.lobby.game_of(self.account)) is not None:
            self.open_online_game(game)
        self.show_notice()
