"""The title screen of a server, which also leads to the lobby."""

from jambo_tui.server.screens.subscriber import Subscriber, visitor_app
from jambo_tui.text.spans import plural
from jambo_tui.ui.app import ENTRIES
from jambo_tui.ui.home.main_menu import MenuScreen
from jambo_tui.ui.toolkit.menu import Entry, Menu


class ServerMenuScreen(MenuScreen, Subscriber):
    def __init__(self) -> None:
        self._note = self._lobby_note()
        super().__init__(self._entries_now())

    def on_screen_resume(self) -> None:
        self.subscribe(visitor_app(self).lobby.listeners)
        self.on_server_update()

    def on_screen_suspend(self) -> None:
        # Any message to this screen would have Textual redraw all of the one that covers it.
        self.run_cleanups()

    def on_server_update(self) -> None:
        if self.is_active and (note := self._lobby_note()) != self._note:
            self._note = note
            self.query_one(Menu).show(self._entries_now())

    def _entries_now(self) -> tuple[Entry, ...]:
        return (ENTRIES[0], Entry("lobby", "Lobby", "l", self._note), *ENTRIES[1:])

    def _lobby_note(self) -> str:
        lobby, account = visitor_app(self).lobby, visitor_app(self).account
        if lobby.game_of(account) is not None:
            return "your game is waiting"
        if waiting := sum(not offer.options.is_private for offer in lobby.offers.values()):
            return f"play a person: {plural(waiting, 'table')} open"
        others = len(lobby.activities.keys() - {account})
        return f"play a person: {plural(others, 'other')} here" if others else "play a person"
