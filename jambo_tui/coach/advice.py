"""Advice on one decision. It is given a view and nothing else, so no hidden card can sway it."""

import time
from typing import Literal, NamedTuple, Self

from jambo_tui.coach.analyst import BLUNDER_ITERATIONS, HINT_ITERATIONS, QUICK_ITERATIONS, analyst
from jambo_tui.engine import View
from jambo_tui.opponents import RatedMove

Grade = Literal["inaccuracy", "mistake", "blunder"]

# The least that each loses, in points: hundredths of the chance to win.
GRADES: dict[Grade, int] = {"blunder": 15, "mistake": 10, "inaccuracy": 5}
_RECHECK_LOSS = 0.025
_SAME_CHANCE = 0.02
_MOST_PLANS = 4


class Plan(NamedTuple):
    """The rest of a turn, as far as it can be foreseen, and the chance to win after it."""

    moves: tuple[str, ...]
    chance: float

    @classmethod
    def of(cls, rated: RatedMove) -> Self:
        return cls(tuple(map(str, rated.line)), rated.chance)


class Hint(NamedTuple):
    plans: tuple[Plan, ...]  # the best first; no two begin alike
    is_hurried: bool  # a deadline cut the search short


class Verdict(NamedTuple):
    played: Plan  # the move, and the best that could follow it
    best: Plan

    @property
    def move(self) -> str:
        return self.played.moves[0]

    @property
    def move_alone(self) -> Plan:
        """For showing what was played without what should have followed."""
        return Plan((self.move,), self.played.chance)

    @property
    def loss(self) -> float:
        return max(0.0, self.best.chance - self.played.chance)

    @property
    def points(self) -> int:
        """The difference between the two percentages that a player is shown."""
        return max(0, round(100 * self.best.chance) - round(100 * self.played.chance))

    @property
    def grade(self) -> Grade | None:
        return next((grade for grade, least in GRADES.items() if self.points >= least), None)

    @property
    def is_clearly_bad(self) -> bool:
        return self.points >= GRADES["mistake"]


def hint(view: View, deadline: float | None = None) -> Hint:
    ranking = analyst().rank(view, HINT_ITERATIONS, deadline)
    # A search stops a little before its deadline.
    is_hurried = deadline is not None and time.monotonic() > deadline - 0.02
    return Hint(_distinct(list(map(Plan.of, ranking))), is_hurried)


def judge(view: View, move: str, deadline: float | None = None) -> Verdict:
    """Only the hint's own search can fault a move, so following a hint is never a mistake."""
    verdict = compare(analyst().rank(view, QUICK_ITERATIONS, deadline), move)
    if verdict.loss < _RECHECK_LOSS:
        return verdict
    verdict = compare(analyst().rank(view, HINT_ITERATIONS, deadline), move)
    if verdict.grade != "blunder":
        return verdict
    # A search can miss the one plan that would have saved a move, so a longer one decides.
    longer = compare(analyst().rank(view, BLUNDER_ITERATIONS, deadline), move)
    return longer if longer.grade != "blunder" else verdict


def compare(ranking: list[RatedMove], move: str) -> Verdict:
    for rated in ranking:
        if str(rated.move) == move:
            return Verdict(Plan.of(rated), Plan.of(ranking[0]))
    raise ValueError(f"{move!r} is not a legal move here")


def _distinct(plans: list[Plan]) -> tuple[Plan, ...]:
    """The best few, without those that only put an equally good one's moves in another order."""
    kept: list[Plan] = []
    for plan in plans:
        reorderings = [other for other in kept if sorted(other.moves) == sorted(plan.moves)]
        if not reorderings or reorderings[-1].chance - plan.chance > _SAME_CHANCE:
            kept.append(plan)
    return tuple(kept[:_MOST_PLANS] if len(kept) > 1 else plans[:2])


def percent(chance: float) -> str:
    """Never 0% or 100% by rounding alone."""
    if 1e-5 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-5 else f"{round(100 * chance)}%"
