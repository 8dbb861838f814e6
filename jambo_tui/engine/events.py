"""What happened during a move.

`Game.play` returns events with nothing hidden. Pass each through `seen_by` before a seat gets it.
These are plain classes because mypyc leaves a dataclass's constructor interpreted.
"""

from __future__ import annotations

from typing import Final

# An audience has a bit for each seat and one for spectators.
PLAYERS: Final = 0b011
EVERYONE: Final = 0b111


def only(seat: int) -> int:
    return 1 << seat


def _includes(audience: int, seat: int | None) -> bool:
    return audience & (0b100 if seat is None else only(seat)) != 0


class Record:
    """A value that compares, prints and pickles by its constructor's arguments."""

    def _values(self) -> tuple[object, ...]:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record) or type(other) is not type(self):
            return False
        return self._values() == other._values()

    def __hash__(self) -> int:
        return hash(self._values())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join([repr(value) for value in self._values()])})"

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        return type(self), self._values()


class Place(Record):
    """Where cards or wares lie. `table` holds what is being played, drafted or handed out."""

    def __init__(self, zone: str, seat: int | None = None) -> None:
        self.zone: Final = zone
        self.seat: Final = seat

    def _values(self) -> tuple[object, ...]:
        return self.zone, self.seat


DECK: Final = Place("deck")
DISCARD: Final = Place("discard")
TABLE: Final = Place("table")
SUPPLY: Final = Place("supply")
HAND: Final = [Place("hand", 0), Place("hand", 1)]
STANDS: Final = [Place("stands", 0), Place("stands", 1)]
UTILITIES: Final = [Place("utilities", 0), Place("utilities", 1)]


class Event(Record):
    def seen_by(self, seat: int | None) -> Event | None:
        """What a seat, or a spectator for None, learns of this. A hidden card's name is None."""
        return self


class MoveMade(Event):
    """Comes first in every move. `decision` names the step; `card` is the one taking effect."""

    def __init__(
        self,
        seat: int,
        verb: str,
        subject: str | None,
        decision: str,
        card: str | None,
        audience: int = EVERYONE,
        silent: bool = False,
    ) -> None:
        self.seat: Final = seat
        self.verb: Final = verb
        self.subject: Final = subject
        self.decision: Final = decision
        self.card: Final = card
        self.audience: Final = audience
        self.silent: Final = silent  # a declined reaction, of which nobody else learns

    def seen_by(self, seat: int | None) -> Event | None:
        if _includes(self.audience, seat):
            return self
        if self.silent:
            return None
        return MoveMade(self.seat, self.verb, None, self.decision, self.card, self.audience)

    def _values(self) -> tuple[object, ...]:
        told = self.seat, self.verb, self.subject, self.decision, self.card
        return (*told, self.audience, self.silent)


class CardMoved(Event):
    def __init__(
        self,
        card: str | None,
        source: Place,
        target: Place,
        audience: int = EVERYONE,
        beneath: bool = False,
    ) -> None:
        self.card: Final = card
        self.source: Final = source
        self.target: Final = target
        self.audience: Final = audience
        self.beneath: Final = beneath  # it goes under the Dummy's stack, not on top

    def seen_by(self, seat: int | None) -> Event | None:
        if _includes(self.audience, seat):
            return self
        return CardMoved(None, self.source, self.target, self.audience, self.beneath)

    def _values(self) -> tuple[object, ...]:
        return self.card, self.source, self.target, self.audience, self.beneath


class CardsShown(Event):
    """One seat looks at cards that stay where they are. The top one comes first."""

    def __init__(self, seat: int, cards: tuple[str | None, ...], place: Place) -> None:
        self.seat: Final = seat
        self.cards: Final = cards
        self.place: Final = place

    def seen_by(self, seat: int | None) -> Event | None:
        if seat == self.seat:
            return self
        return CardsShown(self.seat, tuple([None for _ in self.cards]), self.place)

    def _values(self) -> tuple[object, ...]:
        return self.seat, self.cards, self.place


class Shuffled(Event):
    """The discard pile became the deck, in this order from the top. No seat sees the order."""

    def __init__(self, order: tuple[str, ...] | None) -> None:
        self.order: Final = order

    def seen_by(self, seat: int | None) -> Event | None:
        return Shuffled(None)

    def _values(self) -> tuple[object, ...]:
        return (self.order,)


class WaresMoved(Event):
    def __init__(self, wares: tuple[str, ...], source: Place, target: Place) -> None:
        self.wares: Final = wares
        self.source: Final = source
        self.target: Final = target

    def _values(self) -> tuple[object, ...]:
        return self.wares, self.source, self.target


class GoldChanged(Event):
    """`reason` is `trade`, `fee`, `bid`, `bonus` or `card`."""

    def __init__(self, seat: int, amount: int, reason: str) -> None:
        self.seat: Final = seat
        self.amount: Final = amount
        self.reason: Final = reason

    def _values(self) -> tuple[object, ...]:
        return self.seat, self.amount, self.reason


class AuctionEnded(Event):
    def __init__(self, winner: int | None, price: int) -> None:
        self.winner: Final = winner
        self.price: Final = price

    def _values(self) -> tuple[object, ...]:
        return self.winner, self.price


class DummyRuleApplied(Event):
    """Which of its rules a flipped card triggered; `dummy.RULES` has them in words."""

    def __init__(self, card: str, rule: str, obstacle: str = "") -> None:
        self.card: Final = card
        self.rule: Final = rule
        self.obstacle: Final = obstacle  # in words, why nothing came of it

    def _values(self) -> tuple[object, ...]:
        return self.card, self.rule, self.obstacle


class TurnBegan(Event):
    def __init__(self, seat: int, turn: int, last: bool) -> None:
        self.seat: Final = seat
        self.turn: Final = turn
        self.last: Final = last

    def _values(self) -> tuple[object, ...]:
        return self.seat, self.turn, self.last


class GameEnded(Event):
    def __init__(self, winner: int) -> None:
        self.winner: Final = winner

    def _values(self) -> tuple[object, ...]:
        return (self.winner,)


def seen_by(events: list[Event], seat: int | None) -> list[Event]:
    """The events as a seat, or a spectator for None, learns of them."""
    seen = [event.seen_by(seat) for event in events]
    return [event for event in seen if event is not None]
