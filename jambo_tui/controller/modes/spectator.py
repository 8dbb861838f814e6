"""Watching a match that others play."""

from jambo_tui.controller import keymap
from jambo_tui.controller.modes.match import MatchMode
from jambo_tui.controller.modes.playback import Playback
from jambo_tui.controller.table import TableController
from jambo_tui.match.match import Match
from jambo_tui.text.key_labels import KeyHints


class SpectatorMode(MatchMode):
    """Both hands are hidden. Where both players are AIs, either one's can be shown instead."""

    def __init__(self, table: TableController, match: Match) -> None:
        super().__init__(table, match, None)
        self._is_paused = False
        table.shortcuts[keymap.PAUSE.key] = self._toggle_pause
        if not match.people:
            table.shortcuts[keymap.SHOW_HAND.key] = self._change_seat

    def catch_up(self) -> None:
        if not self._is_paused:
            super().catch_up()

    def watching_hints(self) -> KeyHints:
        pause = (keymap.PAUSE.key, "go on" if self._is_paused else "pause")
        hands = [] if self.match.people else [(keymap.SHOW_HAND.key, "show a hand")]
        return [pause, *hands, *super().watching_hints()]

    def _toggle_pause(self) -> None:
        self._is_paused = not self._is_paused
        self._show_again()
        self.end_pause()

    def _change_seat(self) -> None:
        seats = (None, *self.match.replay.ruleset.player_seats)
        seat = seats[(seats.index(self.playback.seat_view.seat) + 1) % len(seats)]
        self.playback = Playback(self.match, seat, seat or 0, self.playback.moment)
        self._show_again()

    def _show_again(self) -> None:
        if self.match.is_over and not self.playback.is_behind:
            self.settle()
        else:
            self.watch(self.playback.scene(), "Paused" if self._is_paused else "Watching")
