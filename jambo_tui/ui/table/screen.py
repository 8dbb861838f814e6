"""A screen that plays a running match out on the table, at the pace that the player has set."""

from textual import events
from textual.app import ComposeResult
from textual.message import Message
from textual.timer import Timer

from jambo_tui.controller.playback import Playback
from jambo_tui.controller.prompts import decisions
from jambo_tui.controller.prompts.question import Option, Question
from jambo_tui.controller.scene import Scene
from jambo_tui.engine.events import MoveMade
from jambo_tui.match.match import Match
from jambo_tui.settings import PACE_SECONDS
from jambo_tui.text import notation
from jambo_tui.text.narration import Line
from jambo_tui.text.spans import Spans
from jambo_tui.ui.table.table import Table
from jambo_tui.ui.toolkit.key_bar import Keys
from jambo_tui.ui.toolkit.page import Page

RESULT = "result"
REFERENCE_KEYS = {
    "question_mark": "keys",
    "r": "rules",
    "m": "dummy",
    "c": "cards",
    "v": "discard",
    "o": "opponent",
}
LOOKING_KEYS = (("v", "discards"), ("o", "their hand"), ("c", "cards"), ("r", "rules"))
LAST_KEYS = (("question_mark", "help"), ("q", "menu"))
_PACE_KEYS = {"plus": 1, "equals_sign": 1, "minus": -1}


class TableScreen(Page):
    """It runs the match, and closes it on leaving, unless `owns_match` is false."""

    owns_match = True

    class MatchChanged(Message):
        def can_replace(self, message: Message) -> bool:
            return isinstance(message, TableScreen.MatchChanged)

    def __init__(self, match: Match, playback: Playback) -> None:
        super().__init__()
        self.match = match
        self.playback = playback
        self.table = Table()
        self.is_skipping = False
        self._pause: Timer | None = None
        self._settled_on: int | None = None
        self._problem: str | None = None

    def body(self) -> ComposeResult:
        yield self.table

    def on_mount(self) -> None:
        self._stop_listening = self.match.listen(self._announce_change)
        if self.owns_match:
            self.match.start()
        self.catch_up()

    async def on_unmount(self) -> None:
        self._stop_listening()
        if self.owns_match:
            await self.match.close()

    def on_table_screen_match_changed(self) -> None:
        self.catch_up()

    def on_key(self, event: events.Key) -> None:
        event.stop()
        if self.hears(event.key):
            self.press(event.key.lower())

    def press(self, key: str) -> None:
        """Handle the keys that work at any moment."""
        if key in REFERENCE_KEYS:
            self.app.look_up(REFERENCE_KEYS[key], self.playback.scene())
        elif key == "q":
            self.open_menu()
        elif key in _PACE_KEYS and not self.table.question.is_open:
            self._change_pace(_PACE_KEYS[key])
        elif (command := self.table.press(key)) is not None:
            self.obey(command)

    def obey(self, command: str) -> None:
        if command == RESULT:
            self.show_result()

    def open_menu(self) -> None:
        self.app.go_home()

    def show_result(self) -> None:
        self.app.show_result(self.match.replay, self.playback.chair.you, self.match.recorder.path)

    def deserves_pause(self, move: MoveMade) -> bool:
        """Whether to stop for a moment, so that this move can be followed."""
        return True

    def settle(self) -> None:
        """Show the match's latest moment. Called once for each."""
        scene = self.playback.scene()
        if self.match.is_over:
            self._show_end(scene)
        else:
            assert scene.view.to_move is not None
            self.watch_only(scene, f"Waiting for {scene.names[scene.view.to_move]}…")

    def catch_up(self) -> None:
        """Show what has happened since, up to the next pause."""
        self._report_saving()
        if self._pause is not None:
            return
        while self.playback.is_behind:
            move = self.playback.step()
            seconds = 0 if self.is_skipping else PACE_SECONDS[self.app.settings.pace]
            if move is not None and seconds and self.deserves_pause(move):
                scene = self.playback.scene()
                self.watch_only(scene, f"{scene.name(move.seat)} plays")
                self._pause = self.set_timer(seconds, self.end_pause)
                return
        if self._settled_on != self.match.changes:
            self._settled_on = self.match.changes
            self.settle()

    def end_pause(self) -> None:
        if self._pause is not None:
            self._pause.stop()
            self._pause = None
        self._settled_on = None
        self.catch_up()

    @property
    def is_pausing(self) -> bool:
        return self._pause is not None

    def present(self, scene: Scene, question: Question, keys: Keys) -> None:
        self.table.show(scene, question, self.playback.log())
        self.key_bar.show([*keys, *LOOKING_KEYS, *LAST_KEYS])

    def watch_only(self, scene: Scene, title: str) -> None:
        self.present(
            scene, decisions.watch(scene, title, self._latest_lines()), self.watching_keys()
        )

    def watching_keys(self) -> Keys:
        return (("space", "skip"), ("minus", ""), ("plus", f"pace: {self.app.settings.pace}"))

    def _announce_change(self) -> None:
        self.post_message(self.MatchChanged())

    def _show_end(self, scene: Scene) -> None:
        title = "The game is over" if self.match.replay.finished else "Stopped: no end in sight"
        options = [Option("enter", [("See the result", "")], RESULT)]
        self.present(scene, decisions.notice(scene, title, self._latest_lines(), options), ())

    def _latest_lines(self) -> list[Spans]:
        """The log's last action, with its details."""
        lines: list[Line] = []
        for line in reversed(self.playback.log()[-8:]):
            if line.kind != "turn":
                lines.insert(0, line)
            if line.kind == "action":
                break
        return [notation.with_gold(line) for line in lines[-3:]]

    def _change_pace(self, step: int) -> None:
        paces = list(PACE_SECONDS)
        place = paces.index(self.app.settings.pace) + step
        self.app.change_settings(pace=paces[max(0, min(place, len(paces) - 1))], quietly=True)
        self.key_bar.show([*self.watching_keys(), *LOOKING_KEYS, *LAST_KEYS])

    def _report_saving(self) -> None:
        problem = self.match.recorder.problem
        if problem and problem != self._problem:
            self.app.warn(f"This game is not being saved: {problem}")
        self._problem = problem
