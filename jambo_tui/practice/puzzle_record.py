"""A player's first tries at puzzles, the rating that they make, and the puzzle that fits it."""

import asyncio
import random
from collections.abc import Collection, Iterable
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

from pydantic import AwareDatetime, BaseModel, Field

from jambo_tui.paths import Home
from jambo_tui.practice.puzzles import THEMES, Puzzle, shipped, varied
from jambo_tui.practice.series import PracticeSeries
from jambo_tui.practice.streak import Streak, StreakTry, streak_log
from jambo_tui.progress.log import AppendLog
from jambo_tui.progress.rating import Rating
from jambo_tui.progress.wording import rating_in_words

_DIFFICULTY_DEVIATION = 100.0  # a difficulty is an estimate
_EASIER_BY = 50  # than the rating, so that most puzzles are solved
_NEAREST = 12  # puzzles, among which one is picked at random
# A newcomer's first puzzles: two actions, and one new idea in each.
_FIRST = ("qeq72", "pp7e5", "985vc", "4w273", "txsqv")
_EASIEST, _HARDER_BY = 400, 80  # a few early successes must not lead to a leap


class PuzzleTry(BaseModel):
    puzzle: str
    at: AwareDatetime
    difficulty: int = Field(ge=0, le=10_000)  # as it then was
    is_solved: bool  # with no wrong move, and no hint beyond the idea


class ThemeRecord(NamedTuple):
    theme: str | None  # None for all puzzles
    puzzles: int
    tried: int
    solved: int


class PuzzleRecord:
    def __init__(self, tries: Iterable[PuzzleTry], problem: str = "") -> None:
        self.problem = problem
        self.tries: dict[str, PuzzleTry] = {}
        self.ratings = [Rating()]
        for each in tries:
            if self.tries.setdefault(each.puzzle, each) is each:
                self.ratings.append(self.rating_after(each.difficulty, each.is_solved))

    @classmethod
    def read(cls, home: Home) -> "PuzzleRecord":
        log = _log(home).read()
        return cls(log.entries, log.problem)

    @property
    def rating(self) -> Rating:
        return self.ratings[-1]

    def rating_after(self, difficulty: int, is_solved: bool) -> Rating:
        return self.rating.after(Rating(difficulty, _DIFFICULTY_DEVIATION), is_solved)

    def summary(self) -> str:
        text = "Each is a last turn that you can win for certain. Try one, to get a rating."
        if self.tries:
            solved = sum(each.is_solved for each in self.tries.values())
            text = f"Your puzzle rating is {rating_in_words(self.rating)}."
            text += f" You solved {solved} of {len(self.tries)} cleanly."
        return f"{text} {self.problem}".strip()

    def by_theme(self) -> list[ThemeRecord]:
        """All puzzles together come first."""
        return [record for record in map(self._of_theme, [None, *THEMES]) if record.puzzles]

    def _of_theme(self, theme: str | None) -> ThemeRecord:
        puzzles = _with_theme(theme)
        tries = [self.tries[each.id] for each in puzzles if each.id in self.tries]
        return ThemeRecord(theme, len(puzzles), len(tries), sum(each.is_solved for each in tries))

    def next_puzzle(self, theme: str | None = None, seen: Collection[str] = ()) -> Puzzle:
        """A new one if any is left, or else one that was missed. `seen` come last of all."""
        first = [each for each in _FIRST if each not in self.tries and each not in seen]
        if theme is None and first and len(self.tries) < len(_FIRST):
            return shipped()[first[0]]
        # While the rating is unsure, it is taken at its lower side.
        wanted = self.rating.value - self.rating.deviation / 2 - _EASIER_BY
        if theme is None:
            wanted = min(wanted, _EASIEST + _HARDER_BY * len(self.tries))

        def staleness(puzzle: Puzzle) -> int:
            tried = self.tries.get(puzzle.id)
            return 3 if puzzle.id in seen else 0 if tried is None else 1 + tried.is_solved

        puzzles = _with_theme(theme)
        freshest = min(map(staleness, puzzles))
        puzzles = [each for each in puzzles if staleness(each) == freshest]
        puzzles.sort(key=lambda each: abs(each.difficulty - wanted))
        # Seeded, so that a puzzle that was left unanswered comes back.
        return random.Random(len(self.tries)).choice(varied(puzzles[:_NEAREST], len(self.tries)))


class PosedPuzzle(NamedTuple):
    puzzle: Puzzle
    rating: Rating
    outcomes: (
        tuple[Rating, Rating] | None
    )  # after a miss and a success; None if it was tried before
    problem: str
    streak: Streak | None = None  # as it stands before this puzzle


class PuzzleSeries(PracticeSeries):
    """One sitting. The disk and the arithmetic are left to threads."""

    def __init__(self, home: Home, theme: str | None = None) -> None:
        super().__init__()
        self._home = home
        self.theme = theme
        self._seen: set[str] = set()

    async def pose(self, puzzle: Puzzle | None = None) -> PosedPuzzle:
        """The next puzzle, unless one is given."""
        await self.wait_until_saved()
        return await asyncio.to_thread(self._pose, puzzle)

    def record(self, puzzle: Puzzle, is_solved: bool) -> asyncio.Future[str]:
        """Note the outcome of the puzzle that was posed last."""
        return self._save(partial(self._append, puzzle, is_solved))

    def _append(self, puzzle: Puzzle, is_solved: bool) -> str:
        now = datetime.now(UTC)
        entry = PuzzleTry(
            puzzle=puzzle.id, at=now, difficulty=puzzle.difficulty, is_solved=is_solved
        )
        return _log(self._home).append(entry, key=lambda each: each.puzzle)

    def _pose(self, puzzle: Puzzle | None) -> PosedPuzzle:
        record = PuzzleRecord.read(self._home)
        puzzle = puzzle or record.next_puzzle(self.theme, self._seen)
        self._seen.add(puzzle.id)
        missed, solved = (record.rating_after(puzzle.difficulty, each) for each in (False, True))
        outcomes = None if puzzle.id in record.tries else (missed, solved)
        return PosedPuzzle(puzzle, record.rating, outcomes, record.problem)


class StreakSeries(PuzzleSeries):
    """It goes on with the latest streak, or begins another. First tries are rated here too."""

    def __init__(self, home: Home) -> None:
        super().__init__(home)
        self._streak = Streak()
        self._tries: list[StreakTry] = []  # so that it goes on even if they cannot be saved

    def _append(self, puzzle: Puzzle, is_solved: bool) -> str:
        number, now = self._streak.number, datetime.now(UTC)
        self._tries.append(StreakTry(streak=number, puzzle=puzzle.id, at=now, is_solved=is_solved))
        problem = streak_log(self._home).append(self._tries[-1])
        return super()._append(puzzle, is_solved) or problem

    def _pose(self, puzzle: Puzzle | None) -> PosedPuzzle:
        log = streak_log(self._home).read()
        latest = Streak.latest([*log.entries, *self._tries])
        self._streak = latest if latest.lives else latest.following(latest.number + 1)
        posed = super()._pose(self._streak.next_puzzle())
        return posed._replace(streak=self._streak, problem=log.problem or posed.problem)


def _with_theme(theme: str | None) -> list[Puzzle]:
    return [each for each in shipped().values() if theme is None or theme in each.themes]


def _log(home: Home) -> AppendLog[PuzzleTry]:
    return AppendLog(home.puzzles, PuzzleTry)
