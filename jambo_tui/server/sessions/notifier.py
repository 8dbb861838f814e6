"""The bell, the window's title and a line of text, whatever a visitor is doing."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import Context

from jambo_tui.server.lobby.lobby import Lobby
from jambo_tui.server.lobby.summaries import GameSummary
from jambo_tui.server.sessions import game_wording
from jambo_tui.server.sessions.client import ClientApp, ClientTerminal
from jambo_tui.server.store.accounts import Account
from jambo_tui.text.sanitize import printable

_GATHERING_SECONDS = 0.25  # what happens together rings once
_TITLE_LENGTH = 80
_BELL = "\a"
_SAVE_TITLE = "\x1b[22;2t"
# A terminal that cannot save its title is left with an empty one, which means its default.
_RESTORE_TITLE = "\x1b]2;\x1b\\\x1b[23;2t"


class Notifier:
    """The title is touched only while there is something to say."""

    def __init__(
        self, lobby: Lobby, account: Account, terminal: ClientTerminal, app: ClientApp
    ) -> None:
        self._lobby = lobby
        self._account = account
        self._terminal = terminal
        self._app = app
        self._games = lobby.games.summaries(account)
        self._news = ""  # in the title until the next key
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
        """The news has been seen, and the key may have changed a setting."""
        self._news = ""
        if self._title or any(game.is_your_move for game in self._games):
            self._update_soon()

    def _on_alert(self, text: str) -> None:
        self._news, self._is_ringing = text, True
        self._app.post_alert(text)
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
        if self._is_ringing and self._app.wants_bell:
            self._terminal.write(_BELL)
        waiting = game_wording.your_move(self._games)
        has_title = self._app.wants_title and not self._terminal.is_dumb
        self._show_title((self._news or waiting) if has_title else "")
        self._timer, self._is_ringing, self._have_games_changed = None, False, False

    def _compare(self, games: Sequence[GameSummary]) -> None:
        before, self._games = {game.code: game for game in self._games}, list(games)
        for game in games:
            if text := _news_of(game, before.get(game.code)):
                self._is_ringing = True
                self._app.post_alert(text, game.code)
            if game.has_proposal and not (game.code in before and before[game.code].has_proposal):
                self._news, self._is_ringing = f"{game.proposal}.", True
                self._app.post_alert(self._news)

    def _show_title(self, text: str) -> None:
        if text == self._title:
            return
        title = f"{printable(text.removesuffix('.'), _TITLE_LENGTH)} - Jambo"
        if self._terminal.lacks_unicode:  # there, a byte of a letter may be a control character
            title = title.encode("ascii", "replace").decode()
        setting = f"{'' if self._title else _SAVE_TITLE}\x1b]2;{title}\x1b\\"
        self._terminal.write(setting if text else _RESTORE_TITLE)
        self._title = text

    def _stop(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._show_title("")


def _news_of(game: GameSummary, before: GameSummary | None) -> str:
    if game.is_your_move and not (before and before.is_your_move):
        return game_wording.your_move([game])
    if game.is_live and before is None:
        return f"Your live game against {game.opponent} has begun."
    return ""
