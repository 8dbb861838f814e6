"""The statistics' screen: a marked record's key figures and chart, beside the list of them all."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.geometry import Region

from jambo_tui.app.record import Statistics, key_figures
from jambo_tui.page import Page
from jambo_tui.progress.record import WinLossRecord
from jambo_tui.text.notation import KeyHints
from jambo_tui.ui.toolkit.canvas import ROUND, Canvas
from jambo_tui.ui.toolkit.page_screen import PageScreen
from jambo_tui.ui.toolkit.pane import Pane
from jambo_tui.ui.toolkit.screens import Paragraphs

_FIXED_ROWS = 12  # of the heading, the figures, the note and the keys
_LEAST_CHART_ROWS = 7  # with fewer left, the chart and the list take turns


class KeyFigures(Pane):
    """One record's main figures."""

    def __init__(self) -> None:
        super().__init__()
        self._tally = WinLossRecord()

    def show(self, tally: WinLossRecord) -> None:
        self._tally = tally
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        tally = self._tally
        if not tally.games:
            return
        figures = key_figures(tally)
        width = canvas.width // len(figures)
        for place, (figure, caption) in enumerate(figures):
            box = Region(place * width, 0, width, canvas.height)
            canvas.box(box, ROUND, "faint")
            canvas.centre(box, 1, [figure])
            canvas.centre(box, 2, [(caption, "muted")])


class StatisticsScreen(PageScreen[Statistics]):
    VERTICAL_BREAKPOINTS = [(0, "-low"), (32, "-high")]  # noqa: RUF012

    def __init__(self, flow: Statistics) -> None:
        super().__init__(flow)
        self._rating, self._figures = Paragraphs(is_centred=True, id="rating"), KeyFigures()
        self._scores = Paragraphs(id="scores")
        self._wants_chart = self._has_chart = False

    def body(self) -> ComposeResult:
        yield self.heading
        parts = self._rating, self._figures, self.rows, self.chart, self._scores, self.footnote
        yield Vertical(*parts, id="listing")

    def show(self, page: Page) -> None:
        assert page.listing is not None
        self.heading.show(page.heading)
        self._rating.show(self.flow.rating_line)
        self._scores.show(*self.flow.best_scores)
        self.footnote.show(page.footnote)
        self.rows.show(page.listing)
        self.on_rows_cursor_moved()  # in the same frame

    def on_resize(self) -> None:  # type: ignore[override]
        self.on_rows_cursor_moved()

    def on_rows_cursor_moved(self) -> None:
        if (row := self.rows.marked) is not None:
            name, tally = row.item
            self.heading.show(f"Statistics · against {name}")
            self._figures.show(tally)
            self.chart.show(graph := self.flow.graph_for(tally))
            self._has_chart = graph.shows_a_course
        self.chart.display = self._has_chart and (self._has_room or self._wants_chart)
        self.rows.display = self._has_room or not self.chart.display
        self.rows.styles.height = self._list_rows if row and self._has_room else "3fr"
        self.key_bar.show(self.hints())

    def hints(self) -> KeyHints:
        keys = [*super().hints()]
        if self._has_chart and not self._has_room:
            keys.insert(2, ("g", "list" if self._wants_chart else "chart"))
        return keys

    def press(self, key: str) -> bool:
        if key == "g":
            self._wants_chart = not self._wants_chart
            self.on_rows_cursor_moved()
        return key == "g" or super().press(key)

    @property
    def _list_rows(self) -> int:
        return min(len(self.flow.record.most_played()) + 2, 12)

    @property
    def _has_room(self) -> bool:
        scores = len(self.flow.best_scores) + bool(self.flow.best_scores)
        return self.size.height - _FIXED_ROWS - self._list_rows - scores >= _LEAST_CHART_ROWS
