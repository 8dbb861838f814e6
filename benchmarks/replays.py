"""Seeking in a long game and listing many replays: alone, and in a real terminal.

Run from the checkout, with the Python of the build to measure: python -m benchmarks.replays
"""

import os
import random
import statistics
import tempfile
import time
from pathlib import Path

import click
import psutil

from benchmarks.interface import RIGHT, drain
from benchmarks.support import games
from benchmarks.support.terminal import JAMBO, Terminal
from jambo_tui.engine import Game
from jambo_tui.replay import Cursor, Perspective, load

MOVES = 3000
REPLAYS = 2000
SEEKS = 100
SIZES = ((80, 24), (140, 40), (250, 70))


def report(name: str, seconds: list[float], cpu: float) -> None:
    """`cpu` is for all runs together. Unlike the delays, it hardly depends on other load."""
    ms = sorted(1000 * each for each in seconds)
    median, p95 = statistics.median(ms), ms[len(ms) * 95 // 100]
    delays = f"median {median:6.1f} ms, p95 {p95:6.1f}, most {ms[-1]:6.1f}"
    print(f"{name:36} {delays}; mean CPU {1000 * cpu / len(ms):6.1f} ms", flush=True)


def cpu_of(terminal: Terminal) -> float:
    return sum(psutil.Process(terminal.process.pid).cpu_times()[:2])


def long_game(folder: Path, moves: int) -> Path:
    """Random moves, but the rich draw and avoid what pays. Then seat 0 resigns."""
    for seed in range(100):
        game, rng, played = Game.new(seed), random.Random(seed), []
        while game.winner is None and len(played) < moves * 1.02:  # some are silent passes
            view, legal = game.view(game.to_move), game.legal_moves()
            if view.players[view.seat].gold > 25:
                legal = [move for move in legal if view.outcome(move).gold <= 0] or legal
                legal = [move for move in legal if move.verb == "draw"] or legal
            played.append(rng.choice(legal))
            game.play(played[-1])
        if game.winner is None:
            recorder = games.begin(folder, Game.new(seed), seed)
            for move in played:
                recorder.move(move)
            recorder.resign(0)
            recorder.close()
            return recorder.path
    raise RuntimeError("no random game lasted that long")


def time_seeks(path: Path) -> None:
    began = time.perf_counter()
    cursor, delays = Cursor(load(path)), []
    print(f"{cursor.last:,} moves, read and checked in {time.perf_counter() - began:.2f} s")
    cpu = time.process_time()
    for number in random.Random(0).sample(range(cursor.last + 1), cursor.last + 1):
        began = time.perf_counter()
        cursor.seek(number)
        cursor.view(Perspective(0))
        delays.append(time.perf_counter() - began)
    report("every seek, to the seat's view", delays, time.process_time() - cpu)


def time_viewer(path: Path, size: tuple[int, int]) -> None:
    width, height = size
    rng, track = random.Random(0), range(12, width - 42)
    columns = [rng.choice(track[half::2]) for half in (0, 1) * (SEEKS // 2)]  # never twice in a row
    clicks = [f"\x1b[<0;{x};{height - 1}M\x1b[<0;{x};{height - 1}m" for x in columns]
    with Terminal([*JAMBO, "replay", path], size) as terminal:
        terminal.until("Move 0 of")
        terminal.settle()
        for name, inputs in (("next move", [RIGHT] * SEEKS), ("timeline click", clicks)):
            delays, cpu = [], cpu_of(terminal)
            for keys in inputs:
                sent = time.perf_counter()
                terminal.send(keys)
                delays.append(drain(terminal, 0.08)[0] - sent)
            report(f"{width}×{height}, {name} to paint", delays, cpu_of(terminal) - cpu)


def fill(folder: Path) -> None:
    """With copies of twenty usual games."""
    usual = [games.record(folder, games.whole_game(seed), seed).path for seed in range(20)]
    for number in range(len(usual), REPLAYS):
        (folder / f"{number}.jambo").write_bytes(usual[number % len(usual)].read_bytes())


def time_list() -> None:
    """From the menu of a new process, so that importing the screen counts too."""
    signs = {"usable list": b"turns", "whole list": b" games"}
    delays, cpu = {name: [] for name in signs}, dict.fromkeys(signs, 0.0)
    for _ in range(9):
        with Terminal(JAMBO) as terminal:
            terminal.until("New game")
            terminal.settle()
            cpu_before, sent, output = cpu_of(terminal), time.perf_counter(), b""
            terminal.send("p")
            for name, sign in signs.items():
                while sign not in output:
                    output += terminal.read(1)
                delays[name].append(time.perf_counter() - sent)
                cpu[name] += cpu_of(terminal) - cpu_before
    for name in signs:
        report(f"{REPLAYS:,} replays, key to {name}", delays[name], cpu[name])


def measure(home: Path) -> None:
    os.environ |= {"JAMBO_HOME": str(home), "COLORTERM": "truecolor"}
    (home / "settings.json").write_text('{"tutorial_offered": true}')
    print(f"load average {os.getloadavg()[0]:.1f}")
    fill(home / "replays")
    time_list()
    path = long_game(home, MOVES)
    time_seeks(path)
    for size in SIZES:
        time_viewer(path, size)


@click.command(help=__doc__)
def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder))


if __name__ == "__main__":
    main()
