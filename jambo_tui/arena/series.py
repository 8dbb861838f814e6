"""Planning the games of a series, and playing them in worker processes."""

import hashlib
import os
from collections.abc import Generator, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from jambo_tui.arena.game import ArenaGame, Entrant, Result
from jambo_tui.arena.workers import ArenaWorker, wait_for_any
from jambo_tui.opponent_listing import check_opponent
from jambo_tui.opponents import OpponentError, is_dummy, is_plug_in, variant_for

_MOST_JOBS = 61  # Windows can wait for no more


@dataclass(frozen=True)
class Series:
    """The same seed gives the same games, however many workers play them."""

    entrants: tuple[Entrant, Entrant]
    games: int
    seed: int
    folder: Path | None = None  # where the replays go
    move_seconds: float = 60.0  # a plug-in that takes longer over a decision forfeits

    def __post_init__(self) -> None:
        if all(is_dummy(entrant.name) for entrant in self.entrants):
            raise OpponentError("the Dummy cannot play against itself")
        for entrant in self.entrants:
            if entrant.factory is None:
                check_opponent(entrant.name)
            else:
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

    def play(self, jobs: int | None = None) -> Generator[Result, None, None]:
        """The results, as they come. Closing the generator stops the workers at once."""
        plug_in_sides = [
            side
            for side, entrant in enumerate(self.entrants)
            if entrant.factory is None and is_plug_in(entrant.name)
        ]
        pending = self.schedule()
        busy: list[ArenaWorker] = []
        with ExitStack() as workers:
            for game in islice(pending, min(jobs or _cores(), _MOST_JOBS)):
                busy.append(worker := ArenaWorker(plug_in_sides, self.move_seconds))
                workers.callback(worker.stop)
                worker.begin(game)
            while busy:
                wait_for_any(busy)
                for worker in busy.copy():
                    if (result := worker.result()) is None:
                        continue
                    if (following := next(pending, None)) is None:
                        busy.remove(worker)
                    else:
                        worker.begin(following)
                    yield result

    def _derived(self, purpose: str, number: int) -> int:
        """A hash, so that an opponent's seed tells nothing of the deal's."""
        digest = hashlib.sha256(f"{self.seed} {purpose} {number}".encode()).digest()
        return int.from_bytes(digest[:8]) >> 2


def _cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1
