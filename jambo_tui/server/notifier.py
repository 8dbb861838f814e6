"""Telling a visitor of their games and alerts, wherever in the club they are."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import Context
from typing import Protocol

from jambo_tui.server.lobby.online_game import GameSummary
from jambo_tui.server.pages.games import your_move
from jambo_tui.server.pages.session import VisitorSession

_GATHERING_SECONDS = 0.25  # what happens together rings once


class Window(Protocol):
    def ring(self) -> None: ...

    def show_title(self, news: str) -> None:
        """Without news, it gets its usual title back."""


class Notifier:
    """Alerts, the bell and the window's title, which is touched only while there is news."""

    def __init__(self, session: VisitorSession, window: Window) -> None:
        self._session = session
        self._lobby, self._account = session.lobby, session.account
        self._window = window
        self._games = self._lobby.games.summaries(self._account)
        self._news = ""  # in the title until their next input
        self._title = ""
        self._is_ringing = self._have_games_changed = False
        self._timer: asyncio.TimerHandle | None = None

    @contextmanager
    def running(self) -> Iterator[None]:
        with ExitStack() as cleanups:
            cleanups.callback(self._stop)
            cleanups.callback(self._lobby.alerts.receive(self._account, self._on_alert))
            cleanups.callback(self._lobby.alerts.follow_games(self._account, self._on_change))
            self._update()
            yield

    def note_input(self) -> None:
        """The news has been seen, and the input may have changed a setting."""
        self._news = ""
        if self._title or any(game.is_your_move for game in self._games):
            self._update_soon()

    def _on_alert(self, text: str, address: str) -> None:
        self._news, self._is_ringing = text, True
        self._session.alert(text, address=address)
        self._update_soon()

    def _on_change(self) -> None:
        self._have_games_changed = True
        self._update_soon()

    def _update_soon(self) -> None:
        if self._timer is None:
            loop = asyncio.get_running_loop()
            # The usual context would keep the app of whoever made the change.
            self._timer = loop.call_later(_GATHERING_SECONDS, self._update, context=Context())

    def _update(self) -> None:
        if self._have_games_changed:
            self._compare(self._lobby.games.summaries(self._account))
        settings, ui = self._session.settings, self._session.ui
        if self._is_ringing and settings.bell and ui.is_interactive:
            self._window.ring()
        waiting = your_move(self._games)
        is_wanted = settings.window_title if ui.is_full_screen else settings.plain_title
        has_title = is_wanted and ui.is_interactive
        self._show_title((self._news or waiting) if has_title else "")
        self._timer, self._is_ringing, self._have_games_changed = None, False, False

    def _compare(self, games: Sequence[GameSummary]) -> None:
        before, self._games = {game.code: game for game in self._games}, list(games)
        for game in games:
            if text := _news_of(game, before.get(game.code)):
                self._news, self._is_ringing = "", True  # the title says whose move it is
                self._session.alert(text, game.code)
            if game.has_proposal and not (game.code in before and before[game.code].has_proposal):
                self._news, self._is_ringing = f"{game.opponent} {game.proposal}.", True
                self._session.alert(self._news, address=f"games/{game.code}")

    def _show_title(self, text: str) -> None:
        if text != self._title:
            self._title = text
            self._window.show_title(text.removesuffix("."))

    def _stop(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._show_title("")


def _news_of(game: GameSummary, before: GameSummary | None) -> str:
    if game.is_your_move and not (before and before.is_your_move):
        return your_move([game])
    if game.is_live and before is None:
        return f"Your live game against {game.opponent} has begun."
    return ""
