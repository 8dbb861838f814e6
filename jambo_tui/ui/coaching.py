"""How the coach's advice is written on screen."""

from collections.abc import Iterator, Sequence

from textual.geometry import Size

from jambo_tui.coach.advice import Grade, Plan, percent
from jambo_tui.coach.wording import word
from jambo_tui.engine import View
from jambo_tui.narration import Mention, Part
from jambo_tui.ui import naming
from jambo_tui.ui.spans import Span, Spans, first_fitting, width_of, wrap
from jambo_tui.ui.widgets.prompt import Prompt
from jambo_tui.ui.widgets.table import Table

GRADE_INKS: dict[Grade | None, str] = {
    "inaccuracy": "warning",
    "mistake": "bad strong",
    "blunder": "bad chip",
}


def a_grade(grade: Grade) -> str:
    return f"an {grade}" if grade == "inaccuracy" else f"a {grade}"


def room_in(table: Table) -> Size:
    """The columns and rows inside a table's prompt, which has none until it is laid out."""
    width, height = table.query_one(Prompt).size
    return Size(max(width - 4, 40), max(height - 2, 5))


def at_stake(view: View) -> list[Spans]:
    """What an auction or a draft is about."""
    decision = view.decision
    if decision is None or decision.name == "draw" or not (decision.cards or decision.wares):
        return []
    things = [*naming.cards(decision.cards), *naming.counted_wares(decision.wares)]
    return [[("On the table: ", "muted"), *things]] if width_of(things) < 50 else []


def wordings(view: View, moves: Sequence[str]) -> Iterator[Spans]:
    """A plan in full, and then with fewer and fewer of its actions."""
    wording = word(view, moves)
    gold = [(": ", ""), naming.gold(wording.gold), (" gold", "")] if wording.gold else []
    yield [*_inked(wording.parts), *gold]
    for count in range(len(wording.clauses) - 1, 0, -1):
        shorter = wording._replace(clauses=wording.clauses[:count])
        yield [*_inked(shorter.parts), (", …", "muted")]


def one_line(view: View, moves: Sequence[str], width: int) -> Spans:
    return first_fitting(width, *wordings(view, moves))


def titled(title: str, view: View, moves: Sequence[str], width: int) -> str:
    """A prompt's title with a plan after it. The title's details give way to the first action."""
    plans = ["".join(text for text, _ in spans) for spans in wordings(view, moves)]
    titles = [f"{head} · hint: {plan}" for head in (title, title.split(":")[0]) for plan in plans]
    return next((each for each in titles if len(each) <= width), title)


def plan_rows(
    view: View, plan: Plan, width: int, most: int, label: str, ink: str = "strong"
) -> list[Spans]:
    """A plan under its chance to win, with as much of it as fits in `most` rows."""
    lead = [(label, "muted"), (f"{percent(plan.chance):>4}", ink), ("  ", "")]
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


def _inked(parts: Sequence[Part]) -> list[Span]:
    spans: list[Span] = []
    for part in parts:
        if not isinstance(part, Mention):
            spans.append((part, ""))
        elif part.kind == "card":
            spans += naming.card(part.name)
        else:
            spans.append((part.name, f"{part.name} strong"))
    return spans
