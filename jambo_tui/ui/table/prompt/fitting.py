"""Choosing the longest of a question's wordings that fit the prompt."""

from collections.abc import Iterable, Sequence

from textual.geometry import Size

from jambo_tui.controller.prompts.question import Advice, Passage, Question
from jambo_tui.text.spans import Span, Spans
from jambo_tui.ui.toolkit.canvas import width_of, wrap

RECAP_WIDTH, RECAP_LINES = 76, 3
_CHANCE_WIDTH = 6  # with the gap after it
_REVIEW_LABEL_WIDTH = 8  # the same for every move, so that the columns keep still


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
    rows = advice_rows(question.advice, room.width, height, is_review=not question.is_open)
    return [*question.notes, *rows]


def advice_rows(advice: Sequence[Advice], width: int, height: int, is_review: bool) -> list[Spans]:
    """Each piece takes the rows that it can without crowding out a later one that is needed."""
    labels = [len(each.label) + 1 for each in advice if each.chance]
    label_width = _REVIEW_LABEL_WIDTH if is_review else max(labels, default=0)
    rows: list[Spans] = []
    for place, each in enumerate(advice):
        left, later = height - len(rows), advice[place + 1 :]
        if each.need == "spare" and left < 1:
            break
        kept = sum(1 + (is_review and not one.chance) for one in later if one.need != "spare")
        if later and not kept and each.need != "spare":
            kept = 1  # for the first spare one
        most = 1 if each.need == "brief" else left - kept if each.label else 2
        rows += _fitted(_lead(each, label_width), each.wordings, width, max(1, most))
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


def _lead(advice: Advice, label_width: int) -> list[Span]:
    """Plans have a column for their chances, and a reason lines up with their words."""
    label = advice.label
    if advice.chance is not None:
        chance, style = advice.chance
        label = f"{label} ".rjust(label_width) if label.islower() else label.ljust(label_width)
        return [(label, "muted"), (f"{chance:>4}", style), ("  ", "")]
    if label_width:
        return [(f"{label}  ".rjust(label_width + _CHANCE_WIDTH), "muted")]
    return [(f"{label}: ", "muted")] if label else []


def _fitted(lead: Spans, wordings: Sequence[Spans], width: int, most: int) -> list[Spans]:
    """The first wording that fits in `most` rows, or else the start of the last."""
    for spans in wordings:
        rows = wrap([*lead, *spans], width, width_of(lead))
        if len(rows) <= most:
            return list(rows)
    shown = wrap([*lead, *wordings[-1]], width - 2, width_of(lead))[:most]
    return [*shown[:-1], [*shown[-1], (" …", "muted")]]


def _packed(sentences: Iterable[Spans]) -> list[Spans]:
    lines: list[Spans] = []
    for sentence in sentences:
        if lines and width_of(lines[-1]) + 1 + width_of(sentence) <= RECAP_WIDTH:
            lines[-1] = [*lines[-1], (" ", ""), *sentence]
        else:
            lines.append(sentence)
    return lines
