"""What the two overviews share: a few sentences, a chart, and rows that each start exercises."""

from collections.abc import Sequence
from typing import Any, ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container
from textual.widgets import Static

from jambo_tui.practice.series import PracticeSeries
from jambo_tui.ui.practice.tables import ExerciseScreen, Poser
from jambo_tui.ui.toolkit.chart import Chart, Graph
from jambo_tui.ui.toolkit.page import Page
from jambo_tui.ui.toolkit.rows import Rows


class PracticeOverview(Page):
    """It reads its files again whenever it comes back into sight."""

    BINDINGS: ClassVar[list[BindingType]] = [("enter", "start"), ("escape,q", "back")]

    def __init__(self, heading: str, rows: Rows[Any], footnote: str) -> None:
        super().__init__()
        self._heading, self._footnote = heading, footnote
        self._summary = Static(classes="summary", markup=False)
        self._chart = Chart()
        self.rows = rows
        self._series = PracticeSeries()  # the latest

    async def reload(self) -> None:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield Static(self._heading, classes="heading")
        with Container(id="listing"):
            yield from (self._summary, self._chart, self.rows)
            yield Static(self._footnote, classes="hint")

    def on_screen_resume(self) -> None:
        self._reload_when_saved()

    def show_summary(self, lines: Sequence[str], graph: Graph | None) -> None:
        self._summary.update("\n".join(lines))
        self._chart.show(graph)
        self.set_class(graph is not None, "-charted")

    @work(group="start", exclusive=True)
    async def start(self, series: PracticeSeries, pose: Poser) -> None:
        self._series = series
        if (make_mode := await pose()) is not None and self.is_active:
            self.app.push_screen(ExerciseScreen(make_mode, pose))

    @work(group="reload", exclusive=True)
    async def _reload_when_saved(self) -> None:
        await self._series.wait_until_saved()
        await self.reload()
