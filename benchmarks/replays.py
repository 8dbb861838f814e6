"""Time seeks in a long game, and the list of many replays, with and without the interface.

python benchmarks/replays.py
"""

import asyncio
import random
import statistics
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click

sys.path.append(str(Path(__file__).resolve().parents[1]))

from jambo_tui.engine import Game
from jambo_tui.replay import Cursor, Eyes, library, load
from tests.replay import games
from tests.ui.driving import using

SIZES = ((80, 24), (140, 40), (250, 70))


class Stopwatch:
    def __init__(self, name: str) -> None:
        self._name = name
        self._cpu: list[float] = []
        self._wall: list[float] = []

    def __enter__(self) -> None:
        self._began = time.process_time(), time.perf_counter()

    def __exit__(self, *_: object) -> None:
        self._cpu.append(1000 * (time.process_time() - self._began[0]))
        self._wall.append(1000 * (time.perf_counter() - self._began[1]))

    def report(self) -> None:
        cpu, wall = sorted(self._cpu), statistics.median(self._wall)
        figures = statistics.median(cpu), cpu[len(cpu) * 95 // 100], cpu[-1], wall
        print(f"{self._name:44}{len(cpu):6}", *(f"{figure:8.1f}" for figure in figures), flush=True)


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
    raise click.ClickException("no random game lasted that long")


def time_seeks(path: Path) -> None:
    opening, seeks = Stopwatch("read, check and index the game"), Stopwatch("seek, to the view")
    with opening:
        cursor = Cursor(load(path))
    for number in random.Random(0).sample(range(cursor.last + 1), cursor.last + 1):
        with seeks:
            cursor.seek(number)
            cursor.view(Eyes(0))
    print(f"A game of {cursor.last:,} moves")
    opening.report()
    seeks.report()


async def time_viewer(path: Path, size: tuple[int, int]) -> None:
    rng, replay = random.Random(0), load(path)
    async with using(path.parent, lambda app: app.view(replay), size) as user:
        viewer = user.app.screen
        for name, target in (
            ("next move", lambda: viewer.cursor.number + 1),
            ("random seek", lambda: rng.randint(0, viewer.cursor.last)),
        ):
            watch = Stopwatch(f"viewer {size[0]}x{size[1]}, {name} to paint")
            viewer.seek(1500)
            for _ in range(300):
                await user.rest()
                with watch:
                    viewer.seek(target())
                    await painted(user.app)
            watch.report()


def run_viewer(path: Path, size: tuple[int, int]) -> None:
    asyncio.run(time_viewer(path, size))


async def painted(app) -> None:
    """Wait until the screen has been drawn, and turned into the terminal's escape codes."""
    done = asyncio.Event()
    app._display = lambda screen, update: update and update.render_segments(app.console)
    app.screen.call_after_refresh(done.set)
    await done.wait()


async def time_list(home: Path, count: int) -> None:
    usual = [games.record(None, games.whole_game(seed), seed).replay for seed in range(20)]
    for number in range(count):
        replay = usual[number % len(usual)]
        records = [step.packable() for step in replay.steps]
        header = replay.header.model_dump(mode="json", exclude_defaults=True)
        (home / "replays" / f"{number:05}.jambo").write_bytes(games.packed([header, *records]))
    scan, usable, whole = map(Stopwatch, ("read all", "key to usable list", "key to whole list"))
    for _ in range(5):
        with scan:
            total = len(library.scan(home / "replays", samples=True))
        async with using(home) as user:
            with whole:
                with usable:
                    await user.press("p")
                    await user.until("Ana vs Greedy")
                await user.app.workers.wait_for_complete()
                await user.until(f"{total} games")
    print(f"A list of {count:,} replays")
    for watch in (scan, usable, whole):
        watch.report()


@click.command(help=__doc__.splitlines()[0])
@click.option("--moves", default=3000, show_default=True)
@click.option("--replays", default=2000, show_default=True)
def main(moves: int, replays: int) -> None:
    print(f"{'milliseconds':44}  runs CPU: p50      p95      max wall p50")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "replays").mkdir()
        asyncio.run(time_list(folder, replays))
        path = long_game(folder, moves)
        time_seeks(path)
        for size in SIZES:
            # A process for each, so that it does not pay for collecting the garbage of the last.
            with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
                fresh.submit(run_viewer, path, size).result()


if __name__ == "__main__":
    main()
