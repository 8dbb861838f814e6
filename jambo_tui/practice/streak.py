"""The puzzle streak: ever harder puzzles, until three are missed."""

import random
from collections.abc import Iterable
from dataclasses import dataclass, replace

from pydantic import AwareDatetime, BaseModel, Field

from jambo_tui.paths import Home
from jambo_tui.practice.puzzles import Puzzle, shipped, varied
from jambo_tui.progress.log import AppendLog

LIVES = 3

_FIRST_DIFFICULTY = 600
_HARDER_BY = 50  # with each puzzle that is solved
_LEAST_CHOICE = 8  # puzzles, among which one is picked at random


class StreakTry(BaseModel):
    streak: int = Field(ge=0)  # they are numbered
    puzzle: str
    at: AwareDatetime
    is_solved: bool


@dataclass(frozen=True)
class Streak:
    number: int = 0
    score: int = 0
    lives: int = LIVES
    earlier_best: int = 0
    seen: frozenset[str] = frozenset()
    seen_last_time: frozenset[str] = frozenset()

    @classmethod
    def latest(cls, tries: Iterable[StreakTry]) -> "Streak":
        """It may be over. A try counts once, even if two windows have made it."""
        streak = cls()
        for each in sorted(tries, key=lambda each: each.streak):
            if each.streak > streak.number:
                streak = streak.following(each.streak)
            if streak.lives and each.puzzle not in streak.seen:
                streak = streak.after(each.puzzle, each.is_solved)
        return streak

    @property
    def best(self) -> int:
        return max(self.score, self.earlier_best)

    @property
    def lives_in_words(self) -> str:
        return "1 life" if self.lives == 1 else f"{self.lives} lives"

    def following(self, number: int) -> "Streak":
        return Streak(number, earlier_best=self.best, seen_last_time=self.seen)

    def after(self, puzzle: str, is_solved: bool) -> "Streak":
        score, lives = self.score + is_solved, self.lives - (not is_solved)
        return replace(self, score=score, lives=lives, seen=self.seen | {puzzle})

    def next_puzzle(self) -> Puzzle:
        """It is the same until it is answered, so leaving avoids nothing."""
        everything, stale = list(shipped().values()), self.seen | self.seen_last_time
        fresh = [each for each in everything if each.id not in stale] or everything
        floor = _FIRST_DIFFICULTY + _HARDER_BY * self.score
        fitting = [each for each in fresh if floor <= each.difficulty < floor + _HARDER_BY]
        if not fitting:
            fitting = sorted(fresh, key=lambda each: abs(each.difficulty - floor))[:_LEAST_CHOICE]
        dice = random.Random(f"{self.number} {len(self.seen)}")
        return dice.choice(varied(fitting, len(self.seen)))

    def summary(self) -> str:
        if self.lives:
            return f"Your streak is at {self.score}, with {self.lives_in_words} left."
        is_best = self.score > self.earlier_best
        best = "That is your best yet." if is_best else f"Your best is {self.best}."
        return f"Your streak is over, at {self.score}." + f" {best}" * bool(self.best)


def streak_log(home: Home) -> AppendLog[StreakTry]:
    return AppendLog(home.puzzle_streaks, StreakTry)
