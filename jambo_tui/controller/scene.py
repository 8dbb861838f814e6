"""What the table shows at one moment."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from jambo_tui.engine import View
from jambo_tui.engine.events import CardMoved, Event, GoldChanged, WaresMoved
from jambo_tui.engine.view_types import Decision, PlayerView


@dataclass(frozen=True, eq=False)
class Scene:
    view: View
    names: Sequence[str]  # by seat
    near: int  # the seat at the bottom, whose hand is laid out
    you: int | None = None  # the seat that is called You
    events: Sequence[Event] = ()  # what has just happened, already filtered; it is marked
    fresh: frozenset[str] = frozenset()  # cards that have just joined the near hand

    @cached_property
    def players(self) -> tuple[PlayerView, PlayerView]:
        return self.view.players

    @cached_property
    def decision(self) -> Decision | None:
        return self.view.decision

    @property
    def far(self) -> int:
        return 1 - self.near

    @property
    def just_arrived(self) -> set[str | None]:
        """Those of the fresh cards that came with the latest move."""
        return {event.card for event in self.events if isinstance(event, CardMoved)} & self.fresh

    def name(self, seat: int) -> str:
        return "You" if seat == self.you else self.names[seat]

    def is_dummy(self, seat: int) -> bool:
        return seat == 1 and self.view.default_ware is not None

    def gold_change(self, seat: int) -> int:
        changes = [event for event in self.events if isinstance(event, GoldChanged)]
        return sum(change.amount for change in changes if change.seat == seat)

    def wares_gained(self, seat: int) -> list[str]:
        moves = [event for event in self.events if isinstance(event, WaresMoved)]
        return [ware for move in moves if move.target.seat == seat for ware in move.wares]
