"""The SSH server under load: key to paint, CPU for each key, logins, memory, and leaks.

    python -m benchmarks.server_load                        everything
    python -m benchmarks.server_load --beside OTHER/python  and another install, in turn
    python -m benchmarks.server_load --clients 20 --runs 1 --no-extras

Each run starts a server of its own on a free port of 127.0.0.1, with its files in a temporary
folder. The server is the one installed for the Python that is named, and not this folder's.
"""

import asyncio
import itertools
import multiprocessing
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor

import click
import psutil

from benchmarks.support.load import (
    MEDIAN_MS,
    P95_MS,
    Figures,
    cpu_seconds,
    cpu_seconds_with_workers,
    latencies,
    megabytes,
    of_workers,
    report,
    running_server,
)
from benchmarks.support.ssh_client import DOWN, RIGHT, Client

LOGINS_AT_ONCE = 38
BURST_SECONDS = 8
QUIET_SECONDS = 7.0  # long enough for the server to collect its garbage
FLOOD_SECONDS = 10
CHURN_CONNECTIONS = 300


def log_in(port: int, delays: list[float], stay: float) -> list[float]:
    """Newcomers arrive after these delays. Returns the seconds that each waited for the menu."""

    async def visit(number: int, delay: float) -> float:
        await asyncio.sleep(delay)
        began = time.perf_counter()
        client = await Client.connect(port, number)
        waited = time.perf_counter() - began
        await asyncio.sleep(stay)
        client.connection.abort()
        return waited

    async def visit_all() -> list[float]:
        return await asyncio.gather(*itertools.starmap(visit, enumerate(delays, 1000)))

    return asyncio.run(visit_all())


class Load:
    """One server with its players. Newcomers run in `pool`, so as not to hold up their timing."""

    def __init__(self, server: psutil.Process, port: int, pool: ProcessPoolExecutor) -> None:
        self._server, self._port, self._pool = server, port, pool
        self._clients: list[Client] = []
        self._empty_megabytes = megabytes(server)

    async def seat(self, count: int) -> None:
        """Add pairs that play each other and pairs that each play the default AI, in turn."""
        while (first := len(self._clients)) < count:
            pair = await asyncio.gather(*(Client.connect(self._port, first + n) for n in (0, 1)))
            if first // 4 % 2:
                await asyncio.gather(*(client.start_against_ai() for client in pair))
            else:
                await pair[1].join_table(await pair[0].open_table())
            self._clients += pair
        for client in self._clients:
            client.text()

    async def measure_cost(self, seconds: int) -> Figures:
        """Nobody logs in, so all that the server does is charged to the keys."""
        cpu, sent, keys = cpu_seconds(self._server), self._sent(), len(self._clients) * seconds
        choices = self._choices()
        await self._play(seconds)
        cpu, sent = cpu_seconds(self._server) - cpu, self._sent() - sent
        grown = megabytes(self._server) - self._empty_megabytes
        workers = of_workers(self._server, megabytes)
        return {
            "CPU for each key, ms": cpu / keys * 1000,
            "keys that choose, %": (self._choices() - choices) / keys * 100,
            "output for each key, KB": sent / keys / 1000,
            "memory when empty, MB": self._empty_megabytes,
            "memory for each client, MB": grown / len(self._clients),
            "the same with the AIs' workers": (grown + workers) / len(self._clients),
        }

    async def measure_play(self, seconds: int) -> Figures:
        """Each second a newcomer logs in, and another leaves."""
        times, logins = await asyncio.gather(self._play(seconds), self._log_in(range(seconds), 1))
        figures = {**latencies(times), "login, median, ms": statistics.median(logins) * 1000}
        return labelled(f"{len(self._clients)} clients", figures)

    async def measure_burst(self) -> Figures:
        arriving = self._log_in([1.5] * LOGINS_AT_ONCE, 2)
        times = await self._play(BURST_SECONDS)
        while not arriving.done():
            times += await self._play(2)
        figures = {
            "slowest key, ms": max(times),
            "slowest login, ms": max(arriving.result()) * 1000,
        }
        return labelled(f"{LOGINS_AT_ONCE} logins at once", figures)

    async def measure_idle(self, seconds: float = 10.0) -> Figures:
        await asyncio.sleep(2 * QUIET_SECONDS)  # the AIs finish their turns first
        before = cpu_seconds_with_workers(self._server)
        await asyncio.sleep(seconds)
        used = cpu_seconds_with_workers(self._server) - before
        return {"CPU while all are idle, %": used / seconds * 100}

    async def measure_flood(self) -> Figures:
        """One more, with a giant window, sends a flood of keys that open and close screens."""

        async def flood() -> None:
            while True:
                flooder.channel.write(b"rq" * 50 + b"\xff\x1b[C" * 200)
                await asyncio.sleep(0.1)

        flooder = await Client.connect(self._port, 9999, size=(9999, 9999))
        await flooder.start_against_ai()
        flooding = asyncio.create_task(flood())
        await asyncio.sleep(QUIET_SECONDS)  # it has spent what anyone may at one go
        times = await self._play(FLOOD_SECONDS)
        flooding.cancel()
        flooder.connection.abort()
        return labelled("beside a flood", latencies(times))

    async def _play(self, seconds: int) -> list[float]:
        played = await asyncio.gather(*(client.play(seconds) for client in self._clients))
        return sorted(itertools.chain(*played))

    def _log_in(self, delays, stay: float) -> asyncio.Future[list[float]]:
        return asyncio.wrap_future(self._pool.submit(log_in, self._port, list(delays), stay))

    def _choices(self) -> int:
        return sum(client.choices for client in self._clients)

    def _sent(self) -> int:
        return sum(client.received for client in self._clients)


def labelled(label: str, figures: Figures) -> Figures:
    return {f"{label}: {name}": value for name, value in figures.items()}


async def measure_run(
    python: str, pool: ProcessPoolExecutor, counts: list[int], seconds: int
) -> Figures:
    with running_server(python) as (server, port, *_):
        load = Load(server, port, pool)
        await load.seat(counts[0])
        figures = await load.measure_cost(seconds) | await load.measure_burst()
        for count in counts:
            await load.seat(count)
            figures |= await load.measure_play(seconds)
        return figures


async def measure_extras(python: str, pool: ProcessPoolExecutor, count: int) -> Figures:
    with running_server(python) as (server, port, *_):
        load = Load(server, port, pool)
        await load.seat(count)
        figures = await load.measure_idle() | await load.measure_flood()
    return figures | await measure_churn(python)


async def measure_churn(python: str) -> Figures:
    """Each comes with a new key, presses arrows, and drops its link; one in five in mid-game."""

    async def come_and_go(number: int) -> None:
        client = await Client.connect(port, number)
        if number % 5 == 0:
            await client.start_against_ai()
        await client.wait_for("\x1b", after=RIGHT + DOWN)
        client.connection.abort()

    with running_server(python) as (server, port, *_):
        figures, cpu = {}, cpu_seconds(server)
        for first in range(0, CHURN_CONNECTIONS, 5):
            await asyncio.gather(*(come_and_go(first + n) for n in range(5)))
            if (first + 5) % 100 == 0:
                figures[f"memory after {first + 5}, MB"] = megabytes(server)
        figures["CPU for each, ms"] = (cpu_seconds(server) - cpu) / CHURN_CONNECTIONS * 1000
        return labelled("short visits", figures)


@click.command()
@click.option("--python", default=sys.executable, help="That of the install to measure.")
@click.option("--beside", help="That of another, measured in turn with the first --clients.")
@click.option("--clients", default="50,100,150", show_default=True)
@click.option("--seconds", default=20, show_default=True, help="Of each stretch of play.")
@click.option("--runs", default=3, show_default=True)
@click.option("--extras/--no-extras", default=True, help="Idling, a flood and short visits, once.")
def main(
    python: str, beside: str | None, clients: str, seconds: int, runs: int, extras: bool
) -> None:
    print(f"{psutil.cpu_count()} cores, load average {psutil.getloadavg()[0]:.1f} at the start.")
    counts, own, other = [int(count) for count in clients.split(",")], [], []
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        pool.submit(log_in, 0, [], 0).result()  # its imports are over before anything is timed
        for run in range(runs):
            own.append(asyncio.run(measure_run(python, pool, counts, seconds)))
            if beside:
                other.append(asyncio.run(measure_run(beside, pool, counts[:1], seconds)))
            print(f"Run {run + 1} of {runs} is done.", flush=True)
        medians = report(python, own)
        for count in counts:
            median, p95 = (medians[f"{count} clients: {each}, ms"] for each in ("median", "p95"))
            verdict = "within" if median <= MEDIAN_MS and p95 <= P95_MS else "NOT within"
            print(f"{count} clients are {verdict} {MEDIAN_MS} and {P95_MS} ms.")
        if beside:
            cost = "CPU for each key, ms"
            print(f"A key costs {medians[cost] / report(beside, other)[cost]:.2f} times that CPU.")
        if extras:
            report(python, [asyncio.run(measure_extras(python, pool, counts[0]))])


if __name__ == "__main__":
    main()
