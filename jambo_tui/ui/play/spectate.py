"""Watching a match that others play."""

from jambo_tui.controller.playback import Playback
from jambo_tui.engine.core.state import STANDARD
from jambo_tui.match.match import Match
from jambo_tui.match.seat_view import SeatView
from jambo_tui.ui.table.screen import TableScreen
from jambo_tui.ui.toolkit.key_bar import Keys


class SpectateScreen(TableScreen):
    """Both hands are hidden. Where both players are AIs, either one's can be shown instead."""

    def __init__(self, match: Match) -> None:
        super().__init__(match, Playback(SeatView(match, None), 0))
        self._is_held = False

    def press(self, key: str) -> None:
        if key == "space":
            self._is_held = not self._is_held
            self._show_again()
            self.end_pause()
        elif key == "s" and not self.match.people:
            self._change_seat()
        else:
            super().press(key)

    def catch_up(self) -> None:
        if not self._is_held:
            super().catch_up()

    def watching_keys(self) -> Keys:
        hold = ("space", "go on" if self._is_held else "pause")
        hands = [] if self.match.people else [("s", "show a hand")]
        return [hold, *hands, *super().watching_keys()[1:]]

    def _change_seat(self) -> None:
        seats = (None, 0) if self.match.replay.header.variant != STANDARD else (None, 0, 1)
        seat = seats[(seats.index(self.playback.chair.seat) + 1) % len(seats)]
        self.playback = Playback(SeatView(self.match, seat), seat or 0, self.playback.moment)
        self._show_again()

    def _show_again(self) -> None:
        if self.match.is_over and not self.playback.is_behind:
            self.settle()
        else:
            self.watch_only(self.playback.scene(), "Paused" if self._is_held else "Watching")
