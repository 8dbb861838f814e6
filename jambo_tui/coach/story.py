"""How a reviewed game came to its result: the swings in it, and a sum of their causes."""

from typing import Literal, NamedTuple

from jambo_tui.coach.advice import Grade
from jambo_tui.coach.review import Review
from jambo_tui.replay import Replay

BIG_DRAW = 0.08  # of the chance to win, either way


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
    """In the game's order."""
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
    """The parts are rounded first, so that the sum holds for the figures that are shown."""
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
