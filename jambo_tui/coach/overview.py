"""How a reviewed game came to its result: its swings, its opening words and its two tables."""

from typing import Literal, NamedTuple

from jambo_tui.coach.advice import GRADES, Grade, percent
from jambo_tui.coach.reasons import explain_verdict, wordings
from jambo_tui.coach.review import Choice, Review
from jambo_tui.replay import Replay
from jambo_tui.replay.transcript import names_of
from jambo_tui.text.narration import Mention, Part
from jambo_tui.text.plans import first_action, listed, occasion
from jambo_tui.text.spans import PERCENT, concat, percentage, signed

BIG_DRAW = 0.08  # of the chance to win, either way

PLURALS = {"inaccuracy": "inaccuracies", "mistake": "mistakes", "blunder": "blunders"}
ACCURACY = "Accuracy is 100 for the coach's own moves, and 0 for random ones."

_AHEAD = 0.55
_DECISIVE = 0.1  # the least swing that can be said to have decided a game
_NOTICEABLE_LUCK = 0.1
_NOTICEABLE_ACCURACY = 3
_MOST_CARDS_NAMED = 3
_TURNS_TO_SHOW = 2  # a card can stay hidden from the seat for so long before it tells


class Swing(NamedTuple):
    """A big draw, a graded move or a hard-to-find one, with the chances of its own seat."""

    cause: Literal["draw", "find"] | Grade
    seat: int
    turn: int
    place: int  # the number at which the viewer shows it
    chance: float
    otherwise: float  # after an average draw, the best move or the obvious one
    cards: tuple[str, ...] = ()  # those of a draw; none for the deal

    def gain_for(self, seat: int) -> float:
        gain = self.chance - self.otherwise
        return gain if seat == self.seat else -gain


class ChanceAccount(NamedTuple):
    """One seat's chance to win. All before `result` add up to it."""

    start: float  # before the deal
    luck: float  # its own, less the opponent's
    own_choices: float
    their_choices: float
    resignation: float  # the chance that was left when a player gave up
    unforeseen: float  # hidden cards that came to light, and the coach's own errors
    result: float


def swings(review: Review) -> list[Swing]:
    """The game's swings, in order."""
    found = []
    for each in review.analyses:
        for seat, luck in enumerate(each.luck):
            if abs(luck) >= BIG_DRAW:
                chance, where = each.chances[seat], (seat, each.turn, each.number)
                found.append(Swing("draw", *where, chance, chance - luck, each.cards))
    for choice in review.notable_of(0) + review.notable_of(1):
        verdict, where = choice.verdict, (choice.seat, choice.turn, choice.place)
        chance = verdict.played.chance
        otherwise = verdict.best.chance if verdict.grade else chance - verdict.gain
        found.append(Swing(verdict.grade or "find", *where, chance, otherwise))
    return sorted(found, key=lambda swing: swing.place)


def account(review: Review, replay: Replay, seat: int, digits: int = 2) -> ChanceAccount:
    """Split a result into its causes. They are rounded first, so the figures shown add up."""
    opening, result = review.analyses[0], float(replay.winner == seat)
    dealt = opening.luck[seat]
    # Without a deal, the search of the first choice knows better than the quick estimate.
    start = opening.chances[seat] - dealt if dealt else review.chances(seat)[0]
    parts = [
        start,
        round(review.luck(seat), digits) - round(review.luck(1 - seat), digits),
        -review.given_away(seat),
        review.given_away(1 - seat),
        0.0 if replay.resignation is None else result - review.chances(seat)[-1],
    ]
    start, luck, own, theirs, resignation = (round(part, digits) + 0.0 for part in parts)
    unforeseen = round(result - (start + luck + own + theirs + resignation), digits) + 0.0
    return ChanceAccount(start, luck, own, theirs, resignation, unforeseen, result)


def a_grade(grade: Grade) -> str:
    return f"an {grade}" if grade == "inaccuracy" else f"a {grade}"


def opening(review: Review, replay: Replay, seat: int) -> list[list[Part]]:
    """Four sentences: who led, what decided it, luck beside skill, and what to learn."""
    return [
        [_who_led(review, replay, seat)],
        _what_decided(review, replay, seat),
        [_luck_and_skill(review, replay)],
        _lesson(review, replay, seat),
    ]


def lesson_of(review: Review, seat: int) -> Choice | None:
    """The costliest fault, or else the best find."""
    worst = max(review.faults_of(seat), key=lambda choice: choice.verdict.loss, default=None)
    return worst or next(iter(review.finds_of(seat)), None)


def summary_table(review: Review, replay: Replay) -> dict[str, tuple[str, ...]]:
    """Skill beside luck: what is measured, and the figure for each seat."""
    choosers = replay.ruleset.player_seats
    accuracies = [review.accuracy(seat) for seat in choosers]
    rows = {"Accuracy": ["" if accuracy is None else str(accuracy) for accuracy in accuracies]}
    for grade in reversed(GRADES):
        rows[PLURALS[grade].capitalize()] = [str(review.count(seat, grade)) for seat in choosers]
    rows["Luck of the draw"] = [_change(review.luck(seat)) for seat in (0, 1)]
    return {label: (*figures, "")[:2] for label, figures in rows.items()}


def account_table(review: Review, replay: Replay, seat: int) -> list[tuple[str, str]]:
    """From the chance at the start to the result, as labels and figures that add up."""
    sums, names = account(review, replay, seat), names_of(replay)
    rows = [
        ("At the start", percentage(sums.start)),
        ("Luck, of both sides", _change(sums.luck)),
        (f"Choices by {names[seat]}", _change(sums.own_choices)),
    ]
    if not replay.ruleset.is_solo:
        rows.append((f"Choices by {names[1 - seat]}", _change(sums.their_choices)))
    if replay.resignation is not None:
        rows.append(("Giving up", _change(sums.resignation)))
    rows.append(("What the coach did not foresee", _change(sums.unforeseen)))
    return [*rows, ("Won" if sums.result else "Lost", percentage(sums.result))]


def _change(chance: float) -> str:
    points = round(100 * chance)
    return concat(signed(points), PERCENT) if points else percentage(0)


def _winner(replay: Replay) -> int:
    assert replay.winner is not None
    return replay.winner


def _winners_chances(review: Review, replay: Replay, seat: int) -> list[float]:
    """The winner's chance after each move, as the seat's chart shows it."""
    return [chance if seat == replay.winner else 1 - chance for chance in review.chances(seat)]


def _ahead_from(review: Review, replay: Replay, seat: int) -> int | None:
    """The turn from which the winner stayed ahead. There is none if the other gave up first."""
    chances = _winners_chances(review, replay, seat)
    level = [place for place, chance in enumerate(chances) if chance < _AHEAD]
    number = review.first + (level[-1] + 1 if level else 0)
    return next((each.turn for each in review.analyses if each.number == number), None)


def _who_led(review: Review, replay: Replay, seat: int) -> str:
    names, chances = names_of(replay), _winners_chances(review, replay, seat)
    winner, loser = names[_winner(replay)], names[1 - _winner(replay)]
    if min(chances) >= _AHEAD:
        return f"{winner} had the better chances from start to finish."
    turn, course = _ahead_from(review, replay, seat), chances[:-1] or chances
    ahead = sum(chance >= _AHEAD for chance in course) / len(course)
    behind = sum(chance <= 1 - _AHEAD for chance in course) / len(course)
    if behind > 0.5:
        head = f"{loser} had the better chances for most of the game, but"
    elif ahead > 0.5:
        head = f"{winner} had the better chances for most of the game, and"
    else:
        head = "Neither side led for most of the game, but"
    if turn is None:
        return f"{head} {loser} gave up while it was still open."
    return f"{head} {'' if ahead > 0.5 else f'{winner} '}stayed ahead from turn {turn} on."


def _what_decided(review: Review, replay: Replay, seat: int) -> list[Part]:
    winner, turn = _winner(replay), _ahead_from(review, replay, seat)
    # A find only keeps the chance that the best move promised.
    moving = [swing for swing in swings(review) if swing.cause != "find"]
    helpful = [swing for swing in moving if swing.gain_for(winner) >= _DECISIVE]
    lasting = [each for each in helpful if turn is not None and each.turn >= turn - _TURNS_TO_SHOW]
    swing = max(lasting or helpful, key=lambda each: each.gain_for(winner), default=None)
    if swing is None:
        return ["No single card or move decided it."]
    head = "The key moment" if lasting else f"The biggest swing to {names_of(replay)[winner]}"
    return [f"{head} came in turn {swing.turn}, when ", *_told(swing, replay)]


def _told(swing: Swing, replay: Replay) -> list[Part]:
    name = names_of(replay)[swing.seat]
    chance, otherwise = percent(swing.chance), percent(swing.otherwise)
    if swing.cause != "draw" and swing.cause != "find":
        fall = concat(" from ", otherwise, " to ", chance, ".")
        return [f"{a_grade(swing.cause)} cut the chance of {name}", fall]
    dealt = f"a {'strong' if swing.chance > swing.otherwise else 'poor'} starting hand"
    cards = listed([Mention("card", card) for card in swing.cards]) or [dealt]
    if len(swing.cards) > _MOST_CARDS_NAMED:
        cards = [f"a look at {len(swing.cards)} cards"]
    odds = concat(": a chance of ", chance, ", against ", otherwise, " on average.")
    return [f"{name} got ", *cards, odds]


def _luck_and_skill(review: Review, replay: Replay) -> str:
    names, luck = names_of(replay), review.luck(0) - review.luck(1)
    is_even = abs(luck) < _NOTICEABLE_LUCK
    cards = "The cards fell evenly" if is_even else f"The cards favoured {names[luck < 0]}"
    first, second = review.accuracy(0), review.accuracy(1)
    if first is None or second is None:
        return f"{cards}."
    if abs(first - second) < _NOTICEABLE_ACCURACY:
        return f"{cards}, and both played about as well."
    if not is_even and luck * (first - second) > 0:
        return f"{cards}, who also played better."
    return f"{cards}, {'and' if is_even else 'but'} {names[first < second]} played better."


def _lesson(review: Review, replay: Replay, seat: int) -> list[Part]:
    name, choice = names_of(replay)[seat], lesson_of(review, seat)
    if choice is None:
        return [f"The coach finds no fault with the moves of {name}."]
    view, verdict = replay.game_after(choice.upto).view(seat), choice.verdict
    reason, about = explain_verdict(view, verdict), occasion(view)
    assert reason is not None
    better = first_action(view, verdict.best.moves)
    worse = first_action(view, reason.other.moves[:1])
    place = f"in turn {choice.turn}{about and f' ({about})'}"
    head = f"One thing for {name} to do better: {place}, "
    if verdict.grade is None:
        head = f"{name} made no slip, and {place} did well to "
    advice = [head, *better, " rather than ", *worse]
    if not reason.facts:
        return [*advice, "."]
    *_, briefest = wordings(reason, "the other", "that")
    return [*advice, ", as ", *briefest]
