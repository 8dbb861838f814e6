"""The table in the viewer: with a chart, and with the far hand when cards lie open."""

from collections.abc import Sequence
from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Horizontal

from jambo_tui.controller.actions import LOG_STEPS
from jambo_tui.controller.prompts import decisions
from jambo_tui.controller.prompts.question import Pick, Question
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.selection import Selection
from jambo_tui.text.narration import Line
from jambo_tui.ui.table.hand import Hand
from jambo_tui.ui.table.prompt import Prompt
from jambo_tui.ui.table.table import Table
from jambo_tui.ui.toolkit.chart import Chart
from jambo_tui.ui.toolkit.pane import Pane


class FarHand(Hand):
    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        message.stop()
        self.app.simulate_key("o")


class ReplayTable(Table):
    """`styles/replays.tcss` says which of its parts a window has room for."""

    def __init__(self, charts: Sequence[Chart]) -> None:
        super().__init__()
        self.charts = charts
        self._far_hand = FarHand()

    def compose(self) -> ComposeResult:
        yield self._far_hand
        for part in super().compose():
            yield Horizontal(part, *self.charts, id="foot") if isinstance(part, Prompt) else part

    def show_question(self, scene: Scene, question: Question, log: Sequence[Line]) -> None:
        self.show(scene, Selection(question, self.selection.pick, scene.just_arrived), log)

    def press(self, key: str) -> None:
        """Scroll the log, or go to another card to read it."""
        if key in LOG_STEPS:
            self.scroll_log(LOG_STEPS[key])
        elif self.selection.move(key):
            self.follow_selection()

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        if isinstance(message.target, Pick) and self.selection.point_at(message.target):
            self.follow_selection()

    def show_far_hand(self, scene: Scene | None) -> None:
        self.set_class(scene is not None, "-open")
        if scene is not None:
            turned = replace(scene, near=scene.far, fresh=frozenset())
            self._far_hand.show(turned, Selection(decisions.watch(turned, "")))
