"""The SSH server under load: key to paint, memory, CPU when idle, and leaks.

    python benchmarks/server_load.py                      everything, in 4 to 6 minutes
    python benchmarks/server_load.py --clients 50 --connections 0

It starts a server of its own on a free port of 127.0.0.1, with its files in a temporary folder.
"""

import asyncio
import contextlib
import math
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import asyncssh
import click
import psutil

MEDIAN_MS, P95_MS = 40, 150
SIZES = ((80, 24), (140, 40))
RIGHT, DOWN, TAB, ENTER = "\x1b[C", "\x1b[B", "\t", "\r"
TIMEOUT = 60.0
SETTLED_SECONDS = 0.3  # a question takes no answer just after it has appeared
QUIET_SECONDS = 7.0  # long enough for the server to collect its garbage
SHORT_SECONDS = 15
MEGABYTE = 1e6
COLOURS = re.compile(r"\x1b\[[\d;]*m")
CHOSEN_OPTION = re.compile(r"▸\w")
NUMBERED_CARD = re.compile(r"[╭┏]\d")
SELECTED_CARD = re.compile(r"┏\d")
PLACED_TEXT = re.compile(r"\x1b\[(\d+);(\d+)H([^\x1b\n]*)")


class Client(asyncssh.SSHClientSession[bytes]):
    """Reads the screen, and plays legal but aimless moves."""

    def __init__(self, number: int, size: tuple[int, int]) -> None:
        self.size = size
        self.random = random.Random(number)
        self.received = 0
        self._rows = [" " * self.size[0]] * self.size[1]
        self._unread = b""
        self._painted = asyncio.Event()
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
        await client.wait_for("Statistics")
        return client

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._painted_at = time.perf_counter()
        if not self._painted.is_set():
            self._first_painted_at = self._painted_at
        self._painted.set()
        self._unread += data
        self.received += len(data)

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
                self._painted.clear()
                await self._painted.wait()

    async def start_against_ai(self) -> None:
        await self.wait_for("Opponent", after="n")
        await self.wait_for("Supply", after=ENTER)

    async def play(self, seconds: float) -> list[float]:
        """Press a key a second. Returns the milliseconds for those pressed at its own prompt.

        Only there can no move of the opponent's be mistaken for the answer to the key.
        """
        latencies = []
        began = time.perf_counter() + self.random.random()
        for second in range(int(seconds)):
            await asyncio.sleep(began + second - time.perf_counter())
            key, is_timed = self._choose_key()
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


@contextlib.contextmanager
def running_server() -> Iterator[tuple[psutil.Process, int]]:
    with tempfile.TemporaryDirectory() as folder, (Path(folder) / "log").open("w+") as log:
        unbounded = ("--max-connections=1000", "--max-per-address=1000", "--max-games=1000")
        command = [sys.executable, "-m", "jambo_tui", "serve", "--port=0", *unbounded]
        server = subprocess.Popen(
            [*command, f"--data={folder}/data"], stdout=subprocess.PIPE, stderr=log, text=True
        )
        try:
            port = int(re.findall(r"port (\d+)", server.stdout.readline())[0])
            yield psutil.Process(server.pid), port
        finally:
            server.terminate()
            server.wait()
            log.seek(0)
            if "ERROR" in (logged := log.read()):
                print("The server logged an error:", logged[logged.index("ERROR") :][:3000])


def cpu_seconds(*processes: psutil.Process) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def megabytes(*processes: psutil.Process) -> float:
    return sum(process.memory_info().rss for process in processes) / MEGABYTE


async def seat(port: int, clients: list[Client], count: int) -> None:
    """Add pairs that play each other and pairs that each play the default AI, in turn."""
    while len(clients) < count:
        pair = await asyncio.gather(*(Client.connect(port, len(clients) + n) for n in (0, 1)))
        if len(clients) // 4 % 2:
            await asyncio.gather(*(client.start_against_ai() for client in pair))
        else:
            await asyncio.gather(*(client.wait_for("Private", after="l") for client in pair))
            await pair[0].wait_for("Waiting", after="o")
            await pair[1].wait_for("Supply", after="j")
        for client in pair:
            client.text()
        clients += pair


async def measure_play(server: psutil.Process, clients: list[Client], seconds: float) -> bool:
    for client in clients:
        client.text()
    cpu, sent = cpu_seconds(server), sum(client.received for client in clients)
    played = await asyncio.gather(*(client.play(seconds) for client in clients))
    cpu, sent = cpu_seconds(server) - cpu, sum(client.received for client in clients) - sent
    times, keys = sorted(each for one in played for each in one), len(clients) * int(seconds)
    median, p95, p99 = statistics.median(times), *(times[len(times) * p // 100] for p in (95, 99))
    holds = median < MEDIAN_MS and p95 < P95_MS
    print(
        f"{len(clients)} clients: key to paint {median:.0f} ms at the median, {p95:.0f} at p95, "
        f"{p99:.0f} at p99: {'holds' if holds else 'DOES NOT HOLD'}\n"
        f"  {len(times)} of {keys} keys timed, {times.count(math.inf)} of them unanswered; "
        f"for each key {cpu / keys * 1000:.1f} ms of CPU and {sent / keys / 1000:.1f} KB "
        f"before compression; load average {psutil.getloadavg()[0]:.1f}"
    )
    return holds


async def measure_flood(server: psutil.Process, port: int, clients: list[Client]) -> None:
    async def flood() -> None:
        while True:
            flooder.channel.write(b"rq" * 50 + b"\xff\x1b[C" * 200)
            await asyncio.sleep(0.1)

    flooder = await Client.connect(port, 9999, size=(9999, 9999))
    await flooder.start_against_ai()
    flooding = asyncio.create_task(flood())
    print("While one more, with a giant window, floods it with keys that open and close screens:")
    await asyncio.sleep(QUIET_SECONDS)  # it has spent what anyone may at one go
    await measure_play(server, clients, SHORT_SECONDS)
    flooding.cancel()
    flooder.connection.abort()


async def measure_idle(server: psutil.Process, count: int, seconds: float = 10.0) -> None:
    await asyncio.sleep(2 * QUIET_SECONDS)  # the AIs finish their turns first
    everything = [server, *server.children()]
    before = cpu_seconds(*everything)
    await asyncio.sleep(seconds)
    used = cpu_seconds(*everything) - before
    print(f"  idle with {count} at their tables: {used:.2f} s of CPU in {seconds:.0f} s")


async def measure_load(counts: list[int], seconds: float) -> None:
    with running_server() as (server, port):
        empty, clients = megabytes(server), []
        print(f"The empty server takes {empty:.0f} MB.")
        for count in counts:
            await seat(port, clients, count)
            holds = await measure_play(
                server, clients, seconds if count == counts[0] else SHORT_SECONDS
            )
            own, workers = megabytes(server), megabytes(*server.children())
            print(
                f"  {(own - empty) / count:.1f} MB for each client, or "
                f"{(own + workers - empty) / count:.1f} with the AIs' workers"
            )
            if count == counts[0]:
                await measure_idle(server, count)
                await measure_flood(server, port, clients)
            if not holds:
                break


async def measure_churn(connections: int) -> None:
    """Each comes with a new key, presses arrows, and drops its link; one in five in mid-game."""

    async def come_and_go(number: int) -> None:
        client = await Client.connect(port, number)
        if number % 5 == 0:
            await client.start_against_ai()
        await client.wait_for("\x1b", after=RIGHT + DOWN)
        client.connection.abort()

    with running_server() as (server, port):
        sizes, cpu = [], cpu_seconds(server)
        for first in range(0, connections, 5):
            await asyncio.gather(*(come_and_go(first + n) for n in range(5)))
            if (first + 5) % 100 == 0:
                sizes.append(f"{megabytes(server):.0f}")
        each = (cpu_seconds(server) - cpu) / connections * 1000
        print(f"Memory after each 100 of {connections} connections: {', '.join(sizes)} MB")
        print(f"  {each:.0f} ms of CPU for each")


@click.command()
@click.option("--clients", default="50,100,150,200", help="Stops at the first that does not hold.")
@click.option("--seconds", default=40, help="Of play with the first number of clients.")
@click.option("--connections", default=500)
def main(clients: str, seconds: int, connections: int) -> None:
    print(f"{psutil.cpu_count()} cores, load average {psutil.getloadavg()[0]:.1f} at the start.")
    if clients:
        asyncio.run(measure_load([int(count) for count in clients.split(",")], seconds))
    if connections:
        asyncio.run(measure_churn(connections))


if __name__ == "__main__":
    main()
