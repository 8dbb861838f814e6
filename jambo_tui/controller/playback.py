"""Following a match move by move, which may be behind the match itself."""

from jambo_tui.controller.scene import Scene
from jambo_tui.engine.events import CardMoved, Event, MoveMade
from jambo_tui.match.seat_view import SeatView
from jambo_tui.text.narration import Line


class Playback:
    """`near` is the seat at the bottom of the table; a spectator has one too."""

    def __init__(self, chair: SeatView, near: int, moment: int | None = None) -> None:
        self.chair = chair
        self.near = near
        self._shown = chair.latest if moment is None else moment
        self._events: list[Event] = []  # of the latest move that the seat could see
        self._fresh: set[str] = set()

    @property
    def moment(self) -> int:
        return self._shown

    @property
    def is_behind(self) -> bool:
        return self._shown < self.chair.latest

    @property
    def latest_move(self) -> MoveMade | None:
        return next((event for event in self._events if isinstance(event, MoveMade)), None)

    def follow_undo(self) -> None:
        self._shown = self.chair.latest
        self._events = []

    def step(self) -> MoveMade | None:
        """Go on by one moment, and return its move if it gave the log something to tell."""
        told = len(self.log())
        self._shown += 1
        events = self.chair.events(self._shown)
        move = events[0] if events and isinstance(events[0], MoveMade) else None
        if move is not None and not move.silent:
            self._events = []
            if move.seat == self.near and move.verb == "end":
                self._fresh.clear()
        self._events += events
        self._note_new_cards(events)
        return move if len(self.log()) > told else None

    def scene(self) -> Scene:
        chair = self.chair
        view = chair.view(self._shown)
        fresh = frozenset(self._fresh)
        return Scene(view, chair.names, self.near, chair.you, tuple(self._events), fresh)

    def log(self) -> list[Line]:
        return self.chair.log(self._shown)

    def _note_new_cards(self, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, CardMoved) and event.card is not None:
                if (event.target.zone, event.target.seat) == ("hand", self.near):
                    self._fresh.add(event.card)
                elif (event.source.zone, event.source.seat) == ("hand", self.near):
                    self._fresh.discard(event.card)
