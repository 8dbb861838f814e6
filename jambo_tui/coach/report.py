"""A review as text and as plain data, for `jambo replay FILE --review`."""

import textwrap
from collections.abc import Iterable, Iterator
from typing import Any

from jambo_tui.coach.advice import GRADES, Plan, percent
from jambo_tui.coach.review import Choice, Review
from jambo_tui.engine import View
from jambo_tui.replay import Cursor, Replay
from jambo_tui.replay.header import own_seat
from jambo_tui.replay.transcript import names_of, result_of
from jambo_tui.text.plan_wording import occasion, word

POINTS = "A point is one hundredth of the chance to win."

_WIDTH = 79
_BAR = 40
_NOTICEABLE = 5  # points
_PLURALS = {"inaccuracy": "inaccuracies", "mistake": "mistakes", "blunder": "blunders"}


def summary_table(review: Review, replay: Replay) -> dict[str, tuple[str, ...]]:
    """Luck beside skill: what is measured, and the figure for each seat."""
    choosers = replay.ruleset.player_seats
    rows = {
        "Luck of the draw": [f"{round(100 * review.luck(seat)):+}" for seat in (0, 1)],
        "Given away": [f"{round(100 * review.given_away(seat))}" for seat in choosers],
    }
    for grade in reversed(GRADES):
        rows[_PLURALS[grade].capitalize()] = [str(review.count(seat, grade)) for seat in choosers]
    return {label: (*figures, "")[:2] for label, figures in rows.items()}


def conclusion(review: Review, replay: Replay) -> str:
    """Whom the cards favoured, and who chose better."""
    names = names_of(replay)
    luck = round(100 * review.luck(0)) - round(100 * review.luck(1))
    lost = [round(100 * review.given_away(seat)) for seat in (0, 1)]
    cards = f"The cards favoured {names[luck < 0]} by {abs(luck)} points"
    if abs(luck) < _NOTICEABLE:
        cards = "The cards fell evenly"
    if replay.ruleset.is_solo:
        return f"{cards}."
    skill = lost[1] - lost[0]
    if abs(skill) < _NOTICEABLE:
        return f"{cards}, and both played about as well."
    link = "but" if luck * skill < 0 and abs(luck) >= _NOTICEABLE else "and"
    return f"{cards}, {link} {names[skill < 0]} gave away {abs(skill)} points fewer."


def as_text(review: Review, replay: Replay) -> Iterator[str]:
    cursor, names = Cursor(replay), names_of(replay)
    yield f"{' against '.join(names)}. {result_of(cursor)}."
    if replay.inherited_steps:
        yield f"Moves up to {review.first} are those of an unfinished game, and are not reviewed."
    yield from ("", *_summary_lines(review, replay))
    yield from ("", *textwrap.wrap(f"{conclusion(review, replay)} {POINTS}", _WIDTH))
    yield from ("", *_chart(review, cursor))
    for choice, view in with_views(review.choices, replay):
        if choice.verdict.grade is not None:
            yield from ("", *_fault(choice, view, names[choice.seat]))


def as_data(review: Review, replay: Replay) -> dict[str, Any]:
    chances = zip(review.chances(0), review.chances(1), strict=True)
    return {
        "winner": replay.winner,
        "turning_point": review.turning_point(own_seat(replay.players) or 0, replay.winner),
        "players": [_side(review, replay, seat) for seat in (0, 1)],
        "chances": [
            {"number": number, "chance": [round(chance, 4) for chance in pair]}
            for number, pair in enumerate(chances, review.first)
        ],
        "moves": [_move(choice, view) for choice, view in with_views(review.choices, replay)],
        "draws": [
            {"number": each.number, "turn": each.turn, "seat": seat, "luck": round(luck, 4)}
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


def _summary_lines(review: Review, replay: Replay) -> Iterator[str]:
    names = names_of(replay)
    widths = [max(6, len(name)) + 3 for name in names]
    for label, figures in {"": names, **summary_table(review, replay)}.items():
        yield (f"{label:16}" + "".join(map(str.rjust, figures, widths))).rstrip()


def _chart(review: Review, cursor: Cursor) -> Iterator[str]:
    seat = cursor.own_seat or 0
    chances = review.chances(seat)
    yield f"The chance that {names_of(cursor.replay)[seat]} wins, as each turn begins:"
    turns = range(cursor.moments[review.first].turn, cursor.turns + 1)
    places = {f"turn {turn}": max(0, cursor.start_of(turn) - review.first) for turn in turns}
    for label, place in (places | {"end": -1}).items():
        bar = ("#" * round(_BAR * chances[place])).ljust(_BAR, ".")
        yield f"{label:>9}  {bar[: _BAR // 2]}|{bar[_BAR // 2 :]} {percent(chances[place]):>4}"
    if turn := review.turning_point(seat, cursor.replay.winner):
        yield f"The game swung most in turn {turn}."


def _fault(choice: Choice, view: View, name: str) -> Iterator[str]:
    verdict, about = choice.verdict, occasion(view)
    yield (
        f"Turn {choice.turn}, move {choice.number}{about and f' ({about})'}: "
        f"{verdict.grade} by {name}, {verdict.points} points"
    )
    for label, plan in (("Played", verdict.move_alone), ("Better", verdict.best)):
        lead = f"  {label} {percent(plan.chance):>4}  "
        yield from textwrap.wrap(
            str(word(view, plan.moves)),
            _WIDTH,
            initial_indent=lead,
            subsequent_indent=" " * len(lead),
            break_on_hyphens=False,
        )


def _side(review: Review, replay: Replay, seat: int) -> dict[str, Any]:
    return {
        "name": replay.players[seat].name,
        "luck": round(review.luck(seat), 4),
        "given_away": round(review.given_away(seat), 4),
        "choices": len(review.choices_of(seat)),
    } | {_PLURALS[grade]: review.count(seat, grade) for grade in reversed(GRADES)}


def _move(choice: Choice, view: View) -> dict[str, Any]:
    verdict = choice.verdict
    return {
        "number": choice.number,
        "turn": choice.turn,
        "seat": choice.seat,
        "move": verdict.move,
        "chance": round(verdict.played.chance, 4),
        "loss": round(verdict.loss, 4),
        "grade": verdict.grade,
        "best": _plan(verdict.best, view),
    }


def _plan(plan: Plan, view: View) -> dict[str, Any]:
    words = str(word(view, plan.moves))
    return {"moves": plan.moves, "chance": round(plan.chance, 4), "words": words}
