"""The coach's plans and reasons, worded for a question."""

from collections.abc import Sequence

from jambo_tui.coach import reasons
from jambo_tui.coach.advice import Grade, Plan, Verdict, percent
from jambo_tui.coach.reasons import Reason
from jambo_tui.controller.prompts.question import Advice
from jambo_tui.engine import View
from jambo_tui.text import notation
from jambo_tui.text.narration import Mention, Part
from jambo_tui.text.plans import word
from jambo_tui.text.spans import ARROW, ELLIPSIS, Span, Spans, concat

GRADE_STYLES: dict[Grade | None, str] = {
    "inaccuracy": "warning",
    "mistake": "bad strong",
    "blunder": "bad chip",
}
FIND_STYLE = "good strong"
LOOKING = (("Looking at that move", "muted"), (ELLIPSIS, "muted"))

_MOST_CARDS_LISTED = 4


def drop(verdict: Verdict) -> str:
    return concat(percent(verdict.best.chance), ARROW, percent(verdict.played.chance))


def at_stake(view: View) -> list[Spans]:
    """What an auction or a draft is about."""
    decision = view.decision
    if decision is None or decision.kind == "draw" or not (decision.cards or decision.wares):
        return []
    things = [*notation.cards(decision.cards), *notation.counted_wares(decision.wares)]
    return (
        [[("On the table: ", "muted"), *things]]
        if len(set(decision.cards)) <= _MOST_CARDS_LISTED
        else []
    )


def wordings(view: View, moves: Sequence[str]) -> list[Spans]:
    """A plan in full, and then with fewer and fewer of its actions."""
    words = word(view, moves)
    gold = [(": ", ""), notation.gold(words.gold), (" gold", "")] if words.gold else []
    counts = range(len(words.clauses) - 1, 0, -1)
    starts = [words._replace(clauses=words.clauses[:count]).parts for count in counts]
    return [[*styled(words.parts), *gold], *([*styled(each), (", …", "muted")] for each in starts)]


def of_plan(view: View, plan: Plan, label: str, style: str = "strong") -> Advice:
    return Advice(label, wordings(view, plan.moves), (percent(plan.chance), style))


def of_reason(reason: Reason | None, other: str, subject: str, label: str = "Why") -> list[Advice]:
    if reason is None:
        return []
    return [Advice(label, [*map(styled, reasons.wordings(reason, other, subject))])]


def of_hint(view: View, plans: Sequence[Plan], reason: Reason | None) -> tuple[Advice, ...]:
    """The best plan, why, and the next one. Any others are spare."""
    others = [of_plan(view, plan, "or") for plan in plans[1:]]
    return (
        of_plan(view, plans[0], "Best", "good chip"),
        *of_reason(reason, "the next plan", "It"),
        *others[:1],
        *(each._replace(need="spare") for each in others[1:]),
    )


def of_verdict(view: View, verdict: Verdict, reason: Reason | None) -> tuple[Advice, ...]:
    """A graded move above the better plan, or a hard-to-find one above the obvious; and why."""
    plans = [
        of_plan(view, plan, label, "good strong")
        if is_better
        else of_plan(view, plan, label, "bad strong")._replace(need="brief")
        for (label, plan), is_better in zip(
            verdict.labelled_plans, (verdict.is_best, not verdict.is_best), strict=True
        )
    ]
    subject = "The move played" if verdict.is_best else "It"
    return *plans, *of_reason(reason, reasons.name_of_other_plan(verdict), subject)


def styled(parts: Sequence[Part]) -> list[Span]:
    spans: list[Span] = []
    for part in parts:
        if not isinstance(part, Mention):
            spans.append((part, ""))
        elif part.kind == "card":
            spans += notation.card(part.name)
        else:
            spans.append(notation.ware_name(part.name))
    return spans
