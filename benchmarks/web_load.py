"""The web club under load: the time to an answer, CPU for each action, and memory.

    python -m benchmarks.web_load --python .venv-play/bin/python
    python -m benchmarks.web_load --players 40 --seconds 10 --warm-up 5 --runs 1

Each run starts a server of its own on free ports of 127.0.0.1, with its files in a temporary
folder. The server is the one installed for the Python that is named, and not this folder's.
"""

import asyncio
import contextlib
import gc
import itertools
import math
import sqlite3
import sys
import time
from collections import Counter

import aiohttp
import click
import psutil

from benchmarks.support import load
from benchmarks.support.load import MEDIAN_MS, P95_MS, Figures, RunningServer
from benchmarks.support.web_client import Client
from jambo_tui.server.store.database import DATABASE_FILE

MEGABYTES_EACH = 1
PAIRS_AT_ONCE = 5


async def seat(host: Client, guest: Client) -> None:
    await guest.join(await host.invite())
    await asyncio.gather(host.save_orders(), guest.save_orders())


async def play(clients: list[Client], seconds: int) -> list[float]:
    played = await asyncio.gather(*(client.play(seconds) for client in clients))
    return sorted(itertools.chain(*played))


def totals(server: RunningServer, clients: list[Client]) -> Counter[str]:
    address = f"{(server.data / DATABASE_FILE).as_uri()}?mode=ro"
    with contextlib.closing(sqlite3.connect(address, uri=True)) as database:
        (stored,) = database.execute("SELECT count(*) FROM moves").fetchone()
    counts = sum((client.counts for client in clients), Counter())
    counts.update(
        stored=stored,
        cpu=load.cpu_seconds(server.process),
        all_cpu=load.cpu_seconds_with_workers(server.process),
        driver_cpu=time.process_time(),
    )
    return counts


async def measure(server: RunningServer, players: int, warm_up: int, seconds: int) -> Figures:
    empty = load.megabytes(server.process)
    async with contextlib.AsyncExitStack() as sessions:
        clients = []
        for number in range(players):
            jar, headers = aiohttp.CookieJar(unsafe=True), {"Origin": server.url}
            http = aiohttp.ClientSession(server.url, cookie_jar=jar, headers=headers)
            clients.append(Client(await sessions.enter_async_context(http), number))
        pairs = list(zip(clients[::2], clients[1::2], strict=True))
        for first in range(0, len(pairs), PAIRS_AT_ONCE):
            await asyncio.gather(*itertools.starmap(seat, pairs[first : first + PAIRS_AT_ONCE]))
        gc.collect()
        gc.freeze()  # the driver's own pauses would count against the server
        await play(clients, warm_up)
        before = totals(server, clients)
        times = await play(clients, seconds)
        used = totals(server, clients) - before
        grown = load.megabytes(server.process) - empty
        workers = load.of_workers(server.process, load.megabytes)
    return load.latencies(times, "actions") | {
        "actions answered a second": (len(times) - times.count(math.inf)) / seconds,
        "actions that are moves, %": used["moves"] / len(times) * 100,
        "moves stored a second": used["stored"] / seconds,
        "CPU for each action, ms": used["cpu"] / len(times) * 1000,
        "the same with the workers": used["all_cpu"] / len(times) * 1000,
        "the driver's, ms": used["driver_cpu"] / len(times) * 1000,
        "HTML for each action, KB": used["bytes"] / len(times) / 1000,
        "memory when empty, MB": empty,
        "memory for each player, KB": grown / players * 1000,
        "the same with the workers, KB": (grown + workers) / players * 1000,
    }


@click.command()
@click.option("--python", default=sys.executable, help="That of the install to measure.")
@click.option("--players", default=500, show_default=True, help="An even number.")
@click.option("--warm-up", default=30, show_default=True, help="Seconds of play before timing.")
@click.option("--seconds", default=30, show_default=True, help="Of timed play.")
@click.option("--runs", default=3, show_default=True)
def main(python: str, players: int, warm_up: int, seconds: int, runs: int) -> None:
    if players < 2 or players % 2:
        raise click.BadParameter("they play in pairs", param_hint="--players")
    print(f"{psutil.cpu_count()} cores, load average {psutil.getloadavg()[0]:.1f} at the start.")
    figures = []
    for run in range(runs):
        with load.running_server(python, "--web-port=0") as server:
            figures.append(asyncio.run(measure(server, players, warm_up, seconds)))
        print(f"Run {run + 1} of {runs} is done.", flush=True)
    medians = load.report(python, figures)
    is_within = (
        medians["median, ms"] <= MEDIAN_MS
        and medians["p95, ms"] <= P95_MS
        and medians["the same with the workers, KB"] < MEGABYTES_EACH * 1000
    )
    aims = f"{MEDIAN_MS} and {P95_MS} ms, and {MEGABYTES_EACH} MB each"
    print(f"{players} players are {'within' if is_within else 'NOT within'} {aims}.")


if __name__ == "__main__":
    main()
