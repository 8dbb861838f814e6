"""When a rival speaks. It sees what a spectator sees, so its words give nothing away."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.core.card import ANIMAL, PERSON, STAND, UTILITY
from jambo_tui.engine.events import (
    AuctionEnded,
    Event,
    GameEnded,
    GoldChanged,
    MoveMade,
    TurnBegan,
    seen_by,
)
from jambo_tui.text.talk.remarks import Cue, Script

_LARGE_SALE = 12  # gold
_CUES_BY_KIND = {
    ANIMAL: Cue.PLAYS_ANIMAL,
    PERSON: Cue.PLAYS_PERSON,
    STAND: Cue.BUILDS_STAND,
    UTILITY: Cue.PLAYS_UTILITY,
}
_TURNS_BETWEEN_REMARKS = 3
_NEVER_WITHHELD = (Cue.REACHES_GOAL, Cue.MUST_CATCH_UP, Cue.WINS, Cue.LOSES)


@dataclass(frozen=True)
class TableTalk:
    """One rival's talk at one moment of a game. It says nothing twice."""

    script: Script
    seat: int
    remark: str | None = None  # what it says just now
    said: frozenset[str] = frozenset()
    turn: int = 1
    quiet_until: int = 0  # a turn

    def opening(self) -> "TableTalk":
        return self._answering([Cue.GREETS])

    def after(self, events: Sequence[Event]) -> "TableTalk":
        """The events are those of one move, with nothing hidden."""
        public = seen_by(list(events), None)
        turn = max([self.turn, *(each.turn for each in public if isinstance(each, TurnBegan))])
        return replace(self, turn=turn)._answering(list(_cues(public, self.seat)))

    def _answering(self, cues: Sequence[Cue]) -> "TableTalk":
        for cue in cues:
            unsaid = [each for each in self.script.get(cue, ()) if each not in self.said]
            if unsaid and (self.turn >= self.quiet_until or cue in _NEVER_WITHHELD):
                remark = unsaid[(self.turn + self.seat) % len(unsaid)]
                quiet_until = self.turn + _TURNS_BETWEEN_REMARKS
                return replace(
                    self, remark=remark, said=self.said | {remark}, quiet_until=quiet_until
                )
        return replace(self, remark=None)


def _cues(events: Sequence[Event], seat: int) -> Iterator[Cue]:
    for event in events:
        if isinstance(event, GameEnded):
            yield Cue.WINS if event.winner == seat else Cue.LOSES
        elif isinstance(event, TurnBegan) and event.last:
            yield Cue.MUST_CATCH_UP if event.seat == seat else Cue.REACHES_GOAL
        elif isinstance(event, AuctionEnded) and event.winner is not None:
            yield Cue.WINS_AUCTION if event.winner == seat else Cue.LOSES_AUCTION
        elif isinstance(event, MoveMade):
            yield from _cues_of_move(event, events, seat)


def _cues_of_move(move: MoveMade, events: Sequence[Event], seat: int) -> Iterator[Cue]:
    is_own = move.seat == seat
    played = CARD_BY_NAME.get(move.subject or "") if move.verb == "play" else None
    if played is not None and is_own and played.kind in _CUES_BY_KIND:
        yield _CUES_BY_KIND[played.kind]
    elif played is not None and played.kind == ANIMAL:
        yield Cue.MEETS_ANIMAL
    elif is_own and move.verb in ("buy", "sell"):
        yield Cue.BUYS if move.verb == "buy" else Cue.SELLS
    elif move.verb == "sell" and _takings(events) >= _LARGE_SALE:
        yield Cue.SEES_LARGE_SALE


def _takings(events: Sequence[Event]) -> int:
    return sum(event.amount for event in events if isinstance(event, GoldChanged))
