"""Two people at one keyboard. Between them, the table is shown as to a spectator."""

from jambo_tui.controller.playback import Playback
from jambo_tui.controller.prompts import decisions
from jambo_tui.controller.prompts.question import Option
from jambo_tui.engine.events import MoveMade
from jambo_tui.match.match import Match
from jambo_tui.match.seat_view import SeatView
from jambo_tui.ui.play.game import GameScreen

_SIT_DOWN = "sit-down"


class HotSeatScreen(GameScreen):
    def __init__(self, match: Match) -> None:
        super().__init__(match, 0)
        self._chairs = {seat: SeatView(match, seat) for seat in (0, 1, None)}
        self.playback = Playback(self._chairs[None], 0)

    @property
    def is_asked(self) -> bool:
        return super().is_asked and self.playback.chair.seat is not None

    def deserves_pause(self, move: MoveMade) -> bool:
        return False

    def settle(self) -> None:
        awaited = self.match.awaited
        if awaited is not None and awaited != self.playback.chair.seat:
            self._hand_over(awaited)
        else:
            super().settle()

    def obey(self, command: str) -> None:
        if command != _SIT_DOWN:
            super().obey(command)
            return
        self.playback = Playback(self._chairs[self.seat], self.seat)
        self.debounce()
        self.ask()

    def _hand_over(self, seat: int) -> None:
        self.playback = Playback(self._chairs[None], seat)
        scene = self.playback.scene()
        name, other = scene.names[seat], scene.names[1 - seat]
        notes = [[(f"Both hands are hidden. {other}, look away and let {name} have the keys.", "")]]
        options = [Option("enter", [(f"I am {name}: show my hand", "")], _SIT_DOWN)]
        self.debounce()
        self.present(scene, decisions.notice(scene, f"Over to {name}", notes, options), ())
