"""Watching a match that others play."""

from dataclasses import replace

from jambo_tui.controller import keymap
from jambo_tui.controller.modes.match import MatchMode
from jambo_tui.controller.modes.playback import Playback
from jambo_tui.controller.prompts import decisions
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.table import TableController
from jambo_tui.match.match import Match
from jambo_tui.text import notation
from jambo_tui.text.key_labels import KeyHints


class SpectatorMode(MatchMode):
    """Both hands are hidden. Where both players are AIs, either one's can be shown instead."""

    def __init__(self, table: TableController, match: Match) -> None:
        super().__init__(table, match, None)
        self._is_paused = False
        table.shortcuts[keymap.PAUSE.key] = self._toggle_pause
        if not match.people:
            table.shortcuts[keymap.SHOW_HAND.key] = self.change_seat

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

    def change_seat(self) -> None:
        seats = (None, *self.match.replay.ruleset.player_seats)
        seat = seats[(seats.index(self.playback.seat_view.seat) + 1) % len(seats)]
        self.playback = Playback(self.match, seat, seat or 0, self.playback.moment)
        self._show_again()

    def _show_again(self) -> None:
        if self.match.is_over and not self.playback.is_behind:
            self.settle()
        else:
            self.watch(self.playback.scene(), "Paused" if self._is_paused else "Watching")


class TurnByTurnMode(SpectatorMode):
    """For an interface that has no pace. If it `stops`, each turn waits for `next_turn`."""

    def __init__(self, table: TableController, match: Match, stops: bool) -> None:
        super().__init__(table, match)
        self._stops_at = self._turn if stops else None
        self._has_shown_result = False

    @property
    def is_stopped(self) -> bool:
        is_at_end = self.match.is_over and not self.playback.is_behind
        return self._turn == self._stops_at and not is_at_end

    def next_turn(self) -> None:
        self._stops_at = self._turn + 1
        self.end_pause()

    def catch_up(self) -> None:
        if self.is_stopped and self._settled_on is not None:
            return  # the AIs play on, unseen
        while self.playback.is_behind and not self.is_stopped:
            self.playback.step()
        if self.is_stopped:
            self._settled_on = self.match.changes
            self._show_stop(None)
        else:
            super().catch_up()

    def show_end(self, scene: Scene) -> None:
        super().show_end(scene)
        if not self._has_shown_result:
            self._has_shown_result = True
            self.show_result()

    @property
    def _turn(self) -> int:
        return self.playback.seat_view.view(self.playback.moment).turn

    def _show_again(self) -> None:
        self._show_stop(known_lines=len(self.playback.log()))

    def _show_stop(self, known_lines: int | None) -> None:
        scene, seat = self.playback.scene(), self.playback.seat_view.seat
        gold = ", ".join(f"{scene.names[at]} {each.gold}" for at, each in enumerate(scene.players))
        notes = [] if known_lines is None else [[("Both hands are hidden", "")]]
        if seat is not None:
            cards = notation.cards(scene.players[seat].hand) or [("no cards", "")]
            notes = [[(f"{scene.names[seat]} holds ", ""), *cards]]
        question = decisions.watch(scene, f"Gold: {gold}", notes)
        self.present(scene, replace(question, known_lines=known_lines))
