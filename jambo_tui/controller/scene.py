"""What the table shows at one moment."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from jambo_tui.controller.card_keys import CardKeys
from jambo_tui.engine import Game, View
from jambo_tui.engine.events import HAND, CardMoved, Event, GoldChanged, MoveMade, WaresMoved
from jambo_tui.engine.view_types import Decision, PlayerView


@dataclass(frozen=True, eq=False)
class Scene:
    view: View
    names: Sequence[str]  # by seat
    near: int  # the seat at the bottom, whose hand is laid out
    you: int | None = None  # the seat that is called You
    events: Sequence[Event] = ()  # what has just happened, already filtered; it is marked
    fresh: frozenset[str] = frozenset()  # cards that have just joined the near hand
    earlier_keys: CardKeys = field(default_factory=CardKeys)  # a moment ago, in the same turn
    recent: Sequence[Event] = ()  # since the near seat last ended a turn, already filtered

    @cached_property
    def players(self) -> tuple[PlayerView, PlayerView]:
        return self.view.players

    @cached_property
    def decision(self) -> Decision | None:
        return self.view.decision

    @cached_property
    def sample(self) -> Game:
        """A game that fits the view. Try moves on a copy of it."""
        return self.view.sample(0)

    @cached_property
    def keys(self) -> CardKeys:
        return self.earlier_keys.after(self.players[self.near], self.decision)

    @property
    def far(self) -> int:
        return 1 - self.near

    @property
    def is_between_actions(self) -> bool:
        return self.decision is not None and self.decision.kind == "action"

    @property
    def just_arrived(self) -> set[str | None]:
        """Those of the fresh cards that came with the latest move."""
        return {event.card for event in self.events if isinstance(event, CardMoved)} & self.fresh

    def name(self, seat: int) -> str:
        return "You" if seat == self.you else self.names[seat]

    def is_dummy(self, seat: int) -> bool:
        return seat not in self.view.ruleset.player_seats

    def gold_change(self, seat: int) -> int:
        changes = [event for event in self.events if isinstance(event, GoldChanged)]
        return sum(change.amount for change in changes if change.seat == seat)

    def wares_gained(self, seat: int) -> list[str]:
        moves = [event for event in self.events if isinstance(event, WaresMoved)]
        return [ware for move in moves if move.target.seat == seat for ware in move.wares]


class SceneBuilder:
    """Takes the events of each move, as filtered for the viewer, and keeps what a scene marks."""

    def __init__(self, names: Sequence[str], near: int, you: int | None = None) -> None:
        self.events: list[Event] = []  # of the latest move that could be seen
        self._names, self._near, self._you = names, near, you
        self._fresh: set[str] = set()

    def add(self, events: Sequence[Event]) -> MoveMade | None:
        """Returns the move that they begin with, if any."""
        move = events[0] if events and isinstance(events[0], MoveMade) else None
        if move is not None and not move.silent:
            self.events = []
            if move.seat == self._near and move.verb == "end":
                self._fresh.clear()
        self.events += events
        for event in events:
            if isinstance(event, CardMoved) and event.card is not None:
                if event.target == HAND[self._near]:
                    self._fresh.add(event.card)
                elif event.source == HAND[self._near]:
                    self._fresh.discard(event.card)
        return move

    def build(self, view: View) -> Scene:
        events, fresh = tuple(self.events), frozenset(self._fresh)
        return Scene(view, self._names, self._near, self._you, events, fresh)
