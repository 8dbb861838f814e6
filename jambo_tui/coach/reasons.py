"""Why one plan is better than another: both lines as they are shown, and a sentence on the idea.

Like advice, a reason needs only a view. In its words, "you" is whoever had the choice.
"""

from collections.abc import Sequence
from typing import NamedTuple

from jambo_tui.coach import standing
from jambo_tui.coach.advice import Hint, Plan, Verdict
from jambo_tui.coach.ideas import Idea, idea_of
from jambo_tui.coach.ideas.answers import speaks_against
from jambo_tui.coach.lines import ShownLine, shown_line
from jambo_tui.coach.projection import Projection
from jambo_tui.engine import View
from jambo_tui.text.narration import Part

_SLIGHT_LESSONS = {"same_result": 0} | dict.fromkeys(
    (
        "hopeless",
        "more_draws",
        "saves_actions",
        "acts_first",
        "needs_fewer_actions",
        "earns_bonus",
    ),
    1,
)


class Reason(NamedTuple):
    better: ShownLine
    other: ShownLine
    idea: Idea | None
    lot: Sequence[Part]  # what an auction's lot is worth

    @property
    def words(self) -> list[Part]:
        """All that is said beneath the two lines. It may be nothing."""
        sentence = [] if self.idea is None else self.idea.sentence
        return [*self.lot, *[" "] * bool(self.lot and sentence), *sentence]

    @property
    def lesson(self) -> int:
        """How much there is to learn from it: 0, 1 or 2."""
        return 0 if self.idea is None else _SLIGHT_LESSONS.get(self.idea.kind, 2)

    @property
    def is_close(self) -> bool:
        return self.better.plan.is_as_good_as(self.other.plan)


class Side(NamedTuple):
    """A plan to compare. If it `is_played`, the coach has added all but its first move."""

    label: str
    plan: Plan
    is_played: bool = False


def explain(view: View, better: Side, other: Side, lot_worth: int | None = None) -> Reason:
    ours, theirs = (Projection.of(view, side.plan.moves) for side in (better, other))
    ours, theirs = ours.followed_by(theirs), theirs.followed_by(ours)
    idea = idea_of(ours, theirs, lot_worth)
    if view.last_turn and better.plan.is_lost:
        idea = Idea.of("hopeless")
    # In a last turn, a lot is worth only what it sells for at once.
    if lot_worth is not None and (view.last_turn or speaks_against(ours, theirs, lot_worth, idea)):
        lot_worth = None
    return Reason(
        shown_line(better.label, better.plan, ours, theirs, better.is_played),
        shown_line(other.label, other.plan, theirs, ours, other.is_played),
        idea,
        [] if lot_worth is None else standing.lot_worth(view, lot_worth),
    )


def explain_hint(view: View, hint: Hint, tried: Plan | None = None) -> Reason | None:
    """The best plan against one that was `tried`, or else the one that there is most to learn from.

    The next best is often the same plan in another order. There is no reason for the only move.
    """
    best, *others = hint.plans
    sides = [Side(_label(plan, best), plan) for plan in others]
    if tried is not None and tried.moves[0] != best.moves[0]:
        sides = [Side("Yours", tried, True)]
    elif hint.lot_worth is not None:
        sides = [side for side in sides if side.plan.moves[0] == "pass"] or sides
    reasons = [explain(view, Side("Best", best), side, hint.lot_worth) for side in sides]
    return max(reasons, key=lambda each: (each.lesson, not each.is_close), default=None)


def explain_verdict(view: View, verdict: Verdict) -> Reason | None:
    """The best plan against the one played; or if that was the best, against its alternative."""
    played = Side("Played", verdict.played, True)
    if not verdict.is_best:
        return explain(view, Side("Better", verdict.best), played, verdict.lot_worth)
    if verdict.alternative is None:
        return None
    label = "Obvious" if verdict.is_hard_to_find else _label(verdict.alternative, verdict.best)
    return explain(view, played, Side(label, verdict.alternative), verdict.lot_worth)


def _label(plan: Plan, best: Plan) -> str:
    """A plan that is shown for what it teaches must not pass for a second choice."""
    return "Or" if Verdict(plan, best).grade is None else "Worse"


def best_moves(view: View, verdict: Verdict) -> Sequence[str]:
    """All that is shown of the best plan."""
    reason = explain_verdict(view, verdict)
    return verdict.best.moves if reason is None else reason.better.moves
