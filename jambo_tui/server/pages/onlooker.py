"""The session of someone who has followed a finished game's link. It has no name and no account."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from jambo_tui.app.addresses import NO_SUCH_PAGE
from jambo_tui.app.session import Flow, Route, Session
from jambo_tui.app.viewer import Viewer
from jambo_tui.page import BACK, Choice, Page, Refused
from jambo_tui.paths import Home
from jambo_tui.server import codes
from jambo_tui.server.lobby.lobby import Lobby
from jambo_tui.server.pages.sharing import finished_game, placed
from jambo_tui.server.store.overview_rows import EndedGame
from jambo_tui.settings import SettingsFile

_NOWHERE = Path(os.devnull)  # nothing can be stored under it
_FOR_PLAYERS = ("play from here", "review")
_COME_IN = "To play, or to have the coach review a game, come into the club. It takes only a name."


def game_at(lobby: Lobby, address: str, network: str) -> EndedGame | None:
    """None if the address is not a replay's. It raises `Refused` if that is not public."""
    route, _, rest = address.partition("/")
    return finished_game(lobby, rest.split("/")[0], network, None) if route == "replay" else None


class Onlooker(Session):
    """It can reach that one game, and stores nothing."""

    may_reveal = False

    def __init__(self, lobby: Lobby, game: EndedGame) -> None:
        super().__init__(Home(_NOWHERE, _NOWHERE), lobby.workers)
        self.settings_file = SettingsFile(None)
        self.lobby, self.game = lobby, game

    def create_menu(self) -> Flow:
        return ComeIn(self, "", is_dialog=False)

    def routes(self) -> Mapping[str, Route]:
        return {"replay": _replay}

    def play(self, *_: object) -> NoReturn:
        raise Refused(_COME_IN)

    def review(self, *_: object, **__: object) -> NoReturn:
        raise Refused(_COME_IN)


class ComeIn(Flow):
    """It leads to the login, and from there to `destination`."""

    session: Onlooker

    def __init__(self, session: Onlooker, destination: str, is_dialog: bool) -> None:
        super().__init__(session)
        self.destination, self.is_dialog = destination, is_dialog

    def page(self) -> Page:
        name = self.session.lobby.config.name
        if self.is_dialog:
            return Page(name, [_COME_IN], back=BACK, is_dialog=True)
        again = Choice("watch the game again", f"replay/{self.session.game.code}", "p")
        return Page(name, [_COME_IN], [again], back=None)


class _OnlookersViewer(Viewer):
    session: Onlooker

    def choices(self) -> list[Choice]:
        return [
            replace(each, action=self._ask_in) if each.label in _FOR_PLAYERS else each
            for each in super().choices()
        ]

    def _ask_in(self) -> None:
        self.session.open(ComeIn(self.session, self.address, is_dialog=True))


async def _replay(session: Onlooker, code: str, *position: str) -> Viewer:
    if codes.normalized(code) != session.game.code:
        raise Refused(NO_SUCH_PAGE)
    replay, _ = await session.lobby.club.overview.replay_of(session.game, None)
    return placed(_OnlookersViewer(session, replay), session.game, position)
