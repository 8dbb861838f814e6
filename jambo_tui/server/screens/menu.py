"""The title screen of a server, which also leads to the lobby."""

from jambo_tui.server.screens.subscriber import Subscriber, visitor_app
from jambo_tui.server.sessions import game_wording
from jambo_tui.text.spans import plural
from jambo_tui.ui.app import ENTRIES
from jambo_tui.ui.home.main_menu import MenuScreen
from jambo_tui.ui.toolkit.menu import Entry, Menu


class ServerMenuScreen(MenuScreen, Subscriber):
    def __init__(self) -> None:
        self._notes = self._lobby_note(), self._games_note()
        super().__init__(self._entries_now())

    def on_screen_resume(self) -> None:
        app = visitor_app(self)
        self.subscribe(app.lobby.displays)
        self.add_cleanup(app.lobby.alerts.follow_games(app.account, self.post_update))
        self.on_server_update()

    def on_screen_suspend(self) -> None:
        # Any message to this screen would have Textual redraw all of the one that covers it.
        self.run_cleanups()

    def on_server_update(self) -> None:
        if self.is_active and (notes := (self._lobby_note(), self._games_note())) != self._notes:
            self._notes = notes
            self.query_one(Menu).show(self._entries_now())

    def _entries_now(self) -> tuple[Entry, ...]:
        lobby = Entry("lobby", "Lobby", "l", self._notes[0])
        return (ENTRIES[0], lobby, Entry("games", "Your games", "g", self._notes[1]), *ENTRIES[1:])

    def _games_note(self) -> str:
        app = visitor_app(self)
        return game_wording.menu_note(app.lobby.games.summaries(app.account))

    def _lobby_note(self) -> str:
        lobby, account = visitor_app(self).lobby, visitor_app(self).account
        if lobby.game_of(account) is not None:
            return "your game is waiting"
        if challenges := len(lobby.club.challenges.received_by(account)):
            return f"{plural(challenges, 'challenge')} for you"
        if lobby.club.messages.unread(account):
            return "a message for you"
        if waiting := len(lobby.offers_for(account)):
            return f"play a person: {plural(waiting, 'table')} open"
        others = len(lobby.activities.keys() - {account})
        return f"play a person: {plural(others, 'other')} here" if others else "play a person"
