"""Choosing the longest of a question's wordings that fit the prompt."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from textual.geometry import Size

from jambo_tui.controller.prompts.question import Advice, Passage, Question
from jambo_tui.text.spans import Span, Spans
from jambo_tui.ui.toolkit.canvas import width_of, wrap

RECAP_WIDTH, RECAP_LINES = 76, 3
_MOST_ROWS_SIDE_BY_SIDE = 7  # with more, the smallest window has no room for the reason
_RULE: Span = (" │ ", "faint")
_ENDS_ON: Span = ("→ ", "muted")


def title_of(question: Question, width: int) -> str:
    """With the hinted plan after it. The title's details give way to the plan's first action."""
    title = question.title
    plans = ["".join(text for text, _ in spans) for spans in question.hinted_plan]
    titles = [f"{head} · hint: {plan}" for head in (title, title.split(":")[0]) for plan in plans]
    return next((each for each in titles if len(each) <= width), title)


def notes_of(question: Question, room: Size) -> Sequence[Spans]:
    """A question's notes, and its advice in the rows that they and the options leave."""
    if not question.advice:
        return question.notes
    taken = sum(len(wrap(note, room.width)) for note in question.notes)
    height = room.height - taken - min(len(question.options), 2)
    return [*question.notes, *advice_rows(question.advice, room.width, height)]


def advice_rows(advice: Sequence[Advice], width: int, height: int = 0) -> list[Spans]:
    """No plan is cut short, since a reason rests on its moves. Spare ones must fit in `height`."""
    plans = [each for each in advice if each.ending]
    rows = _side_by_side(plans, width) if len(plans) == 2 else []
    if not rows or len(rows) > _MOST_ROWS_SIDE_BY_SIDE:
        stacked: list[Spans] = [
            row for plan in plans for part in _column(plan, width) for row in part
        ]
        rows = min(stacked, rows or stacked, key=len)
    for each in advice:
        own = wrap([*_lead(each), *each.words], width)
        if not each.ending and (not each.is_spare or len(rows) + len(own) <= height):
            rows += own
    return rows


def recap_lines(recap: Iterable[Passage]) -> list[Spans]:
    """The recap, shortened so that no one passage takes all its lines."""
    lines: list[Spans] = []
    for passage in recap:
        for wording in passage:
            packed = _packed(wording)
            if len(packed) < RECAP_LINES and max(map(width_of, packed)) <= RECAP_WIDTH:
                break
        lines += packed
    return lines[:RECAP_LINES]


def _lead(advice: Advice) -> list[Span]:
    if advice.chance is not None:
        return [(f"{advice.label} ", "muted"), advice.chance, (" ", "")]
    return [(f"{advice.label}: ", "muted")] if advice.label else []


def _side_by_side(plans: Sequence[Advice], width: int) -> list[Spans]:
    """Two plans share the width so as to take the fewest rows, and evenly if that is as good."""
    room = width - width_of([_RULE])

    def rows_with(left: int) -> list[Spans]:
        parts = zip(_column(plans[0], left), _column(plans[1], room - left), strict=True)
        pairs = [pair for a, b in parts for pair in zip_longest(a, b, fillvalue=list[Span]())]
        return [[*a, (" " * (left - width_of(a)), ""), _RULE, *b] for a, b in pairs]

    half = min(room // 2, max(width_of(row) for part in _column(plans[0], room) for row in part))
    shifts = sorted(range(-room // 5, room // 5, 2), key=abs)
    return min(map(rows_with, [half, *(room // 2 + shift for shift in shifts)]), key=len)


def _column(plan: Advice, width: int) -> tuple[list[list[Span]], list[list[Span]]]:
    """The rows of its moves, and those of its ending, which break only between figures."""
    ending = [[_ENDS_ON, plan.ending[0]]]
    for figure in plan.ending[1:]:
        ending[-1].append((",", "muted"))
        if width_of([*ending[-1], figure]) + (1 if figure is plan.ending[-1] else 2) > width:
            ending.append([(" ", "")])
        ending[-1] += [(" ", ""), figure]
    return wrap([*_lead(plan), *plan.words], width), ending


def _packed(sentences: Iterable[Spans]) -> list[Spans]:
    lines: list[Spans] = []
    for sentence in sentences:
        if lines and width_of(lines[-1]) + 1 + width_of(sentence) <= RECAP_WIDTH:
            lines[-1] = [*lines[-1], (" ", ""), *sentence]
        else:
            lines.append(sentence)
    return lines
