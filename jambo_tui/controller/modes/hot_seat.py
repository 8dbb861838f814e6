"""Two people at one keyboard. Between them, the table is shown as to a spectator."""

from jambo_tui.controller import keymap
from jambo_tui.controller.modes.playback import Playback
from jambo_tui.controller.modes.seat import SeatMode
from jambo_tui.controller.prompts import decisions
from jambo_tui.controller.prompts.question import Option
from jambo_tui.controller.table import TableController
from jambo_tui.engine.events import MoveMade
from jambo_tui.match.match import Match


class HotSeatMode(SeatMode):
    def __init__(self, table: TableController, match: Match) -> None:
        super().__init__(table, match, 0)
        self.playback = Playback(match, None, 0)

    def deserves_pause(self, move: MoveMade) -> bool:
        return False

    def settle(self) -> None:
        awaited = self.match.awaited
        if awaited is not None and awaited != self.playback.seat_view.seat:
            self._hand_over(awaited)
        else:
            super().settle()

    def _hand_over(self, seat: int) -> None:
        self.playback = Playback(self.match, None, seat)
        scene = self.playback.scene()
        name, other = scene.names[seat], scene.names[1 - seat]
        notes = [[(f"Both hands are hidden. {other}, look away and let {name} have the keys.", "")]]
        options = [Option(keymap.ANSWER.key, [(f"I am {name}: show my hand", "")], self._sit_down)]
        self.table.debounce()
        self.present(scene, decisions.notice(scene, f"Over to {name}", notes, options))

    def _sit_down(self) -> None:
        self.playback = Playback(self.match, self.seat, self.seat)
        self.table.debounce()
        self.ask()
