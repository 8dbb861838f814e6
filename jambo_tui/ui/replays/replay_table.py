"""The table in the viewer: with a chart, and with the far hand when cards lie open."""

from collections.abc import Sequence
from dataclasses import replace

from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.widget import Widget

from jambo_tui.controller.keymap import LOG_STEPS
from jambo_tui.controller.prompts import decisions
from jambo_tui.controller.prompts.question import Pick, Question
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.selection import Selection
from jambo_tui.text.narration import Line
from jambo_tui.ui.table.hand import Hand
from jambo_tui.ui.table.table import Table
from jambo_tui.ui.toolkit.chart import Chart
from jambo_tui.ui.toolkit.pane import Pane

_FAR_HAND_FROM = 28  # rows
_CHART_BESIDE_FROM = Size(120, 32)


class FarHand(Hand):
    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        message.stop()
        self.app.simulate_key("o")


class ReplayTable(Table):
    """A large window has the chart beside the prompt. In any, it can replace hand and prompt."""

    def __init__(self, charts: Sequence[Chart]) -> None:
        super().__init__()
        self.charts = charts
        self.is_charting = False
        self._far_hand = FarHand()
        self._is_open = False

    def compose(self) -> ComposeResult:
        yield from (*super().compose(), self._far_hand, *self.charts)

    @property
    def has_room_for_far_hand(self) -> bool:
        return self.size.height >= _FAR_HAND_FROM

    def set_charting(self, is_charting: bool) -> None:
        self.is_charting = is_charting
        self.rearrange()

    def usual_prompt(self, size: Size) -> Size:
        usual = super().usual_prompt(size)
        return Size(usual.width * 11 // 20, size.height // 4) if _has_chart_beside(size) else usual

    def regions_in(self, area: Region, is_usual: bool = False) -> dict[Widget, Region]:
        is_enlarged = self.is_charting and not is_usual
        has_far_hand = self._is_open and area.height >= _FAR_HAND_FROM and not is_enlarged
        far_hand, area = area.split_horizontal(area.height // 6 + 1 if has_far_hand else 0)
        regions = super().regions_in(area, is_usual or is_enlarged)
        prompt = regions[self.prompt]
        if is_enlarged:
            chart = regions.pop(self.hand).union(regions.pop(self.prompt))
        else:
            regions[self.prompt], chart = prompt.split_vertical(self.usual_prompt(area.size).width)
        return regions | {self._far_hand: far_hand} | dict.fromkeys(self.charts, chart)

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
        self._is_open = scene is not None
        if scene is not None:
            turned = replace(scene, near=scene.far, fresh=frozenset())
            self._far_hand.show(turned, Selection(decisions.watch(turned, "")))
            self._far_hand.repaint()
        self.rearrange()


def _has_chart_beside(size: Size) -> bool:
    return size.width >= _CHART_BESIDE_FROM.width and size.height >= _CHART_BESIDE_FROM.height
