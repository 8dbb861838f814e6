"""Clients of a server that a test has started: the real `ssh` on a terminal, and asyncssh."""

import asyncio
import contextlib
import os
import re
import shutil
import signal
import time

import asyncssh
import pyte
import pytest

from benchmarks.support.keys import keys_for
from jambo_tui.controller.key_guard import REACTION_SECONDS
from jambo_tui.opponents import create_opponent


def need(program):
    """A developer's machine may lack a client. CI may not."""
    if shutil.which(program) is None:
        assert not os.environ.get("CI"), f"{program} is not installed"
        pytest.skip(f"needs {program}", allow_module_level=True)
    return program


termios = pytest.importorskip("termios")
need("ssh")

# In seconds. Only a test that is failing waits that long.
TIMEOUT = float(os.environ.get("JAMBO_TEST_PATIENCE", 90))
KEYS = {
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "enter": "\r",
    "tab": "\t",
    "escape": "\x1b",
    "ctrl+c": "\x03",
}
GUEST_CODE = re.compile(r"\b[A-Z2-9]{5}-[A-Z2-9]{5}\b")


async def until(condition, describe=lambda: ""):
    deadline = time.monotonic() + TIMEOUT
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {describe()}"
        await asyncio.sleep(0.01)
    return result


class Display:
    """What a terminal shows of the bytes that it has been sent."""

    def __init__(self, size):
        self.output = bytearray()
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self._shown = 0
        self._lines = {}

    def send(self, data):
        raise NotImplementedError

    @property
    def cells(self):
        self._stream.feed(bytes(self.output[self._shown :]))
        self._shown = len(self.output)
        return self._screen.buffer

    @property
    def text(self):
        cells, screen = self.cells, self._screen
        for y in screen.dirty:
            self._lines[y] = "".join(cells[y][x].data for x in range(screen.columns))
        screen.dirty.clear()
        return "\n".join(self._lines[y] for y in range(screen.lines))

    @property
    def prompt(self):
        return "\n".join(self.text.splitlines()[-9:-1])

    def press(self, *keys):
        self.send("".join(KEYS.get(key, key) for key in keys).encode())

    async def see(self, words):
        await until(lambda: words in self.text, lambda: f"{words!r} on\n{self.text}")

    async def see_no(self, words):
        await until(lambda: words not in self.text, lambda: f"{words!r} to leave\n{self.text}")

    async def look(self):
        """Keys count only once a screen that came unforeseen has been in sight for a moment."""
        await asyncio.sleep(2 * REACTION_SECONDS)

    async def close_guest_code(self):
        """Returns the code."""
        await self.see("Go on")
        code = (await until(lambda: GUEST_CODE.search(self.text)))[0]
        await self.look()
        self.press("enter")
        await self.see_no(code)
        return code

    async def do(self, *steps):
        """Press a key and wait for some words, and so on in turn."""
        for key, words in zip(steps[::2], steps[1::2], strict=True):
            self.press(key)
            await self.see(words)

    async def hear(self, words):
        """For what is printed after the app has left the screen."""
        await until(lambda: words.encode() in self.output, lambda: f"{words!r} after\n{self.text}")

    async def click(self, words):
        await self.see(words)  # a frame may arrive in pieces
        y, line = next((y, line) for y, line in enumerate(self.text.splitlines()) if words in line)
        place = f"{line.index(words) + 1};{y + 1}"
        self.send(f"\x1b[<0;{place}M\x1b[<0;{place}m".encode())


class PtyClient(Display):
    """A program on a pseudo-terminal."""

    @classmethod
    async def start(cls, command, size, environment):
        self = cls(size)
        self._pty, inner = os.openpty()
        termios.tcsetwinsize(inner, size[::-1])
        self.process = await asyncio.create_subprocess_exec(
            *command, stdin=inner, stdout=inner, stderr=inner, env=environment, process_group=0
        )
        os.close(inner)
        asyncio.get_running_loop().add_reader(self._pty, self._read)
        return self

    def send(self, data):
        os.write(self._pty, data)

    def resize(self, width, height):
        termios.tcsetwinsize(self._pty, (height, width))
        self._screen.resize(height, width)
        self.process.send_signal(signal.SIGWINCH)

    async def status(self):
        return await asyncio.wait_for(self.process.wait(), TIMEOUT)

    async def drop(self):
        with contextlib.suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()
        self.close_pty()

    def close_pty(self):
        if self._pty is not None:
            asyncio.get_running_loop().remove_reader(self._pty)
            os.close(self._pty)
            self._pty = None

    def _read(self):
        try:
            self.output += os.read(self._pty, 65536)
        except OSError:
            self.close_pty()


class ScriptedClient(Display, asyncssh.SSHClientSession):
    """A client that can do what `ssh` will not."""

    def connection_made(self, chan):
        self.channel = chan

    def data_received(self, data, datatype):
        self.output += data

    def send(self, data):
        self.channel.write(data)


async def play(client, app, moves=10_000):
    """Play like the greedy opponent, by keys, looking over the shoulder of the server's app."""
    mode, adviser = app.screen.mode, create_opponent("greedy", 1)
    match = mode.match
    for _ in range(moves):
        await until(lambda: match.is_over or mode.is_asked)
        if match.is_over:
            return
        move = str(adviser.choose(match.history[-1].game.view(mode.seat)))
        changes = match.changes
        if mode.table.question.on_preference:
            client.press("s")
            await until(lambda: not mode.table.question.on_preference)
        client.press(*keys_for(mode.table.selection, move))
        await until(lambda: match.changes > changes, lambda: f"{move} on\n{client.text}")  # noqa: B023
