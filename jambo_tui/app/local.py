"""The session of a player on their own computer. A server's visitors get one that extends it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from jambo_tui.app.menu import FrontPage, MainMenu
from jambo_tui.app.session import Route, Session, routes

if TYPE_CHECKING:
    from jambo_tui.replay import Recorder, Replay


class LocalSession(Session):
    """The pages are imported when they are first needed, so that the menu comes up quickly."""

    def create_menu(self) -> FrontPage:
        return MainMenu(self)

    def begin(self, opening: Callable[[Session], object] | None = None) -> None:
        super().begin(opening)
        if opening is None and isinstance(menu := self.stack[0], FrontPage):
            menu.welcome()

    @staticmethod
    def routes() -> Mapping[str, Route]:
        from jambo_tui.app import (  # noqa: F401
            climb,
            daily,
            game,
            guide,
            new_game,
            practice,
            record,
            reference,
            replays,
            tutorial,
        )

        return routes

    def play(self, recorder: Recorder) -> None:
        from jambo_tui.app.game import LocalGame

        self.go(LocalGame(self, recorder))

    def review(self, replay: Replay, path: Path | None, seat: int | None = None) -> None:
        from jambo_tui.app.review import PendingReview

        self.open(PendingReview(self, replay, path, seat))
