"""A client's terminal, and the Textual driver that puts an app on it."""

import asyncio
import contextlib
import time
from collections.abc import Mapping
from typing import Any

from asyncssh import SSHServerChannel
from textual.app import App
from textual.driver import Driver

from jambo_tui.server import environment
from jambo_tui.server.keyboard import Keyboard, clamped

# The other screen, no cursor, no wrapping; clicks and drags, but not every move of the mouse.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1002h\x1b[?1006h"
_LEAVE = "\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?7h\x1b[0m\x1b[?25h\x1b[?1049l"


class Terminal:
    def __init__(self, channel: SSHServerChannel[bytes], keys_per_second: float) -> None:
        term, sent = channel.get_terminal_type() or "", _variables(channel)
        self.colours = environment.colours_of(term, sent)
        self.lacks_unicode = environment.lacks_unicode(term, sent)
        self.keyboard = Keyboard(keys_per_second, clamped(*channel.get_terminal_size()[:2]))
        self.touched_at = time.monotonic()
        self.app: App[Any] | None = None
        self._channel = channel
        self._is_behind = False
        self._frame: list[str] = []  # what several panes have drawn goes in one packet

    def receive(self, data: bytes) -> None:
        self.touched_at = time.monotonic()
        self.keyboard.feed(data)

    def draw(self, text: str) -> None:
        """Frames for a client that is not reading are dropped, or they would pile up."""
        if self._is_behind:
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

    def fall_behind(self) -> None:
        self._is_behind = True

    def catch_up(self) -> None:
        self._is_behind = False
        if self.app is not None:
            self.keyboard.charge_for_redrawing()
            self.app.call_later(self.app.refresh)


def _variables(channel: SSHServerChannel[bytes]) -> Mapping[str, str]:
    return {
        name.decode("latin-1"): value.decode("latin-1")
        for name, value in channel.get_environment_bytes().items()
    }


class SshDriver(Driver):
    def __init__(self, terminal: Terminal, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._terminal = terminal
        self._driven = app
        self._input: asyncio.Task[None] | None = None

    def write(self, data: str) -> None:
        self._terminal.draw(data)

    def start_application_mode(self) -> None:
        # From Python 3.12, Textual makes all tasks of the loop eager, which stalls every login.
        asyncio.get_running_loop().set_task_factory(None)
        self._terminal.app = self._driven
        self._terminal.write(_ENTER)
        self._input = asyncio.create_task(self._pass_input_on())

    def disable_input(self) -> None:
        if self._input is not None:
            self._input.cancel()
            self._input = None  # a cancelled task keeps its frames, and so the app

    def stop_application_mode(self) -> None:
        self.disable_input()
        self._terminal.app = None
        self._terminal.write(_LEAVE)

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """Nothing: the browser would open on the server."""

    def deliver_binary(self, binary: Any, **details: Any) -> None:
        """Nothing: a screenshot would be saved on the server."""

    async def _pass_input_on(self) -> None:
        while True:
            event = await self._terminal.keyboard.next_event()
            self._driven.post_message(event.set_sender(self._driven))
