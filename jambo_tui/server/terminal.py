"""A client's terminal, as Textual needs it: its colours, its input and the driver."""

import asyncio
import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from asyncssh import SSHServerChannel
from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from jambo_tui.app.session import Session
from jambo_tui.server.rate_limit import TokenBucket
from jambo_tui.server.sessions import ClientApp
from jambo_tui.text.ansi import lacks_unicode
from jambo_tui.ui.terminal import ENTER, LEAVE, InputDecoder, KeyHeld, pin_widths

MAX_SIZE = Size(250, 80)
_DEFAULT_SIZE = Size(80, 24)  # for a client that reports no size
_BACKLOG = 100  # events; a flood beyond this is dropped
_BYTES_PER_KEY = 25  # two reports from a mouse
# Drawing a whole window afresh stalls everyone, so that has a budget too, counted in cells.
_CELLS_PER_KEY = 200
_CELLS_AT_ONCE = 150_000
_CELLS_TO_BUILD_A_SCREEN = 2000
_TRUE_COLOUR = ("direct", "truecolor", "alacritty", "foot", "ghostty", "kitty", "wezterm")


def _clamped(width: int, height: int) -> Size:
    return Size(
        min(width or _DEFAULT_SIZE.width, MAX_SIZE.width),
        min(height or _DEFAULT_SIZE.height, MAX_SIZE.height),
    )


class Keyboard:
    """A client's keys, clicks and resizes, limited to a rate that leaves time for the others."""

    def __init__(self, keys_per_second: float, size: Size) -> None:
        self.size = size  # as the app was last told
        self._wanted_size = size
        self._keys = TokenBucket(keys_per_second, capacity=keys_per_second)
        self._cells = TokenBucket(keys_per_second * _CELLS_PER_KEY, capacity=_CELLS_AT_ONCE)
        self._gap = 0.2 / keys_per_second
        self._next_at = 0.0
        self._bytes = TokenBucket(
            keys_per_second * _BYTES_PER_KEY, capacity=_BACKLOG * _BYTES_PER_KEY
        )
        self._decoder = InputDecoder()
        self._events: deque[Message] = deque()
        self._arrived = asyncio.Event()
        self._flush: asyncio.TimerHandle | None = None

    def feed(self, data: bytes) -> None:
        if self._bytes.wait:
            self._decoder.skip(data)
        else:
            self._bytes.spend(min(len(data), _BACKLOG * _BYTES_PER_KEY))
            self._queue(self._decoder.feed(data))

    def resize(self, width: int, height: int) -> None:
        self._wanted_size = _clamped(width, height)
        self._arrived.set()

    def close(self) -> None:
        if self._flush is not None:
            self._flush.cancel()

    def charge_for_redrawing(self) -> None:
        self._cells.spend(self.size.area + _CELLS_TO_BUILD_A_SCREEN)

    async def next_event(self) -> Message:
        loop = asyncio.get_running_loop()
        while True:
            if not self._events and self._wanted_size == self.size:
                self._arrived.clear()
                await self._arrived.wait()
            # The gap lets the app act on one key, and be charged for it, before it gets the next.
            elif (wait := max(self._keys.wait, self._cells.wait, self._next_at - loop.time())) > 0:
                await asyncio.sleep(wait)
            else:
                self._next_at = loop.time() + self._gap
                return self._pop()

    def _pop(self) -> Message:
        if self._wanted_size == self.size:
            self._keys.spend(1)
            return self._events.popleft()
        self.size = self._wanted_size
        self.charge_for_redrawing()
        return events.Resize(self.size, self.size)

    def _queue(self, decoded: Iterable[Message]) -> None:
        for event in decoded:
            # A repeat never waits in line, or a key would go on repeating after it is let go.
            if len(self._events) < (1 if isinstance(event, KeyHeld) else _BACKLOG):
                self._events.append(event)
                self._arrived.set()
        if self._flush is not None:
            self._flush.cancel()
        if (seconds := self._decoder.timeout) is not None:
            self._flush = asyncio.get_running_loop().call_later(
                seconds, lambda: self._queue(self._decoder.flush())
            )


class Terminal:
    """What a client can show, and the text on its way there."""

    is_dumb = False

    def __init__(
        self,
        app_factory: Callable[[Session, "Terminal"], ClientApp],
        keys_per_second: float,
        channel: SSHServerChannel[bytes],
    ) -> None:
        term, sent = channel.get_terminal_type() or "", _variables(channel)
        self.colours = _colour_variables(term, sent)
        self.lacks_unicode = lacks_unicode(term, sent)
        self.keyboard = Keyboard(keys_per_second, _clamped(*channel.get_terminal_size()[:2]))
        self.last_input_at = time.monotonic()
        self.app: App[Any] | None = None
        self._app_factory = app_factory
        self._channel = channel
        self._is_paused = False
        self._frame: list[str] = []  # what several panes have drawn goes in one packet

    def create_app(self, session: Session) -> ClientApp:
        return self._app_factory(session, self)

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
        with suppress(BrokenPipeError):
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


class SshDriver(Driver):
    """The Textual driver that puts an app on a client's terminal."""

    def __init__(self, terminal: Terminal, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._terminal = terminal
        self._target_app = app
        self._input: asyncio.Task[None] | None = None

    def write(self, data: str) -> None:
        self._terminal.draw(pin_widths(data))

    def flush(self) -> None:
        self._terminal.write("")

    def start_application_mode(self) -> None:
        # From Python 3.12, Textual makes all tasks of the loop eager, which stalls every login.
        asyncio.get_running_loop().set_task_factory(None)
        self._terminal.app = self._target_app
        self._terminal.write(ENTER)
        self._input = asyncio.create_task(self._forward_input())

    def disable_input(self) -> None:
        if self._input is not None:
            self._input.cancel()
            self._input = None  # a cancelled task keeps its frames, and so the app

    def stop_application_mode(self) -> None:
        self.disable_input()
        self._terminal.app = None
        self._terminal.write(LEAVE)

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """Ignored, since the browser would open on the server."""

    def deliver_binary(self, binary: Any, **details: Any) -> None:
        """Ignored, since a screenshot would be saved on the server."""

    async def _forward_input(self) -> None:
        while True:
            event = await self._terminal.keyboard.next_event()
            self._target_app.post_message(event.set_sender(self._target_app))


def _colour_variables(term: str, sent: Mapping[str, str]) -> dict[str, str]:
    """The variables that give an app a client's colour depth. No text of the client's is kept."""
    # OpenSSH sends COLORTERM only if it is told to, so TERM usually has to do.
    is_true = sent.get("COLORTERM") in ("truecolor", "24bit") or any(
        word in term for word in _TRUE_COLOUR
    )
    return {
        "TERM": "xterm-256color" if "256" in term else "xterm",
        "COLORTERM": "truecolor" if is_true else "",
        **({"NO_COLOR": "1"} if sent.get("NO_COLOR") else {}),
    }


@contextmanager
def with_environment(variables: Mapping[str, str]) -> Iterator[None]:
    """Await nothing inside this, or another visitor's app would see the variables too."""
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            del os.environ[name]
        os.environ.update(before)
