"""What the modes with a running match share: playing it out at the pace that the player has set."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from jambo_tui.controller import keymap
from jambo_tui.controller.modes.playback import Playback
from jambo_tui.controller.prompts import decisions
from jambo_tui.controller.prompts.question import Command, Option, Question
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.table import TableController
from jambo_tui.engine.events import MoveMade
from jambo_tui.match.match import Match
from jambo_tui.settings import PACE_SECONDS
from jambo_tui.text import notation
from jambo_tui.text.key_labels import KeyHints
from jambo_tui.text.narration import Line
from jambo_tui.text.spans import Spans

REFERENCE_HINTS = (
    (keymap.DISCARD_PILE.key, "discards"),
    (keymap.THEIR_HAND.key, "their hand"),
    (keymap.CARDS.key, "cards"),
    (keymap.RULES.key, "rules"),
    (keymap.HELP.key, "help"),
)


class MatchMode:
    """It follows the match between `start` and `close`. Closing the match is up to its owner."""

    def __init__(self, table: TableController, match: Match, seat: int | None) -> None:
        self.table = table
        self.frontend = table.frontend
        self.match = match
        self.playback = Playback(match, seat, seat or 0)
        self.is_skipping = False
        self._cancel_pause: Command | None = None
        self._unsubscribe: Command | None = None
        self._settled_on: int | None = None
        self._problem: str | None = None

    @property
    def is_settled(self) -> bool:
        """Whether the table shows the match as it now is."""
        return self._cancel_pause is None and self._settled_on == self.match.changes

    def start(self) -> None:
        self.table.shortcuts[keymap.MENU.key] = self.open_menu
        self._unsubscribe = self.match.listen(lambda: self.frontend.soon(self.catch_up))
        self.match.start()
        self.end_pause()

    def close(self) -> None:
        for stop in (self._unsubscribe, self._cancel_pause):
            if stop is not None:
                stop()
        self._unsubscribe = self._cancel_pause = None

    def open_menu(self) -> None:
        self.frontend.leave()

    def catch_up(self) -> None:
        """Show what has happened since, up to the next pause."""
        self._report_saving()
        if self._cancel_pause is not None or self._unsubscribe is None:
            return
        while self.playback.is_behind:
            move = self.playback.step()
            seconds = 0 if self.is_skipping else PACE_SECONDS[self.frontend.settings.pace]
            if move is not None and seconds and self.deserves_pause(move):
                scene = self.playback.scene()
                self.watch(scene, f"{scene.name(move.seat)} plays")
                self._cancel_pause = self.frontend.after(seconds, self.end_pause)
                return
        if self._settled_on != self.match.changes:
            self._settled_on = self.match.changes
            self.settle()

    def end_pause(self) -> None:
        if self._cancel_pause is not None:
            self._cancel_pause()
        self._cancel_pause = self._settled_on = None
        self.catch_up()

    def skip(self) -> None:
        """Show the rest without pauses, up to the player's next move."""
        self.is_skipping = True
        self.end_pause()

    def deserves_pause(self, move: MoveMade) -> bool:
        """Whether to stop for a moment, so that this move can be followed."""
        return True

    def settle(self) -> None:
        """Show the match's latest moment. Called once for each."""
        scene = self.playback.scene()
        if self.match.is_over:
            self.show_end(scene)
        else:
            assert scene.view.to_move is not None
            self.watch(scene, f"Waiting for {scene.names[scene.view.to_move]}…")

    def show_end(self, scene: Scene) -> None:
        title = "The game is over" if self.match.replay.finished else "Stopped: no end in sight"
        options = [Option(keymap.ANSWER.key, [("See the result", "")], self.show_result)]
        self.present(scene, decisions.notice(scene, title, self._latest_lines(), options))

    def show_result(self) -> None:
        self.frontend.show_result(self.match.replay, self.playback.seat_view.you)

    def watch(self, scene: Scene, title: str) -> None:
        self.present(scene, self.watching(decisions.watch(scene, title, self._latest_lines())))

    def watching(self, question: Question) -> Question:
        """Give keys to a question that asks nothing."""
        shortcuts = {
            key: partial(self._change_pace, step)
            for action, step in ((keymap.FASTER, 1), (keymap.SLOWER, -1))
            for key in action.keys
        }
        return replace(question, hints=self.watching_hints(), shortcuts=shortcuts)

    def watching_hints(self) -> KeyHints:
        pace = f"pace: {self.frontend.settings.pace}"
        return [(keymap.SLOWER.key, ""), (keymap.FASTER.key, pace)]

    def present(self, scene: Scene, question: Question) -> None:
        question = replace(question, hints=_with_usual(question.hints))
        log = self.playback.log()
        if not self.frontend.settings.table_talk:
            log = [line for line in log if line.kind != "talk"]
        self.table.present(scene, question, log)

    def _latest_lines(self) -> Sequence[Spans]:
        """The log's last action, with its details."""
        lines: list[Line] = []
        for line in reversed(self.playback.log()[-8:]):
            if line.kind not in ("turn", "talk"):
                lines.insert(0, line)
            if line.kind == "action":
                break
        return [notation.with_gold(line) for line in lines[-3:]]

    def _change_pace(self, step: int) -> None:
        paces = list(PACE_SECONDS)
        place = paces.index(self.frontend.settings.pace) + step
        self.frontend.set_pace(paces[max(0, min(place, len(paces) - 1))])
        self.table.amend(hints=_with_usual(self.watching_hints()))

    def _report_saving(self) -> None:
        problem = self.match.recorder.problem
        if problem and problem != self._problem:
            self.frontend.warn(f"This game is not being saved: {problem}")
        self._problem = problem


def _with_usual(hints: KeyHints) -> KeyHints:
    return [*hints, *REFERENCE_HINTS, (keymap.MENU.key, "menu")]
