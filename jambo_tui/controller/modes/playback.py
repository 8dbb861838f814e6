"""Following a match move by move, which may be behind the match itself."""

from dataclasses import replace

from jambo_tui.controller.card_keys import CardKeys
from jambo_tui.controller.scene import Scene, SceneBuilder
from jambo_tui.engine.events import Event, MoveMade, TurnBegan
from jambo_tui.match.match import Match
from jambo_tui.match.seat_view import SeatView
from jambo_tui.text.narration import Line


class Playback:
    """`near` is the seat at the bottom of the table; a spectator has one too."""

    def __init__(
        self, match: Match, seat: int | None, near: int, moment: int | None = None
    ) -> None:
        self.seat_view = SeatView(match, seat)
        self.near = near
        self.moment = self.seat_view.latest if moment is None else moment
        self._scenes = SceneBuilder(self.seat_view.names, near, self.seat_view.you)
        self._keys: dict[int, CardKeys] = {}  # by moment, in this turn

    @property
    def is_behind(self) -> bool:
        return self.moment < self.seat_view.latest

    @property
    def latest_move(self) -> MoveMade | None:
        return next((event for event in self._scenes.events if isinstance(event, MoveMade)), None)

    def follow_undo(self) -> None:
        self.moment = self.seat_view.latest
        self._scenes.events = []
        self._keys.clear()

    def step(self) -> MoveMade | None:
        """Go on by one moment, and return its move if it gave the log something to tell."""
        told = len(self.log())
        self.moment += 1
        move = self._scenes.add(self.seat_view.events(self.moment))
        return move if len(self.log()) > told else None

    def scene(self) -> Scene:
        """Its keys and recap come from the match's history, so they outlast any screen."""
        scene = self._scenes.build(self.seat_view.view(self.moment))
        if self.seat_view.seat is None:
            return scene
        scene = replace(scene, earlier_keys=self._earlier_keys(), recent=self._recent_events())
        self._keys[self.moment] = scene.keys
        return scene

    def log(self) -> list[Line]:
        return self.seat_view.log(self.moment)

    def _earlier_keys(self) -> CardKeys:
        first = self.moment
        while not self._begins_turn(first) and first - 1 not in self._keys:
            first -= 1
        if self._begins_turn(first):
            self._keys.clear()
        keys = self._keys.get(first - 1, CardKeys())
        for view in map(self.seat_view.view, range(first, self.moment)):
            keys = keys.after(view.players[self.near], view.decision)
        return keys

    def _begins_turn(self, moment: int) -> bool:
        events = self.seat_view.events(moment)
        return moment == 0 or any(isinstance(event, TurnBegan) for event in events)

    def _recent_events(self) -> list[Event]:
        recent: list[Event] = []
        for events in map(self.seat_view.events, range(self.moment, 0, -1)):
            if any(isinstance(event, TurnBegan) and event.seat != self.near for event in events):
                break
            recent[:0] = events
        return recent
