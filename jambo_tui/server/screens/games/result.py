"""After a game between people: a rematch needs both, and the replay can be fetched."""

from textual.app import ComposeResult
from textual.widgets import Static

from jambo_tui.controller.keymap import TALK
from jambo_tui.page import Refused
from jambo_tui.server.lobby.club.wording import challenge_made, rating_lines
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.screens.club.talk import TalkDialog
from jambo_tui.server.screens.subscriber import Subscriber, visitor_app
from jambo_tui.server.ssh.commands import replay_id
from jambo_tui.ui.play.result import ResultScreen
from jambo_tui.ui.toolkit.menu import Entry, Menu

_LOBBY = Entry("menu", "Lobby", "q")


class OnlineResultScreen(ResultScreen, Subscriber):
    KEYS = (*ResultScreen.KEYS[:-1], ("q", "lobby"))

    def __init__(self, online_game: OnlineGame, seat: int | None) -> None:
        account = visitor_app(self).account
        self._file = None if seat is None else online_game.files.get(seat)
        path = account.home.replays / self._file if self._file else None
        super().__init__(online_game.match.replay, seat, path)
        self._online_game = online_game
        self._seat = seat
        self._opponent = None
        if seat is not None:
            self._opponent = visitor_app(self).lobby.accounts.find(online_game.identities[1 - seat])

    def body(self) -> ComposeResult:
        yield from super().body()
        if self._file is not None:
            command = f"{visitor_app(self).ssh_command} replay {replay_id(self._file)}"
            yield Static(f"To keep it: {command} > game.jambo", id="fetch", markup=False)

    def on_mount(self) -> None:
        self.subscribe(self._online_game.listeners)
        self.post_update()  # the other may have asked for a rematch since this was composed
        app, game = visitor_app(self), self._online_game.id
        self._show_progress(rating_lines(app.lobby.club.standings, app.account, game))

    def on_server_update(self) -> None:
        self.query_one(Menu).show(self.entries())

    def entries(self) -> list[Entry]:
        if self._seat is None:
            return [_LOBBY]
        others = [entry for entry in super().entries() if entry.value not in ("rematch", "menu")]
        rematch = Entry("rematch", "Rematch", "n", self._rematch_note(self._seat))
        talk = [Entry("talk", "Send a message", TALK.key)] if self._opponent else []
        return [rematch, *talk, *others, _LOBBY]

    def follow(self, choice: str) -> None:
        if choice == "menu":
            visitor_app(self).go_to_lobby()
        elif choice == "rematch" and self._seat is not None:
            self.call_later(self._ask_for_rematch, self._seat)
        elif choice == "talk" and self._opponent is not None:
            self.app.push_screen(TalkDialog(self._opponent))
        else:
            super().follow(choice)

    async def _ask_for_rematch(self, seat: int) -> None:
        app, game = visitor_app(self), self._online_game
        try:
            if game.is_slow and not game.is_present(1 - seat):
                app.tell(
                    challenge_made(await app.lobby.club.challenges.make_again(game, app.account))
                )
            else:
                await app.lobby.games.ask_for_rematch(game, seat, app.settings.wait_on_trades)
        except Refused as refusal:
            app.tell(str(refusal))

    def _rematch_note(self, seat: int) -> str:
        online_game, name = self._online_game, self._online_game.names[1 - seat]
        if not online_game.is_present(1 - seat):
            return "send a challenge" if online_game.is_slow else f"{name} has left"
        if seat in online_game.wanting_rematch:
            return f"waiting for {name}…"
        return f"{name} wants one!" if online_game.wanting_rematch else "with the seats swapped"
