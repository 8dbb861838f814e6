"""A server of a benchmark's own, what it uses, and the report of the figures."""

import contextlib
import math
import re
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import click
import psutil

MEDIAN_MS, P95_MS = 40, 150
MEGABYTE = 1e6
_UNBOUNDED = ("--max-connections=2000", "--max-per-address=2000", "--max-games=1000")

Figures = dict[str, float]


class RunningServer(NamedTuple):
    process: psutil.Process
    port: int
    url: str | None
    data: Path


@contextlib.contextmanager
def running_server(python: str, *flags: str) -> Iterator[RunningServer]:
    with tempfile.TemporaryDirectory() as folder, (Path(folder) / "log").open("w+") as log:
        data = Path(folder) / "data"
        command = [python, "-P", "-m", "jambo_tui", "serve", "--port=0", *_UNBOUNDED, *flags]
        server = subprocess.Popen([*command, f"--data={data}"], stdout=subprocess.PIPE, stderr=log)
        try:
            greeting = server.stdout.read1().decode()  # it is written at once
            if not (port := re.search(r"port (\d+)", greeting)):
                raise click.ClickException(f"No server started: {Path(log.name).read_text()}")
            url = re.search(r"http://127\.0\.0\.1:\d+", greeting)
            yield RunningServer(psutil.Process(server.pid), int(port[1]), url and url[0], data)
        finally:
            server.terminate()
            server.wait()
            log.seek(0)
            if "ERROR" in (logged := log.read()):
                print("The server logged an error:", logged[logged.index("ERROR") :][:3000])


def cpu_seconds(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


def of_workers(server: psutil.Process, measure: Callable[[psutil.Process], float]) -> float:
    total = 0.0
    for worker in server.children():
        with contextlib.suppress(psutil.NoSuchProcess):  # one that is late is replaced
            total += measure(worker)
    return total


def cpu_seconds_with_workers(server: psutil.Process) -> float:
    return sum(server.cpu_times()[:4]) + of_workers(server, cpu_seconds)  # with those that ended


def megabytes(process: psutil.Process) -> float:
    return process.memory_info().rss / MEGABYTE


def latencies(times: list[float], what: str = "keys") -> Figures:
    return {
        "median, ms": statistics.median(times),
        "p95, ms": times[len(times) * 95 // 100],
        f"{what} timed": len(times),
        f"{what} unanswered": times.count(math.inf),
    }


def report(heading: str, runs: list[Figures]) -> Figures:
    """Prints each figure's median and range, and returns the medians."""
    print(f"\n{heading}: the median of {len(runs)}, and the range")
    medians = {}
    for name in runs[0]:
        values = [run[name] for run in runs]
        medians[name] = statistics.median(values)
        print(f"  {name:40}{medians[name]:8.1f}  ({min(values):.1f} to {max(values):.1f})")
    return medians
