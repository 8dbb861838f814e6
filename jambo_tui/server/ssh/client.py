"""A visitor's terminal as the client of a visit: its bell, its title and the last words on it."""

from typing import Protocol

from jambo_tui.server.limits import duration
from jambo_tui.server.lobby.lobby import Lobby
from jambo_tui.server.pages.session import VisitorSession
from jambo_tui.server.sessions import ClientApp
from jambo_tui.server.store.accounts import Account
from jambo_tui.text.sanitize import printable

_TITLE_LENGTH = 80
_BELL = "\a"
_SAVE_TITLE = "\x1b[22;2t"
# A terminal that cannot save its title is left with an empty one, which means its default.
_RESTORE_TITLE = "\x1b]2;\x1b\\\x1b[23;2t"


class ClientTerminal(Protocol):
    last_input_at: float  # by `time.monotonic()`
    lacks_unicode: bool
    is_dumb: bool  # it would print an escape code as text

    def create_app(self, session: VisitorSession) -> ClientApp: ...
    def receive(self, data: bytes) -> None: ...  # no bytes at the end of the input
    def resize(self, width: int, height: int) -> None: ...
    def say(self, text: str) -> None: ...
    def write(self, text: str) -> None: ...  # as it is, also while an app runs
    def pause_drawing(self) -> None: ...
    def resume_drawing(self) -> None: ...
    def close(self) -> None: ...


class TerminalClient:
    def __init__(self, lobby: Lobby, terminal: ClientTerminal) -> None:
        self._lobby = lobby
        self._terminal = terminal
        self._has_title = False

    @property
    def last_input_at(self) -> float:
        return self._terminal.last_input_at

    def create_app(self, session: VisitorSession) -> ClientApp:
        return self._terminal.create_app(session)

    def ring(self) -> None:
        self._terminal.write(_BELL)

    def show_title(self, news: str) -> None:
        if self._terminal.is_dumb:
            return
        title = f"{printable(news, _TITLE_LENGTH)} - Jambo"
        if self._terminal.lacks_unicode:  # there, a byte of a letter may be a control character
            title = title.encode("ascii", "replace").decode()
        setting = f"{'' if self._has_title else _SAVE_TITLE}\x1b]2;{title}\x1b\\"
        self._terminal.write(setting if news else _RESTORE_TITLE)
        self._has_title = bool(news)

    def say_goodbye(self, text: str, guest: Account | None = None) -> None:
        self._terminal.say(text)
        if guest is None:
            return
        since = "your last visit"
        if any(not game.is_live for game in self._lobby.games.summaries(guest)):
            since += ",\nor the end of your last slow game"
        self._terminal.say(
            f"Your games are kept for {duration(self._lobby.limits.guest_seconds)} after "
            f"{since}. To come back:\n{self._lobby.ssh_command(guest)}"
        )
