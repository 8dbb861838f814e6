"""A program in a real pseudo-terminal, and the screen that it draws."""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time

import pyte

JAMBO = [sys.executable, "-P", "-m", "jambo_tui"]
ON_AT_FIRST = (b"7", b"25")  # wrapping and the cursor


class Terminal:
    def __init__(self, command, size=(80, 24), **environment):
        width, height = size
        self._screen = pyte.Screen(width, height)
        self._stream = pyte.ByteStream(self._screen)
        self._unparsed = b""
        self.transcript = bytearray()  # all that it has sent
        self.received_since_key = 0  # in bytes
        self._near, far = pty.openpty()
        fcntl.ioctl(far, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))
        self._first_mode = termios.tcgetattr(far)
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
        self.hang_up()

    def hang_up(self):
        if self._near is not None:
            os.close(self._near)
            self._near = None

    @property
    def is_restored(self):
        """Whether the line's settings and the terminal's modes are as they were at first."""
        switches = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", bytes(self.transcript)))
        is_as_before = all((to == b"h") == (mode in ON_AT_FIRST) for mode, to in switches.items())
        return is_as_before and termios.tcgetattr(self._near) == self._first_mode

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
        self.transcript += data
        self.received_since_key += len(data)
        return data

    def settle(self):
        while self.read(0.3):
            pass

    def until(self, text, patience=60):
        self.wait_for(lambda: text in self.text, patience, repr(text))

    def wait_for(self, condition, patience=60, what="a condition"):
        deadline = time.monotonic() + patience
        while not condition():
            assert time.monotonic() < deadline, f"waited in vain for {what}:\n{self.text}"
            self.read(0.1)

    def wait(self):
        """The program's exit status, once all its output has been read."""
        self.wait_for(lambda: self.process.poll() is not None, what="its end")
        while self.read(0):
            pass
        return self.process.returncode
