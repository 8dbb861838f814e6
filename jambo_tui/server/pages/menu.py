"""What a server adds to the main menu and to the settings."""

from dataclasses import replace
from functools import partial

from jambo_tui.app.menu import MainMenu, SettingsFlow
from jambo_tui.page import Choice, Field, Refused
from jambo_tui.server.pages.lobby import hosting_choices
from jambo_tui.server.pages.visitor import Visitor, VisitorFlow, club_routes
from jambo_tui.text.spans import plural

_SHORTCUTS = (
    Choice("join a table", "tables", words=("join",)),
    Choice("code", "code"),
    Choice("account", "account"),
    Choice("challenges", "challenges"),
    Choice("top players", "top", words=("top",)),
    Choice("results", "results"),
    Choice("find a player", "players", words=("find",)),
    Choice("profile", "profile"),
    Choice("messages", "messages"),
)


class ServerMenu(VisitorFlow, MainMenu):
    """What the lobby leads to can also be typed here."""

    def __init__(self, session: Visitor) -> None:
        super().__init__(session)
        self._notes = self._lobby_note(), self._games_note()

    def update(self) -> None:
        self._notes = self._lobby_note(), self._games_note()
        if self.is_on_top:
            self.session.tell_notices()

    def entries(self) -> list[Choice]:
        new_game, *others = super().entries()
        lobby = Choice("lobby", "lobby", "l", self._notes[0])
        games = Choice("your games", "games", "g", self._notes[1], ("games",))
        return [new_game, lobby, games, *others]

    def shortcuts(self) -> list[Choice]:
        close = partial(self.lobby.withdraw_offer, self.account)
        return [
            *super().shortcuts(),
            *_SHORTCUTS,
            *(replace(each, key="") for each in hosting_choices(self.session)),
            Choice("close your table", close, words=("close",)),
            Choice("resume", self._resume),
        ]

    def _resume(self) -> None:
        if (game := self.lobby.game_of(self.account)) is None:
            raise Refused("You have no live game.")
        self.session.open_game(game)

    def _games_note(self) -> str:
        games = self.lobby.games.summaries(self.account)
        if waiting := sum(game.is_your_move for game in games):
            return f"your move in {waiting} of {len(games)}"
        return f"{len(games)} under way" if games else "against people"

    def _lobby_note(self) -> str:
        lobby, account = self.lobby, self.account
        if lobby.game_of(account) is not None:
            return "your game is waiting"
        if challenges := len(self.club.challenges.received_by(account)):
            return f"{plural(challenges, 'challenge')} for you"
        if self.club.messages.unread(account):
            return "a message for you"
        if lobby.offer_of(account) is not None:
            return "play a person, or close your table"
        if waiting := len(lobby.offers_for(account)):
            return f"play a person: {plural(waiting, 'table')} open"
        others = len(lobby.activities.keys() - {account})
        return f"play a person: {plural(others, 'other')} here" if others else "play a person"


@club_routes.add("settings")
class ServerSettings(SettingsFlow):
    def fields(self) -> list[Field]:
        bell = self.option("bell", "e", "Ring when it is your move, or someone sits down.")
        if self.session.ui.is_full_screen:
            title = self.option("window_title", "i", "Say so in the window's title.")
        else:
            about = "Say so in the window's title, which takes escape codes."
            title = self.option("plain_title", "i", about)
        return [*super().fields(), bell, title]
