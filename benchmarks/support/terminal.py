"""A program in a real pseudo-terminal, and the screen that it draws."""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import sys
import termios
import time

import pyte

JAMBO = [sys.executable, "-P", "-m", "jambo_tui"]


class Terminal:
    def __init__(self, command, size=(80, 24), **environment):
        width, height = size
        self._screen = pyte.Screen(width, height)
        self._stream = pyte.ByteStream(self._screen)
        self._unparsed = b""
        self.received_since_key = 0  # in bytes
        self._near, far = pty.openpty()
        fcntl.ioctl(far, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))
        inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            command,
            stdin=far,
            stdout=far,
            stderr=far,
            env=inherited | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | environment,
            start_new_session=True,
        )
        os.close(far)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._near)

    @property
    def text(self):
        self._stream.feed(self._unparsed)
        self._unparsed = b""
        return "\n".join(self._screen.display)

    def send(self, keys):
        self.received_since_key = 0
        os.write(self._near, keys if isinstance(keys, bytes) else keys.encode())

    def resize(self, width, height):
        termios.tcsetwinsize(self._near, (height, width))
        self.process.send_signal(signal.SIGWINCH)

    def read(self, seconds):
        """What arrives first within that time."""
        if not select.select([self._near], [], [], seconds)[0]:
            return b""
        try:
            data = os.read(self._near, 1 << 16)
        except OSError:  # the program has ended
            time.sleep(seconds)
            return b""
        self._unparsed += data
        self.received_since_key += len(data)
        return data

    def settle(self):
        while self.read(0.3):
            pass

    def until(self, text, patience=60):
        deadline = time.monotonic() + patience
        while text not in self.text:
            assert time.monotonic() < deadline, f"waited in vain for {text!r}:\n{self.text}"
            self.read(0.1)
