"""Planning the games of a series, and playing them in worker processes."""

import hashlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from jambo_tui.arena.game import ArenaGame, Entrant, Result
from jambo_tui.opponents import OpponentError, is_dummy, variant_for

_MOST_JOBS = 61  # Windows can wait for no more


class ArenaError(Exception):
    """The series cannot go on."""


@dataclass(frozen=True)
class Series:
    """The same seed gives the same games, however many workers play them."""

    entrants: tuple[Entrant, Entrant]
    games: int
    seed: int
    folder: Path | None = None  # where the replays go

    def __post_init__(self) -> None:
        if all(is_dummy(entrant.name) for entrant in self.entrants):
            raise OpponentError("the Dummy cannot play against itself")
        for entrant in self.entrants:
            entrant.create(0)

    def schedule(self) -> Iterator[ArenaGame]:
        names = [entrant.name for entrant in self.entrants]
        for game in range(self.games):
            if any(map(is_dummy, names)):
                deal, first = game, int(is_dummy(names[0]))
            else:
                deal, first = divmod(game, 2)
            seeds = self._derived("A", game), self._derived("B", game)
            variant = variant_for(names[1 - first])
            yield ArenaGame(
                self.entrants, first, variant, self._derived("deal", deal), seeds, self.folder
            )

    bouts = schedule

    def play(self, jobs: int | None = None) -> Generator[Result, None, None]:
        """The results, as they come. Closing the generator stops the workers at once."""
        jobs = min(jobs or _cores(), self.games, _MOST_JOBS)
        pending = self.schedule()
        others = set(multiprocessing.active_children())
        pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _init_worker)
        running: set[Future[Result]] = set()
        try:
            while True:
                for game in islice(pending, 3 * jobs - len(running)):
                    running.add(pool.submit(game.play))
                if not running:
                    return
                # With no timeout, Windows would not let Ctrl+C through.
                finished, running = wait(running, 0.5, FIRST_COMPLETED)
                for future in finished:
                    yield future.result()
        except BrokenExecutor as error:
            raise ArenaError("a worker process died in the middle of a game") from error
        finally:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            pool.shutdown()

    def _derived(self, purpose: str, number: int) -> int:
        """A hash, so that an opponent's seed tells nothing of the deal's."""
        digest = hashlib.sha256(f"{self.seed} {purpose} {number}".encode()).digest()
        return int.from_bytes(digest[:8]) >> 2


def _cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def _init_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)  # what a bot prints must not mix with the report
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
