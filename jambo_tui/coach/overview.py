"""How a reviewed game came to its result: its swings, turning points, story and figures."""

from typing import Literal, NamedTuple

from jambo_tui.coach.advice import GRADES, Grade, percent
from jambo_tui.coach.reasons import explain_verdict
from jambo_tui.coach.review import Choice, Review
from jambo_tui.coach.standing import standing
from jambo_tui.replay import Cursor, Replay
from jambo_tui.replay.transcript import names_of
from jambo_tui.text.narration import Mention, Part
from jambo_tui.text.plans import first_action, listed, occasion
from jambo_tui.text.spans import PERCENT, concat, percentage, signed
from jambo_tui.text.story import gold_lead

BIG_DRAW = 0.08  # of the chance to win, either way

PLURALS = {"inaccuracy": "inaccuracies", "mistake": "mistakes", "blunder": "blunders"}
ACCURACY = "Accuracy is 100 for the coach's own moves, and 0 for random ones."

_AHEAD = 0.55
_DECISIVE = 0.1  # the least swing that can be said to have decided a game
_NOTICEABLE_LUCK = 0.1
_NOTICEABLE_ACCURACY = 3
_CLEAR_LEAD = 5  # gold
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


class TurningPoint(NamedTuple):
    """The end of a turn, with one seat's lead in gold alone and with all else counted."""

    turn: int
    number: int
    upto: int
    lead: int
    true_lead: int

    @property
    def is_deceptive(self) -> bool:
        """Whether the side with clearly more gold is behind."""
        is_clear = abs(self.lead) >= _CLEAR_LEAD and abs(self.true_lead) > 1
        return is_clear and self.lead * self.true_lead < 0

    def words(self, replay: Replay, seat: int, is_past: bool = False) -> list[Part]:
        return standing(replay.game_after(self.upto).view(seat), self.true_lead, is_past)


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


def turning_points(review: Review, cursor: Cursor, seat: int) -> list[TurningPoint]:
    """The turn that moved the chances most, and those after which the gold deceives."""
    greatest, points = review.turning_point(seat, cursor.replay.winner), []
    for each in review.analyses:
        if each.true_leads[seat:] and (true_lead := each.true_leads[seat]) is not None:
            gold = cursor.moments[each.number].gold
            lead = gold[seat] - gold[1 - seat]
            points.append(TurningPoint(each.turn, each.number, each.upto + 1, lead, true_lead))
    return [point for point in points if point.is_deceptive or point.turn == greatest]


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


def opening(review: Review, cursor: Cursor, seat: int) -> list[list[Part]]:
    """The story, told to the seat: who led, what decided it, luck beside skill, and a lesson.

    It begins as the result's does. To lead or trail is about gold, never about the chances.
    """
    replay, names = cursor.replay, names_of(cursor.replay)
    side = "" if seat == cursor.own_seat else f"This is {names[seat]}'s side."
    course = side, gold_lead(cursor.moments, names, seat), _who_was_favourite(review, replay, seat)
    return [
        [" ".join(filter(None, course))],
        [*_who_was_ahead(review, cursor, seat), *_what_decided(review, replay, seat)],
        [_luck_and_skill(review, replay, seat)],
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


def _subjects(replay: Replay, seat: int) -> list[str]:
    return ["you" if each == seat else name for each, name in enumerate(names_of(replay))]


def _who_was_favourite(review: Review, replay: Replay, seat: int) -> str:
    names, chances = _subjects(replay, seat), _winners_chances(review, replay, seat)
    winner, loser = names[_winner(replay)], names[1 - _winner(replay)]
    if min(chances) >= _AHEAD:
        return f"The chances favoured {winner} from start to finish."
    turn, course = _ahead_from(review, replay, seat), chances[:-1] or chances
    if turn is None:
        return f"The game was still open when {loser} gave up."
    if sum(chance <= 1 - _AHEAD for chance in course) > len(course) / 2:
        is_late = turn > review.analyses[0].turn
        when = "for most of the game" if is_late else "at first"
        return f"The chances favoured {loser} {when}, but swung to {winner} in turn {turn}."
    return f"The chances favoured {winner} from turn {turn} on."


def _who_was_ahead(review: Review, cursor: Cursor, seat: int) -> list[Part]:
    """Where the gold deceived most, or else after the turn that mattered most."""
    points = turning_points(review, cursor, seat)
    point = max(points, key=lambda each: (each.is_deceptive, abs(each.lead)), default=None)
    if point is None:
        return []
    you, *rest = point.words(cursor.replay, seat, is_past=True)
    return [f"After turn {point.turn} y{str(you)[1:]}", *rest, " "]


def _what_decided(review: Review, replay: Replay, seat: int) -> list[Part]:
    winner, turn = _winner(replay), _ahead_from(review, replay, seat)
    # A find only keeps the chance that the best move promised.
    moving = [swing for swing in swings(review) if swing.cause != "find"]
    helpful = [swing for swing in moving if swing.gain_for(winner) >= _DECISIVE]
    lasting = [each for each in helpful if turn is not None and each.turn >= turn - _TURNS_TO_SHOW]
    swing = max(lasting or helpful, key=lambda each: each.gain_for(winner), default=None)
    if swing is None:
        return ["No single card or move decided it."]
    head = (
        "The key moment" if lasting else f"The biggest swing to {_subjects(replay, seat)[winner]}"
    )
    return [f"{head} came in turn {swing.turn}, when ", *_told(swing, replay, seat)]


def _told(swing: Swing, replay: Replay, seat: int) -> list[Part]:
    name, whose = _subjects(replay, seat)[swing.seat], "your" if swing.seat == seat else "their"
    chance, otherwise = percent(swing.chance), percent(swing.otherwise)
    if swing.cause != "draw" and swing.cause != "find":
        fall = concat(" from ", otherwise, " to ", chance, ".")
        return [f"{name} made {a_grade(swing.cause)} that cut {whose} chance", fall]
    dealt = f"a {'strong' if swing.chance > swing.otherwise else 'poor'} starting hand"
    cards = listed([Mention("card", card) for card in swing.cards]) or [dealt]
    if len(swing.cards) > _MOST_CARDS_NAMED:
        cards = [f"a look at {len(swing.cards)} cards"]
    odds = concat(f": {whose} chance was then ", chance, ", against ", otherwise, " on average.")
    return [f"{name} got ", *cards, odds]


def _luck_and_skill(review: Review, replay: Replay, seat: int) -> str:
    names, luck = _subjects(replay, seat), review.luck(0) - review.luck(1)
    is_even = abs(luck) < _NOTICEABLE_LUCK
    cards = "The cards fell evenly" if is_even else f"Luck was with {names[luck < 0]}"
    first, second = review.accuracy(0), review.accuracy(1)
    if first is None or second is None:
        return f"{cards}."
    if abs(first - second) < _NOTICEABLE_ACCURACY:
        return f"{cards}, and you both played about as well."
    better = names[first < second]
    if not is_even and luck * (first - second) > 0:
        return f"{cards}, and {'you' if better == 'you' else 'they'} also played better."
    return f"{cards}, {'and' if is_even else 'but'} {better} played better."


def _lesson(review: Review, replay: Replay, seat: int) -> list[Part]:
    """It gives no reason, since that needs both lines beside it."""
    if (choice := lesson_of(review, seat)) is None:
        return ["The coach finds no fault with your moves."]
    view, verdict = replay.game_after(choice.upto).view(seat), choice.verdict
    other = verdict.alternative if verdict.is_best else verdict.played
    assert other is not None
    better, worse = first_action(view, verdict.best.moves), first_action(view, other.moves[:1])
    about = occasion(view)
    place = f"in turn {choice.turn}{about and f' ({about})'}"
    head = f"One thing to do better: {place}, "
    if verdict.grade is None:
        head = f"You made no slip, and {place} did well to "
    reason = explain_verdict(view, verdict)
    lot = [" ", *reason.lot] if reason is not None and reason.lot else []
    return [head, *better, " rather than ", *worse, ".", *lot]
