"""A review as text and as plain data, for `jambo replay FILE --review`."""

import textwrap
from collections.abc import Iterable, Iterator
from typing import Any

from jambo_tui.coach import overview
from jambo_tui.coach.advice import GRADES, Plan, percent
from jambo_tui.coach.ideas import Idea
from jambo_tui.coach.lines import ShownLine
from jambo_tui.coach.reasons import Reason, explain_verdict
from jambo_tui.coach.review import Choice, Review
from jambo_tui.engine import View
from jambo_tui.replay import Cursor, Replay
from jambo_tui.replay.transcript import names_of, result_of
from jambo_tui.text.plans import occasion, word

_WIDTH = 79
_BAR = 40


def as_text(review: Review, replay: Replay) -> Iterator[str]:
    cursor, names = Cursor(replay), names_of(replay)
    yield f"{' against '.join(names)}. {result_of(cursor)}."
    if replay.inherited_steps:
        yield f"Moves up to {review.first} are those of an unfinished game, and are not reviewed."
    seat = cursor.own_seat or 0
    yield from ("", *_wrapped(" ".join(_opening(review, cursor, seat))))
    yield from ("", *_summary_lines(review, replay), overview.ACCURACY)
    yield from ("", *_chart(review, cursor, seat))
    notable = sorted(review.notable_of(0) + review.notable_of(1), key=lambda each: each.upto)
    for choice, view in with_views(notable, replay):
        yield from (
            "",
            *_notable_move(choice, view, names[choice.seat], choice.seat == cursor.own_seat),
        )


def as_data(review: Review, replay: Replay) -> dict[str, Any]:
    chances = zip(review.chances(0), review.chances(1), strict=True)
    cursor = Cursor(replay)
    own = cursor.own_seat or 0
    return {
        "winner": replay.winner,
        "turning_point": review.turning_point(own, replay.winner),
        "opening": _opening(review, cursor, own),
        "players": [_side(review, replay, seat) for seat in (0, 1)],
        "chances": [
            {"number": number, "chance": [round(chance, 4) for chance in pair]}
            for number, pair in enumerate(chances, review.first)
        ],
        "moves": [_move(choice, view) for choice, view in with_views(review.choices, replay)],
        "draws": [
            {"number": each.number, "turn": each.turn, "seat": seat, "luck": round(luck, 4)}
            | {"cards": each.cards}
            for each in review.analyses
            for seat, luck in enumerate(each.luck)
            if luck
        ],
    }


def with_views(choices: Iterable[Choice], replay: Replay) -> Iterator[tuple[Choice, View]]:
    """Each choice, with what its player saw."""
    game, upto = replay.opening(), 0
    for choice in choices:
        for step in replay.steps[upto : choice.upto]:
            game, _ = step.apply(game)
        upto = choice.upto
        yield choice, game.view(choice.seat)


def _opening(review: Review, cursor: Cursor, seat: int) -> list[str]:
    return ["".join(map(str, sentence)) for sentence in overview.opening(review, cursor, seat)]


def _wrapped(text: str, lead: str = "") -> list[str]:
    indent = " " * len(lead)
    return textwrap.wrap(
        text, _WIDTH, initial_indent=lead, subsequent_indent=indent, break_on_hyphens=False
    )


def _summary_lines(review: Review, replay: Replay) -> Iterator[str]:
    names = names_of(replay)
    widths = [max(6, len(name)) + 3 for name in names]
    for label, figures in {"": names, **overview.summary_table(review, replay)}.items():
        yield (f"{label:16}" + "".join(map(str.rjust, figures, widths))).rstrip()


def _chart(review: Review, cursor: Cursor, seat: int) -> Iterator[str]:
    chances, swings = review.chances(seat), overview.swings(review)
    name = names_of(cursor.replay)[seat]
    whose = "Your chance" if seat == cursor.own_seat else f"{name}'s chance"
    yield f"{whose} to win as each turn begins, and what happened in it:"
    turns = range(cursor.moments[review.first].turn, cursor.turns + 1)
    places = {turn: max(0, cursor.start_of(turn) - review.first) for turn in turns}
    for turn, place in [*places.items(), (None, -1)]:
        bar = ("#" * round(_BAR * chances[place])).ljust(_BAR, ".")
        label = "end" if turn is None else f"turn {turn}"
        lead = f"{label:>9}  {bar[: _BAR // 2]}|{bar[_BAR // 2 :]} {percent(chances[place]):>4}  "
        causes = [_cause(swing, seat) for swing in swings if swing.turn == turn]
        yield (lead + "".join(causes[:1])).rstrip()
        yield from (" " * len(lead) + cause for cause in causes[1:])


def _cause(swing: overview.Swing, seat: int) -> str:
    whose = "own" if swing.seat == seat else "their"
    if swing.cause == "find":
        return f"{whose} hard find"
    return f"{whose} {swing.cause} {swing.gain_for(seat):+.0%}"


def _notable_move(choice: Choice, view: View, name: str, is_own: bool) -> Iterator[str]:
    verdict, about = choice.verdict, occasion(view)
    reason = explain_verdict(view, verdict)
    assert reason is not None
    place = f"Turn {choice.turn}, move {choice.number}{about and f' ({about})'}"
    yield f"{place}: {verdict.grade or 'hard to find, and found'} by {name}"
    for line in (reason.better, reason.other):
        yield from _wrapped(line.text, f"  {line.label:8}{percent(line.plan.chance):>4}  ")
        yield from _wrapped(f"Ends on {line.ending}", " " * 16)
    if words := "".join(map(str, reason.words)):
        yield from _wrapped(words if is_own else f"To {name}: {words}", f"  {'Why':14}")


def _side(review: Review, replay: Replay, seat: int) -> dict[str, Any]:
    counts = {overview.PLURALS[grade]: review.count(seat, grade) for grade in reversed(GRADES)}
    return {
        "name": replay.players[seat].name,
        "luck": round(review.luck(seat), 4),
        "given_away": round(review.given_away(seat), 4),
        "choices": len(review.choices_of(seat)),
        **counts,
        "accuracy": review.accuracy(seat),
        "account": overview.account(review, replay, seat, digits=4)._asdict(),
    }


def _move(choice: Choice, view: View) -> dict[str, Any]:
    verdict = choice.verdict
    reason = explain_verdict(view, verdict)
    return {
        "number": choice.number,
        "turn": choice.turn,
        "seat": choice.seat,
        "move": verdict.move,
        "chance": round(verdict.played.chance, 4),
        "loss": round(verdict.loss, 4),
        "grade": verdict.grade,
        "best": _plan(verdict.best, view),
        "kind": choice.kind,
        "hard_to_find": verdict.is_hard_to_find,
        "reason": reason and _reason(reason, view),
    }


def _plan(plan: Plan, view: View) -> dict[str, Any]:
    words = str(word(view, plan.moves))
    return {"moves": plan.moves, "chance": round(plan.chance, 4), "words": words}


def _reason(reason: Reason, view: View) -> dict[str, Any]:
    better, other, idea = reason.better.plan, reason.other.plan, reason.idea
    gold = max(0, round(better.gold_above(other))) if reason.is_close else 0
    return {
        "words": "".join(map(str, reason.words)),
        "against": _plan(other, view),
        "lines": [_line(reason.better), _line(reason.other)],
        "margin": "gold" if gold else "none" if reason.is_close else "chance",
        "gold": gold,
        "facts": [] if idea is None else [_fact(idea)],
        "drawback": None,
    }


def _line(line: ShownLine) -> dict[str, Any]:
    return {"moves": line.moves, "words": line.text, "ends_on": line.ending}


def _fact(idea: Idea) -> dict[str, Any]:
    return {"kind": idea.kind, "cards": idea.cards, "wares": idea.wares, **idea.figures}
