"""The Textual driver for the process's own terminal, on Unix.

Textual's own crashes on a byte that is not UTF-8, spins once its terminal has closed, and leaves
the terminal in raw mode when a signal ends it.
"""

import errno
import os
import select
import signal
import termios
import threading
import tty
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from jambo_tui.ui.terminal import ENTER, LEAVE, InputDecoder, pin_widths

_INPUT, _OUTPUT = 0, 1
_PROCESS_GROUP = 0  # as a process id for `os.kill`
_ENDING_SIGNALS = (
    *(signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM),
    *(signal.SIGALRM, signal.SIGUSR1, signal.SIGUSR2),
)
_JOB_SIGNALS = (signal.SIGTSTP, signal.SIGCONT)
_SECONDS_TO_EXIT = 10


class LocalDriver(Driver):
    """A signal, or the end of the terminal, ends the app with 128 plus the signal's number."""

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._size = _window_size()
        self._shell_mode: list[Any] | None = None  # None while the shell has the terminal
        self._reader: _InputThread | None = None
        self._earlier_handlers: dict[int, Any] = {}
        self._is_ending = False

    def write(self, data: str) -> None:
        if self._shell_mode is None:
            return
        unsent = pin_widths(data).encode("utf-8", "replace")
        try:
            while unsent:
                unsent = unsent[os.write(_OUTPUT, unsent) :]
        except OSError:
            self._end(signal.SIGHUP)

    def start_application_mode(self) -> None:
        for number in _ENDING_SIGNALS:
            self._handle(number, partial(self._end, number))
        self._handle(signal.SIGWINCH, partial(self._soon, self._send_size))
        self._handle(signal.SIGTSTP, partial(self._soon, self._suspend, os.getpid()))
        self._handle(signal.SIGCONT, partial(self._soon, self._resume))
        self._take_terminal()

    def disable_input(self) -> None:
        if self._reader is not None:
            self._reader.stop()
            self._reader = None

    def stop_application_mode(self) -> None:
        self._is_ending = True
        self._release_terminal()

    def close(self) -> None:
        for number, handler in self._earlier_handlers.items():
            signal.signal(number, handler)

    def _handle(self, number: int, action: Callable[[], None]) -> None:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            self._earlier_handlers[number] = signal.signal(number, lambda *_: action())

    def _soon(self, callback: Callable[..., object], *arguments: object) -> None:
        self._loop.call_soon_threadsafe(callback, *arguments)

    def _end(self, number: int) -> None:
        if self._is_ending:
            return
        self._is_ending = True
        # A terminal that has stopped reading would hold up our last write for ever.
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.alarm(_SECONDS_TO_EXIT)
        self._soon(self._app.call_later, partial(self._app.exit, return_code=128 + number))

    def _take_terminal(self) -> None:
        try:
            self._wait_for_foreground()
            if self._is_ending:
                return
            self._shell_mode = self._shell_mode or termios.tcgetattr(_INPUT)
            tty.setraw(_INPUT, termios.TCSAFLUSH)  # what was typed ahead answers nothing
        except termios.error:
            self._end(signal.SIGHUP)
            return
        os.set_blocking(_OUTPUT, True)  # another program may have left it otherwise
        self.write(ENTER)
        self._reader = self._reader or _InputThread(self._receive, self._input_ended)
        self._send_size()

    def _wait_for_foreground(self) -> None:
        """In a background job, the system stops us at `tcdrain` until `fg` or a signal."""
        while not self._is_ending:
            try:
                termios.tcdrain(_OUTPUT)
                return
            except termios.error as error:
                if error.args[0] != errno.EINTR:
                    raise

    def _release_terminal(self) -> None:
        self.disable_input()
        self.write(LEAVE)
        mode, self._shell_mode = self._shell_mode, None
        if mode is not None:
            with suppress(termios.error):
                termios.tcsetattr(_INPUT, termios.TCSAFLUSH, mode)  # unread keys are not commands

    def _suspend(self, target: int) -> None:
        if self._is_ending or signal.SIGTSTP not in self._earlier_handlers:
            return
        self._release_terminal()
        handlers = {number: signal.signal(number, signal.SIG_DFL) for number in _JOB_SIGNALS}
        os.kill(target, signal.SIGTSTP)  # the system ignores this if no shell could continue us
        for number, handler in handlers.items():
            signal.signal(number, handler)
        self._resume()

    def _resume(self) -> None:
        if not self._is_ending:
            self._take_terminal()
            self._app.call_later(self._app.refresh)

    def _send_size(self) -> None:
        size = _window_size()
        self.process_message(events.Resize(size, size))

    def _receive(self, message: Message) -> None:
        if isinstance(message, events.Key) and message.key == "ctrl+z":
            # As the terminal would: a shell waits until `make`, too, has stopped.
            self._soon(self._suspend, _PROCESS_GROUP)
        else:
            self.process_message(message)

    def _input_ended(self, error: Exception) -> None:
        if isinstance(error, EOFError | OSError):
            self._soon(self._end, signal.SIGHUP)
        else:
            self._soon(self._app.call_later, _raise, error)


class _InputThread:
    """Reads in a thread, so that a key's time of arrival is right however busy the app is."""

    def __init__(
        self, on_message: Callable[[Message], None], on_end: Callable[[Exception], None]
    ) -> None:
        self._on_message = on_message
        self._on_end = on_end
        self._stop_reader, self._stop_writer = os.pipe()
        self._thread = threading.Thread(target=self._run, name="input", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        os.close(self._stop_writer)
        self._thread.join()
        os.close(self._stop_reader)

    def _run(self) -> None:
        try:
            self._read_until_stopped(InputDecoder())
        except Exception as error:  # noqa: BLE001 - or the app would stay, and hear nothing
            self._on_end(error)

    def _read_until_stopped(self, decoder: InputDecoder) -> None:
        while True:
            ready, _, _ = select.select([_INPUT, self._stop_reader], [], [], decoder.timeout)
            if self._stop_reader in ready:
                return
            if not ready:
                messages = decoder.flush()
            elif data := os.read(_INPUT, 4096):
                messages = decoder.feed(data)
            else:
                raise EOFError
            for message in messages:
                self._on_message(message)


def _raise(error: Exception) -> None:
    raise error


def _window_size() -> Size:
    """80 by 24 for a serial line, which reports no size, and for a closed terminal."""
    try:
        width, height = os.get_terminal_size(_OUTPUT)
    except OSError:
        width = height = 0
    return Size(width or 80, height or 24)
