"""A client's terminal: what it can show, and the text on its way there."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Mapping
from typing import Any

from asyncssh import SSHServerChannel
from textual.app import App

from jambo_tui.server.sessions.client import ClientApp
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.terminal import environment
from jambo_tui.server.terminal.keyboard import Keyboard, clamped
from jambo_tui.text.charset import lacks_unicode


class Terminal:
    is_dumb = False

    def __init__(
        self,
        app_factory: Callable[[Account, "Terminal"], ClientApp],
        keys_per_second: float,
        channel: SSHServerChannel[bytes],
    ) -> None:
        term, sent = channel.get_terminal_type() or "", _variables(channel)
        self.colours = environment.colours_of(term, sent)
        self.lacks_unicode = lacks_unicode(term, sent)
        self.keyboard = Keyboard(keys_per_second, clamped(*channel.get_terminal_size()[:2]))
        self.port: int = channel.get_extra_info("sockname")[1]  # the server's
        self.last_input_at = time.monotonic()
        self.app: App[Any] | None = None
        self._app_factory = app_factory
        self._channel = channel
        self._is_paused = False
        self._frame: list[str] = []  # what several panes have drawn goes in one packet

    def create_app(self, account: Account) -> ClientApp:
        return self._app_factory(account, self)

    def resize(self, width: int, height: int) -> None:
        self.keyboard.resize(width, height)

    def close(self) -> None:
        self.keyboard.close()

    def receive(self, data: bytes) -> None:
        self.last_input_at = time.monotonic()
        self.keyboard.feed(data)

    def draw(self, text: str) -> None:
        """Frames for a client that is not reading are dropped, or they would pile up."""
        if self._is_paused:
            return
        if not self._frame:
            asyncio.get_running_loop().call_soon(self.write, "")
        self._frame.append(text)

    def write(self, text: str) -> None:
        text = "".join([*self._frame, text])
        self._frame.clear()
        with contextlib.suppress(BrokenPipeError):
            self._channel.write(text.encode("utf-8", "replace"))

    def say(self, text: str) -> None:
        """Print lines, while no app has the screen."""
        self.write(f"{text}\n".replace("\n", "\r\n"))

    def pause_drawing(self) -> None:
        self._is_paused = True

    def resume_drawing(self) -> None:
        self._is_paused = False
        if self.app is not None:
            self.keyboard.charge_for_redrawing()
            self.app.call_later(self.app.refresh)


def _variables(channel: SSHServerChannel[bytes]) -> Mapping[str, str]:
    return {
        name.decode("latin-1"): value.decode("latin-1")
        for name, value in channel.get_environment_bytes().items()
    }
