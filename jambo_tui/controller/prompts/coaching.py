"""The coach's plans and reasons, worded for a question."""

from collections.abc import Sequence

from jambo_tui.coach.advice import Grade, Hint, Plan, Verdict, percent
from jambo_tui.coach.lines import ShownLine
from jambo_tui.coach.reasons import Reason, explain_hint
from jambo_tui.coach.standing import standing
from jambo_tui.controller import keymap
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
WATCH_HINT = (keymap.WATCH_PLAN.key, "watch the best plan")

_MOST_CARDS_LISTED = 4
_MOST_SPARE = 2  # plans


def drop(verdict: Verdict) -> str:
    return concat(percent(verdict.best.chance), ARROW, percent(verdict.played.chance))


def at_stake(view: View) -> list[Spans]:
    """What there is to choose from. The reason for a bid names its lot."""
    decision = view.decision
    if decision is None or decision.kind in ("draw", "auction"):
        return []
    if not (decision.cards or decision.wares):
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


def of_line(line: ShownLine, style: str = "strong") -> Advice:
    ending = [(each.text, "strong" if each.differs else "muted") for each in line.figures]
    chance = percent(line.plan.chance), style
    return Advice(line.label, styled(line.words), chance, ending, line.moves)


def of_reason(reason: Reason, adviser_of: str = "") -> tuple[Advice, ...]:
    """Both lines, and the idea. `adviser_of` names who is meant by "you", if not the reader."""
    lines = of_line(reason.better, "good chip"), of_line(reason.other)
    label = adviser_of and f"To {adviser_of}"
    return (*lines, Advice(label, styled(reason.words))) if reason.words else lines


def of_hint(view: View, hint: Hint, tried: Plan | None = None) -> tuple[str, tuple[Advice, ...]]:
    """A title; then the best plan beside another, the idea, who is ahead, and spare plans."""
    reason = explain_hint(view, hint, tried)
    advice = [_of_plan(view, hint.plans[0], "Best")] if reason is None else [*of_reason(reason)]
    if hint.true_lead is not None:
        advice.append(Advice("", styled(standing(view, hint.true_lead), "muted")))
    further = [plan for plan in hint.plans[1:] if reason and plan.moves[0] != reason.other.moves[0]]
    advice += [
        _of_plan(view, plan, "Also")._replace(is_spare=True) for plan in further[:_MOST_SPARE]
    ]
    about = "your chance to win after each plan"
    if reason is not None and hint.is_moot:
        about = "the choice hardly changes your chance to win"
    elif reason is not None and reason.is_close:
        about = "a close call, with about the same chance to win"
    return f"{'Hint, in a hurry' if hint.is_hurried else 'Hint'}: {about}", tuple(advice)


def _of_plan(view: View, plan: Plan, label: str) -> Advice:
    chance = percent(plan.chance), "strong"
    return Advice(label, wordings(view, plan.moves)[0], chance, moves=plan.moves)


def styled(parts: Sequence[Part], style: str = "") -> list[Span]:
    spans: list[Span] = []
    for part in parts:
        if not isinstance(part, Mention):
            spans.append((part, style))
        elif part.kind == "card":
            spans += notation.card(part.name)
        else:
            spans.append(notation.ware_name(part.name))
    return spans
