"""Opponents against each other: many games, on all cores, with seats swapped on the same deals.

A *side* is 0 for A and 1 for B, whichever seat each takes.
"""

import asyncio
import hashlib
import math
import os
import time
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from jambo_tui.engine import Game, IllegalMove
from jambo_tui.engine.rules.transitions import TURN_LIMIT
from jambo_tui.opponent_listing import check_opponent
from jambo_tui.opponents import (
    Opponent,
    OpponentError,
    create_opponent,
    is_dummy,
    is_plug_in,
    title_of,
    variant_for,
)
from jambo_tui.processes import Worker, WorkerError, WorkerTimeout
from jambo_tui.text.sanitize import printable

_MOST_JOBS = 64
_Z = 1.96  # for a 95% interval


class ArenaError(Exception):
    """The series cannot go on."""


@dataclass(frozen=True)
class Entrant:
    name: str
    # Makes the opponent from a seed, if the name alone cannot. It must survive pickling.
    factory: Callable[[int], Opponent] | None = None

    def create(self, seed: int) -> Opponent:
        return create_opponent(self.name, seed) if self.factory is None else self.factory(seed)


@dataclass
class Thinking:
    """The time that one side took over the decisions at which it had a choice."""

    decisions: int = 0
    seconds: float = 0.0
    longest: float = 0.0

    def add(self, other: "Thinking") -> None:
        self.decisions += other.decisions
        self.seconds += other.seconds
        self.longest = max(self.longest, other.longest)


@dataclass
class Result:
    winner: int | None = None  # a side; None if the game was stopped unfinished
    turns: int = 0  # the winner's own
    thinking: tuple[Thinking, Thinking] = field(default_factory=lambda: (Thinking(), Thinking()))
    forfeit: str = ""  # what the loser did wrong, if anything
    unsaved: str = ""  # why the replay could not be written, if so


class Progress(NamedTuple):
    moves: list[str]  # since the last report
    asked: int  # the side that must now answer


class _Forfeit(Exception):
    """The message completes "it ..."."""


@dataclass(frozen=True)
class ArenaGame:
    """One game of a series, ready to be sent to a worker."""

    entrants: tuple[Entrant, Entrant]
    first: int  # the side that takes seat 0
    variant: str
    deal: int
    seeds: tuple[int, int]  # the opponents' own
    folder: Path | None

    def play(self) -> Result:
        return next(report for report in self.play_reporting() if isinstance(report, Result))

    def play_reporting(self) -> Iterator[Progress | Result]:
        """Yields the progress before each decision, and then the result."""
        game, result = Game.new(self.deal, self.variant), Result()
        opponents: dict[int, Opponent] = {}
        moves: list[str] = []
        while (seat := game.to_move) is not None and game.turn <= TURN_LIMIT:
            yield Progress(moves[-1:], seat ^ self.first)
            try:
                moves.append(self._move(game, seat, opponents, result))
            except _Forfeit as forfeit:
                result.forfeit = printable(str(forfeit), 200)
                break
        yield self._conclude(game, moves, result, seat if result.forfeit else None)

    def forfeited(self, moves: list[str], side: int, offence: str) -> Result:
        """The result of a game whose process was lost after these moves."""
        game = Game.new(self.deal, self.variant)
        for move in moves:
            game.play(move)
        return self._conclude(game, moves, Result(forfeit=offence), side ^ self.first)

    def _conclude(
        self, game: Game, moves: list[str], result: Result, forfeiting_seat: int | None
    ) -> Result:
        winner = game.winner if forfeiting_seat is None else 1 - forfeiting_seat
        if winner is not None:
            result.winner, result.turns = winner ^ self.first, (game.turn + 1 - winner) // 2
        if self.folder is not None:
            result.unsaved = self._save(moves, forfeiting_seat)
        return result

    def _move(self, game: Game, seat: int, opponents: dict[int, Opponent], result: Result) -> str:
        side, view = seat ^ self.first, game.view(seat)
        try:
            if side not in opponents:
                opponents[side] = self.entrants[side].create(self.seeds[side])
            began = time.perf_counter()
            answer = opponents[side].choose(view)
            spent = time.perf_counter() - began
            text = str(answer)
        except (Exception, SystemExit) as error:  # a plug-in may raise anything
            raise _Forfeit(f"failed with {type(error).__name__}: {error}") from error
        if len(game.legal_moves()) > 1:
            result.thinking[side].add(Thinking(1, spent, spent))
        try:
            game.play(text)
        except IllegalMove as error:
            raise _Forfeit(f"made an illegal move: {error}") from error
        return text

    def _save(self, moves: list[str], forfeiting_seat: int | None) -> str:
        # Replays need pydantic, which is slow to import and large.
        from jambo_tui.replay import Header, Player, Recorder

        first, second = (self.entrants[seat ^ self.first].name for seat in (0, 1))
        header = Header.of(
            Game.new(self.deal, self.variant),
            kind="arena",
            players=(Player(title_of(first), first), Player(title_of(second), second)),
            seed=self.deal,
            fresh=False,
        )
        recorder = Recorder.start(self.folder, header)
        for move in moves:
            recorder.move(move)
        if forfeiting_seat is not None:
            recorder.resign(forfeiting_seat, "illegal-move")
        problem = recorder.problem
        recorder.close()
        return problem or ""


@dataclass(frozen=True)
class Series:
    """Many games. The same seed gives the same ones, however many workers play them."""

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
        workers = [Worker(may_print=True) for _ in range(min(jobs or _cores(), _MOST_JOBS))]
        pending = self.schedule()
        results: asyncio.Queue[Result | Exception] = asyncio.Queue()

        async def play_pending(worker: Worker) -> None:
            try:
                for game in pending:
                    results.put_nowait(await self._play_in(worker, game))
            except Exception as error:  # noqa: BLE001 - it is raised again below
                results.put_nowait(error)

        with asyncio.Runner() as runner:
            tasks = [runner.get_loop().create_task(play_pending(worker)) for worker in workers]
            try:
                for _ in range(self.games):
                    if isinstance(result := runner.run(results.get()), Exception):
                        raise result
                    yield result
            finally:
                for task in tasks:
                    task.cancel()
                runner.run(asyncio.wait(tasks))
                for worker in workers:
                    runner.run(worker.stop())

    async def _play_in(self, worker: Worker, game: ArenaGame) -> Result:
        """A plug-in forfeits the game if the worker dies, or is late with its move."""
        plug_ins = self._plug_in_sides
        moves: list[str] = []
        asked: int | None = None  # the side that is thinking
        try:
            await worker.start()
            worker.send(game.play_reporting if plug_ins else game.play)
            while True:
                report = await worker.receive(self.move_seconds if asked in plug_ins else math.inf)
                if isinstance(report, Result):
                    return report
                moves += report.moves
                asked = report.asked
        except WorkerError as error:
            if asked is None:
                raise ArenaError(printable(f"a worker process {error}")) from error
            late = f"took more than {self.move_seconds:g} s over a move"
            offence = late if isinstance(error, WorkerTimeout) else printable(str(error), 200)
            # A plug-in's own thread may end the process while the other side thinks.
            return game.forfeited(moves, asked if asked in plug_ins else plug_ins[0], offence)

    @cached_property
    def _plug_in_sides(self) -> list[int]:
        return [
            side
            for side, entrant in enumerate(self.entrants)
            if entrant.factory is None and is_plug_in(entrant.name)
        ]

    def _derived(self, purpose: str, number: int) -> int:
        """A hash, so that an opponent's seed tells nothing of the deal's."""
        digest = hashlib.sha256(f"{self.seed} {purpose} {number}".encode()).digest()
        return int.from_bytes(digest[:8]) >> 2


def _cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval of a rate of wins. Unlike the textbook one, it holds near 0 and 1."""
    if games == 0:
        return 0.0, 1.0
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    spread = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return max(0.0, centre - spread), min(1.0, centre + spread)


class Tally:
    """The results of a series, added up. Each list holds A's figure, then B's."""

    def __init__(self, names: tuple[str, str], seed: int) -> None:
        self.names = [printable(name) for name in names]
        self.seed = seed
        self.games = 0
        self.wins = [0, 0]
        self.forfeits = [0, 0]
        self.first_offence = ["", ""]
        self.thinking = [Thinking(), Thinking()]
        self._turns = [0, 0]  # over the games won and played out

    @property
    def unfinished(self) -> int:
        return self.games - sum(self.wins)

    def add(self, result: Result) -> None:
        self.games += 1
        for total, thinking in zip(self.thinking, result.thinking, strict=True):
            total.add(thinking)
        if result.winner is None:
            return
        self.wins[result.winner] += 1
        if result.forfeit:
            loser = 1 - result.winner
            self.forfeits[loser] += 1
            self.first_offence[loser] = self.first_offence[loser] or result.forfeit
        else:
            self._turns[result.winner] += result.turns

    def mean_turns(self, *sides: int) -> float | None:
        """The winner's own turns, in the games that these sides won without a forfeit."""
        games = sum(self.wins[side] - self.forfeits[1 - side] for side in sides)
        return round(sum(self._turns[side] for side in sides) / games, 2) if games else None

    def as_data(self) -> dict[str, object]:
        return {
            "opponents": self.names,
            "seed": self.seed,
            "games": self.games,
            "wins": self.wins,
            "unfinished": self.unfinished,
            "forfeits": self.forfeits,
            "intervals": [
                [round(bound, 4) for bound in wilson_interval(wins, self.games)]
                for wins in self.wins
            ],
            "mean_turns": self.mean_turns(0, 1),
            "turns_to_win": [self.mean_turns(0), self.mean_turns(1)],
            "mean_decision_ms": [round(_mean_ms(thinking), 3) for thinking in self.thinking],
            "longest_decision_ms": [round(1000 * side.longest, 3) for side in self.thinking],
        }

    def as_text(self) -> str:
        rows = [["", "Wins", "Share", "95% interval", "Turns to win", "Decision", "Longest"]]
        rows += [self._row(side) for side in (0, 1)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        table = [
            "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
            for name, *cells in rows
        ]
        return "\n".join([*table, "", *self._remarks()])

    def _row(self, side: int) -> list[str]:
        wins, thinking, turns = self.wins[side], self.thinking[side], self.mean_turns(side)
        low, high = wilson_interval(wins, self.games)
        return [
            self.names[side],
            f"{wins:,}",
            f"{wins / self.games:.1%}" if self.games else "-",
            f"{100 * low:.1f}-{high:.1%}",
            "-" if turns is None else f"{turns:.1f}",
            f"{_mean_ms(thinking):.2f} ms" if thinking.decisions else "-",
            f"{1000 * thinking.longest:.0f} ms" if thinking.decisions else "-",
        ]

    def _remarks(self) -> Iterator[str]:
        unfinished = f", {self.unfinished:,} stopped unfinished" if self.unfinished else ""
        yield f"{_games(self.games)}{unfinished}. Seed {self.seed}."
        for name, count, offence in zip(self.names, self.forfeits, self.first_offence, strict=True):
            if count:
                yield f"{name} forfeited {_games(count)}. In the first, it {offence}"


def _games(count: int) -> str:
    return "1 game" if count == 1 else f"{count:,} games"


def _mean_ms(thinking: Thinking) -> float:
    return 1000 * thinking.seconds / max(1, thinking.decisions)
