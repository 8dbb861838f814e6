"""How the coach's advice is written on screen."""

from collections.abc import Iterator, Sequence

from jambo_tui.coach.advice import Grade, Plan, percent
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


def a_grade(grade: Grade) -> str:
    return f"an {grade}" if grade == "inaccuracy" else f"a {grade}"


def at_stake(view: View) -> list[Spans]:
    """What an auction or a draft is about."""
    decision = view.decision
    if decision is None or decision.kind == "draw" or not (decision.cards or decision.wares):
        return []
    things = [*notation.cards(decision.cards), *notation.counted_wares(decision.wares)]
    return [[("On the table: ", "muted"), *things]] if width_of(things) < 50 else []


def wordings(view: View, moves: Sequence[str]) -> Iterator[Spans]:
    """A plan in full, and then with fewer and fewer of its actions."""
    wording = word(view, moves)
    gold = [(": ", ""), notation.gold(wording.gold), (" gold", "")] if wording.gold else []
    yield [*_styled(wording.parts), *gold]
    for count in range(len(wording.clauses) - 1, 0, -1):
        shorter = wording._replace(clauses=wording.clauses[:count])
        yield [*_styled(shorter.parts), (", …", "muted")]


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
    for spans in wordings(view, plan.moves):
        rows = wrap([*lead, *spans], width, width_of(lead))
        if len(rows) <= most:
            return list(rows)
    shown = wrap([*lead, *spans], width - 2, width_of(lead))[:most]
    return [*shown[:-1], [*shown[-1], (" …", "muted")]]


def ranking_rows(view: View, plans: Sequence[Plan], width: int, height: int) -> list[Spans]:
    """The best plan comes whole. The next two get a row each, and more if any are left."""
    best, *others = plans
    rows = plan_rows(view, best, width, height - min(2, len(others)), "Best ", "good chip")
    for place, plan in enumerate(others):
        reserved = int(place == 0 and len(others) > 1)
        if (most := height - len(rows) - reserved) > 0:
            rows += plan_rows(view, plan, width, most, "  or ")
    return rows


def _styled(parts: Sequence[Part]) -> list[Span]:
    spans: list[Span] = []
    for part in parts:
        if not isinstance(part, Mention):
            spans.append((part, ""))
        elif part.kind == "card":
            spans += notation.card(part.name)
        else:
            spans.append((part.name, f"{part.name} strong"))
    return spans
