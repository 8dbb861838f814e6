"""How the coach's advice is written on screen."""

from collections.abc import Iterable, Iterator, Sequence

from jambo_tui.coach import reasons
from jambo_tui.coach.advice import Grade, Plan, Verdict, percent
from jambo_tui.coach.reasons import Reason
from jambo_tui.engine import View
from jambo_tui.text import notation
from jambo_tui.text.narration import Mention, Part
from jambo_tui.text.plan_wording import word
from jambo_tui.text.spans import Span, Spans, first_fitting, width_of, wrap

GRADE_STYLES: dict[Grade | None, str] = {
    "inaccuracy": "warning",
    "mistake": "bad strong",
    "blunder": "bad chip",
}
FIND_STYLE = "good strong"

_CHANCE_WIDTH = 6  # with the gap after it


def drop(verdict: Verdict) -> str:
    return f"{percent(verdict.best.chance)} → {percent(verdict.played.chance)}"


def at_stake(view: View) -> list[Spans]:
    """What an auction or a draft is about."""
    decision = view.decision
    if decision is None or decision.kind == "draw" or not (decision.cards or decision.wares):
        return []
    things = [*notation.cards(decision.cards), *notation.counted_wares(decision.wares)]
    return [[("On the table: ", "muted"), *things]] if width_of(things) < 50 else []


def wordings(view: View, moves: Sequence[str]) -> Iterator[Spans]:
    """A plan in full, and then with fewer and fewer of its actions."""
    words = word(view, moves)
    gold = [(": ", ""), notation.gold(words.gold), (" gold", "")] if words.gold else []
    yield [*styled(words.parts), *gold]
    for count in range(len(words.clauses) - 1, 0, -1):
        shorter = words._replace(clauses=words.clauses[:count])
        yield [*styled(shorter.parts), (", …", "muted")]


def one_line(view: View, moves: Sequence[str], width: int) -> Spans:
    return first_fitting(width, *wordings(view, moves))


def titled(title: str, view: View, moves: Sequence[str], width: int) -> str:
    """A prompt's title with a plan after it. The title's details give way to the first action."""
    plans = ["".join(text for text, _ in spans) for spans in wordings(view, moves)]
    titles = [f"{head} · hint: {plan}" for head in (title, title.split(":")[0]) for plan in plans]
    return next((each for each in titles if len(each) <= width), title)


def plan_rows(
    view: View, plan: Plan, width: int, most: int, label: str, style: str = "strong"
) -> list[Spans]:
    """A plan under its chance to win, with as much of it as fits in `most` rows."""
    lead = [(label, "muted"), (f"{percent(plan.chance):>4}", style), ("  ", "")]
    return _fitted(lead, wordings(view, plan.moves), width, most)


def reason_rows(
    reason: Reason, other: str, width: int, most: int, indent: int, subject: str = "It"
) -> list[Spans]:
    """In line with the words of plans whose labels are `indent` wide."""
    lead = [("Why  ".rjust(indent + _CHANCE_WIDTH), "muted")]
    return _fitted(lead, map(styled, reasons.wordings(reason, other, subject)), width, most)


def nudge_rows(reason: Reason, width: int) -> list[Spans]:
    """The reason for a better move that is not shown."""
    return _fitted([], map(styled, reasons.wordings(reason, "yours", "That move")), width, 2)


def ranking_rows(
    view: View, plans: Sequence[Plan], reason: Reason | None, width: int, height: int
) -> list[Spans]:
    """The best plan, why, and the next one come first. Others get the rows that are left."""
    best, *others = plans
    rows = plan_rows(view, best, width, height - 2 * bool(others), "Best ", "good chip")
    if reason is not None:
        rows += reason_rows(reason, "the next plan", width, height - len(rows) - 1, len("Best "))
    for place, plan in enumerate(others):
        reserved = int(place == 0 and len(others) > 1 and height - len(rows) > 1)
        if (most := height - len(rows) - reserved) > 0:
            rows += plan_rows(view, plan, width, most, "  or ")
    return rows


def verdict_rows(
    view: View, verdict: Verdict, reason: Reason | None, width: int, height: int
) -> list[Spans]:
    """A graded move above the better plan, or a hard-to-find one above the obvious; and why."""
    (top, played), (bottom, other) = (
        (f"{label:8}", plan) for label, plan in verdict.labelled_plans
    )
    long = max(1, height - 3)  # for the plan that is worth reading whole
    if verdict.is_best:
        rows = plan_rows(view, played, width, long, top, "good strong")
        rows += plan_rows(view, other, width, 1, bottom, "bad strong")
    else:
        rows = plan_rows(view, played, width, 1, top, "bad strong")
        rows += plan_rows(view, other, width, long, bottom, "good strong")
    if reason is None:
        return rows
    other_name = reasons.name_of_other_plan(verdict)
    subject = "The move played" if verdict.is_best else "It"
    return rows + reason_rows(reason, other_name, width, height - len(rows), len(top), subject)


def _fitted(lead: Spans, variants: Iterable[Spans], width: int, most: int) -> list[Spans]:
    """The first variant that fits in `most` rows, or else the start of the last."""
    for spans in variants:
        rows = wrap([*lead, *spans], width, width_of(lead))
        if len(rows) <= most:
            return list(rows)
    shown = wrap([*lead, *spans], width - 2, width_of(lead))[: max(1, most)]
    return [*shown[:-1], [*shown[-1], (" …", "muted")]]


def styled(parts: Sequence[Part]) -> list[Span]:
    spans: list[Span] = []
    for part in parts:
        if not isinstance(part, Mention):
            spans.append((part, ""))
        elif part.kind == "card":
            spans += notation.card(part.name)
        else:
            spans.append((part.name, f"{part.name} strong"))
    return spans
