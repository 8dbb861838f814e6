"""How a rival takes the game: its mood, and what it is saying. Only public events move it."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from jambo_tui.engine.events import CardMoved, Event, GoldChanged, MoveMade, WaresMoved, seen_by
from jambo_tui.text.table_talk import LARGE_SALE, SCRIPTS, Cue, cues_in


class Mood(Enum):
    CALM = auto()
    PLEASED = auto()
    STARTLED = auto()
    GLUM = auto()


_MOODS = {
    Cue.PLAYS_ANIMAL: Mood.PLEASED,
    Cue.WINS_AUCTION: Mood.PLEASED,
    Cue.REACHES_GOAL: Mood.PLEASED,
    Cue.WINS: Mood.PLEASED,
    Cue.MEETS_ANIMAL: Mood.STARTLED,
    Cue.SEES_LARGE_SALE: Mood.STARTLED,
    Cue.MUST_CATCH_UP: Mood.STARTLED,
    Cue.LOSES: Mood.GLUM,
}


class Reaction(NamedTuple):
    """It lasts until the other player ends a turn, so that it can be read at any pace."""

    opponent: str  # as for `--opponent`
    seat: int
    mood: Mood = Mood.CALM
    speech: str = ""
    is_new: bool = False  # it came with the latest move that everyone saw

    @property
    def name(self) -> str:
        return self.opponent.partition(":")[2].capitalize()

    def after(self, events: Sequence[Event], remark: str | None) -> "Reaction":
        """The events are those of one move, with nothing hidden."""
        if not (public := seen_by(list(events), None)):
            return self
        mood = next(_moods(public, self.seat), None)
        # A setting may end the turn straight after the move that was remarked on.
        is_over = not self.is_new and any(_ends_turn(each, 1 - self.seat) for each in public)
        before = Reaction(self.opponent, self.seat) if is_over else self
        return before._replace(
            mood=mood or before.mood, speech=remark or before.speech, is_new=bool(mood or remark)
        )


def parting(opponents: Sequence[str | None], winner: int | None) -> Reaction | None:
    """A rival's last word in a game that has a winner, however it ended."""
    for seat, opponent in reversed(list(enumerate(opponents))):
        if opponent is not None and opponent in SCRIPTS and winner is not None:
            cue = Cue.WINS if seat == winner else Cue.LOSES
            return Reaction(opponent, seat, _MOODS[cue], SCRIPTS[opponent][cue][0])
    return None


def _moods(events: Sequence[Event], seat: int) -> Iterator[Mood]:
    for cue in cues_in(events, seat):
        if cue in _MOODS:
            yield _MOODS[cue]
    for event in events:
        if isinstance(event, GoldChanged) and event.amount >= LARGE_SALE:
            yield Mood.PLEASED if event.seat == seat else Mood.STARTLED
    if taken := sum(_taken_by(seat, event) for event in events):
        yield Mood.PLEASED if taken > 0 else Mood.GLUM


def _taken_by(seat: int, event: Event) -> int:
    """1 if it passes something from the other player to this one, and -1 for the reverse."""
    if not isinstance(event, CardMoved | WaresMoved):
        return 0
    way = event.source.seat, event.target.seat
    return (way == (1 - seat, seat)) - (way == (seat, 1 - seat))


def _ends_turn(event: Event, seat: int) -> bool:
    return isinstance(event, MoveMade) and event.verb == "end" and event.seat == seat
