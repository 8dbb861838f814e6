"""What the server's flows may ask of a visitor's session. `session` adds the ways between them."""

from abc import abstractmethod
from pathlib import Path

from jambo_tui.app.local import LocalSession
from jambo_tui.app.session import Flow, Routes, checked_name
from jambo_tui.page import Refused
from jambo_tui.server.lobby.lobby import Lobby
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.store.accounts import Account, VisitorSettings

club_routes = Routes()  # one of these replaces a local route of the same name


class Visitor(LocalSession):
    """A player's session within the server's limits."""

    may_reveal = False
    how_to_continue = ""

    def __init__(self, lobby: Lobby, account: Account) -> None:
        super().__init__(account.home, lobby.workers)
        self.settings_file = VisitorSettings(account)
        self.lobby = lobby
        self.account = account
        self.code_hash_given: str | None = None  # the session ends, to start again as its owner
        self.drafts: dict[str, str] = {}  # messages not yet sent, by their recipient's identity

    @property
    def player_name(self) -> str:
        return self.account.name

    def rename(self, typed: str) -> str | None:
        if (name := checked_name(typed)) in ("", self.account.name):
            return None
        if refusal := self.lobby.accounts.why_not_name(self.account, name):
            raise Refused(refusal)
        self.lobby.renames.spend(self.account.identity)
        self.lobby.accounts.rename(self.account, name)
        return super().rename(name)

    def folder_for_new_game(self) -> Path | None:
        if refusal := self.lobby.accounts.why_no_room(self.account):
            self.ui.warn(f"This game will not be kept, since {refusal}")
            return None
        return super().folder_for_new_game()

    def has_room(self) -> bool:
        return self.lobby.accounts.why_no_room(self.account) is None

    def tell_notices(self) -> None:
        for notice in self.lobby.accounts.take_notices(self.account):
            self.ui.warn(notice)

    @abstractmethod
    def open_game(self, game: OnlineGame) -> None:
        """Go to a game between people: to the visitor's own seat, or else to watch."""

    @abstractmethod
    def open_next_game(self) -> None:
        """Go to a game between people that waits for the visitor's move."""


class VisitorFlow(Flow):
    session: Visitor

    def __init__(self, session: Visitor) -> None:
        super().__init__(session)
        self.lobby, self.club, self.account = session.lobby, session.lobby.club, session.account
