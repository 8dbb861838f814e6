"""The lists of saved games. A tall window charts the marked game below the list."""

import asyncio
from contextlib import suppress

from textual import events, work
from textual.app import ComposeResult
from textual.containers import Vertical

from jambo_tui.app.charts import gold_graph
from jambo_tui.app.replays import ReplayList
from jambo_tui.page import Graph, Page
from jambo_tui.replay import Cursor, ReplayError, load
from jambo_tui.replay.library import ReplayFile
from jambo_tui.ui.toolkit.page_screen import PageScreen

_ROWS_FOR_CHART = 32
_CHART_DELAY = 0.15  # seconds, so that running down the list reads no game


class ReplayListScreen(PageScreen[ReplayList]):
    _filter = ""

    def body(self) -> ComposeResult:
        yield self.heading
        yield Vertical(self.form, self.rows, self.chart, self.facts, id="listing")

    def show(self, page: Page) -> None:
        super().show(page)
        if self._filter != self.flow.filter:
            self._filter = self.flow.filter
            self.rows.mark(0)

    def show_chart(self, page: Page) -> None:
        self.chart.display = self.app.size.height >= _ROWS_FOR_CHART

    def on_resize(self, event: events.Resize) -> None:
        self.redraw()

    def on_rows_cursor_moved(self) -> None:
        super().on_rows_cursor_moved()
        if self.chart.display:
            self._chart_marked_game()

    @work(group="chart", exclusive=True)
    async def _chart_marked_game(self) -> None:
        await asyncio.sleep(_CHART_DELAY)
        row = self.rows.marked
        self.chart.show(None if row is None else await asyncio.to_thread(_graph_of, row.item))


def _graph_of(entry: ReplayFile) -> Graph | None:
    with suppress(ReplayError):
        return gold_graph(Cursor(load(entry.path)))
    return None
