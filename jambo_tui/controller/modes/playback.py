"""Following a match move by move, which may be behind the match itself."""

from jambo_tui.controller.scene import Scene, SceneBuilder
from jambo_tui.engine.events import MoveMade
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

    @property
    def is_behind(self) -> bool:
        return self.moment < self.seat_view.latest

    @property
    def latest_move(self) -> MoveMade | None:
        return next((event for event in self._scenes.events if isinstance(event, MoveMade)), None)

    def follow_undo(self) -> None:
        self.moment = self.seat_view.latest
        self._scenes.events = []

    def step(self) -> MoveMade | None:
        """Go on by one moment, and return its move if it gave the log something to tell."""
        told = len(self.log())
        self.moment += 1
        move = self._scenes.add(self.seat_view.events(self.moment))
        return move if len(self.log()) > told else None

    def scene(self) -> Scene:
        return self._scenes.build(self.seat_view.view(self.moment))

    def log(self) -> list[Line]:
        return self.seat_view.log(self.moment)
