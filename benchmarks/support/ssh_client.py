"""A player on a server at 127.0.0.1, who reads the screen and times the answers to keys."""

import asyncio
import contextlib
import math
import random
import re
import time

import asyncssh

SIZES = ((80, 24), (140, 40))
LEFT, RIGHT, DOWN, TAB, ENTER = "\x1b[D", "\x1b[C", "\x1b[B", "\t", "\r"
TIMEOUT = 120.0
SETTLED_SECONDS = 0.3  # a question takes no answer just after it has appeared
LEAST_ANSWER = 200  # bytes, unless it changes the screen in two places
PLACE = re.compile(rb"\x1b\[\d+;\d+H")
COLOURS = re.compile(r"\x1b\[[\d;]*m")
CHOSEN_OPTION = re.compile(r"▸\w")
NUMBERED_CARD = re.compile(r"[╭┏]\d")
SELECTED_CARD = re.compile(r"┏\d")
SPACED_CODE = re.compile(r"(?:[A-Z2-9] ){5}")
PLACED_TEXT = re.compile(r"\x1b\[(\d+);(\d+)H([^\x1b\n\a]*)")


class Client(asyncssh.SSHClientSession[bytes]):
    """Reads the screen, and plays legal but aimless moves."""

    def __init__(self, number: int, size: tuple[int, int]) -> None:
        self.size = size
        self.random = random.Random(number)
        self.received = 0
        self.choices = 0  # keys that answer a question, rather than move the selection
        self._rows = [" " * self.size[0]] * self.size[1]
        self._unread = b""
        self._has_received, self._painted = asyncio.Event(), asyncio.Event()
        self._painted_at = self._first_painted_at = 0.0

    @classmethod
    async def connect(cls, port: int, number: int, size: tuple[int, int] | None = None) -> "Client":
        client = cls(number, size or SIZES[number // 2 % 2])
        client.connection = await asyncssh.connect(
            "127.0.0.1",
            port,
            username=f"trader{number}",
            client_keys=[asyncssh.generate_private_key("ssh-ed25519")],
            compression_algs=["zlib@openssh.com"],
            known_hosts=None,
            agent_path=None,
            config=None,
        )
        client.channel, _ = await client.connection.create_session(
            lambda: client, term_type="xterm-256color", term_size=client.size, encoding=None
        )
        await client.wait_for("Under way")
        return client

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._unread += data
        self.received += len(data)
        self._has_received.set()
        if len(data) < LEAST_ANSWER and len(PLACE.findall(data)) < 2:
            return  # a bell, the window's title, or a tick of the clock
        self._painted_at = time.perf_counter()
        if not self._painted.is_set():
            self._first_painted_at = self._painted_at
        self._painted.set()

    def text(self) -> str:
        """A real terminal emulator in Python would take more CPU than the server does."""
        output = COLOURS.sub("", self._unread.decode(errors="ignore"))
        for row, column, text in PLACED_TEXT.findall(output):
            y, x = int(row) - 1, int(column) - 1
            self._rows[y] = self._rows[y][:x] + text + self._rows[y][x + len(text) :]
        self._unread = b""
        return "\n".join(self._rows)

    async def wait_for(self, words: str, after: str = "") -> None:
        """Looks in the raw output, which is far cheaper than in the screen."""
        start = len(self._unread)
        self.channel.write(after.encode())
        async with asyncio.timeout(TIMEOUT):
            while words.encode() not in self._unread[start if after else 0 :]:
                self._has_received.clear()
                await self._has_received.wait()

    async def see(self, words: str, after: str = "") -> None:
        """Looks in the screen, for words of which only a part may be sent."""
        self.channel.write(after.encode())
        async with asyncio.timeout(TIMEOUT):
            while words not in self.text():
                self._has_received.clear()
                await self._has_received.wait()

    async def start_against_ai(self) -> None:
        await self.wait_for("More", after="o")
        await self.wait_for("Opponent", after="n")
        await self.wait_for("Greedy", after="o")
        await self.wait_for("Supply", after=ENTER)

    async def open_table(self) -> str:
        """For a live, casual game. Returns its code."""
        await self.wait_for("Against", after="n")
        await self.see("● rated")
        if "● anyone" not in self.text():  # in a club of two, it offers the other
            await self.see("● anyone", after=DOWN + LEFT)
        for key, words in (("d", "● 7 days"), ("d", "● live"), ("r", "● casual")):
            await self.see(words, after=key)
        await self.see("Waiting for an opponent", after=ENTER)
        return SPACED_CODE.search(self.text())[0].replace(" ", "")

    async def join_table(self, code: str) -> None:
        await self.wait_for("Against", after="n")
        await self.wait_for("lets you join", after="c")
        await self.wait_for("Supply", after=code + ENTER)

    async def play(self, seconds: float) -> list[float]:
        """Press a key a second. Returns the milliseconds for those pressed at its own prompt.

        Only there can no move of the opponent's be mistaken for the answer to the key.
        """
        latencies = []
        began = time.perf_counter() + self.random.random()
        for second in range(int(seconds)):
            await asyncio.sleep(began + second - time.perf_counter())
            key, is_timed = self._choose_key()
            self.choices += key not in (TAB, RIGHT)
            await asyncio.sleep(0)
            self._painted.clear()
            pressed_at = time.perf_counter()
            self.channel.write(key.encode())
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._painted.wait(), 0.95)
            if is_timed:  # a key that is not answered counts as the slowest of all
                taken = self._first_painted_at - pressed_at if self._painted.is_set() else math.inf
                latencies.append(taken * 1000)
        return latencies

    def _choose_key(self) -> tuple[str, bool]:
        text = self.text()
        prompt = "\n".join(text.splitlines()[-9:])
        if "Rematch" in prompt:
            return "n", False
        if "enter save" in text:  # the orders, in a first game
            return ENTER, False
        if "space skip" in prompt or time.perf_counter() - self._painted_at < SETTLED_SECONDS:
            return TAB, False
        if "End the turn?" in prompt:
            return "y", True
        # Only keys that must change the screen, so that silence is always the server's fault.
        can_enter = CHOSEN_OPTION.search(prompt) is not None
        is_at_choices = can_enter or SELECTED_CARD.search(text) is not None
        weights = {
            "e": (1 if can_enter else 3) * ("e End" in prompt),
            ENTER: 5 * can_enter,
            RIGHT: 4 * (is_at_choices and len(NUMBERED_CARD.findall(text)) > 1),
            TAB: 4 * (not is_at_choices),
        }
        if not any(weights.values()):
            return TAB, True
        return self.random.choices(list(weights), list(weights.values()))[0], True
