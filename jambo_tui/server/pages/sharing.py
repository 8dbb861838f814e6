"""The link to a finished public game, and the replay that it opens."""

from collections.abc import Sequence
from typing import TypeVar

from jambo_tui.app.viewer import Viewer
from jambo_tui.page import Link, Page, Refused, Text
from jambo_tui.server.lobby.lobby import Lobby
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.pages.links import replay_url
from jambo_tui.server.pages.overview import outcome_of
from jambo_tui.server.pages.visitor import Visitor, VisitorFlow, club_routes
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.overview_rows import EndedGame

V = TypeVar("V", bound=Viewer)


@club_routes.add("share")
class ShareDialog(VisitorFlow):
    def __init__(self, session: Visitor, code: str) -> None:
        super().__init__(session)
        self._game = finished_game(self.lobby, code, self.account.network, self.account)
        if self._game.is_private:
            raise Refused("That game was private, so it has no link.")
        if (url := replay_url(self.lobby, self._game.code)) is None:
            raise Refused("This club has no website, so its games have no links.")
        self._link = Link(url)

    def page(self) -> Page:
        who = "Members" if self.lobby.config.members_only else "Anyone"
        about = f"{who} with this link can go through the game, move by move."
        facts: list[Text] = [outcome_of(self._game), about, self._link]
        return Page("Share this game", facts, is_dialog=True)


@club_routes.add("replay")
async def replay(session: Visitor, code: str, *position: str) -> Viewer:
    lobby, account = session.lobby, session.account
    game = finished_game(lobby, code, account.network, account)
    viewer = Viewer(session, *await lobby.club.overview.replay_of(game, account))
    return placed(viewer, game, position)


def placed(viewer: V, game: EndedGame, position: Sequence[str]) -> V:
    """At the side and the move that the rest of a link names."""
    viewer.game_address = f"replay/{game.code}"
    if position:
        viewer.go_to(*position[:2])
    return viewer


def finished_game(lobby: Lobby, code: str, network: str, viewer: Account | None) -> EndedGame:
    found = lobby.follow_link(code, network, viewer)
    if isinstance(found, OnlineGame):
        raise Refused("That game is not over yet.")
    if not isinstance(found, EndedGame):
        raise Refused("No public game has this link. It may have been cut short.")
    return found
