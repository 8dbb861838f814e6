"""The player's rating and record, overall and against each opponent."""

import asyncio
from typing import ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container
from textual.widgets import Static

from jambo_tui.progress.ladder import ladder_setup
from jambo_tui.progress.record import PlayerRecord, load_record
from jambo_tui.ui.home.statistics_panes import (
    KeyFigures,
    RecordRows,
    balance_graph,
    best_scores_text,
    rating_graph,
    rating_text,
)
from jambo_tui.ui.toolkit.chart import Chart
from jambo_tui.ui.toolkit.page import Page

_WHAT_COUNTS = (
    "Only your own finished, freshly dealt games count: none from a seed, a position or a replay, "
    "and none between two at one keyboard. A win is timed in your own turns."
)
_NOTHING_YET = "Nothing to count yet. Finish a new game, and your record begins here."
_FIXED_ROWS = 12  # of the heading, the figures, the note and the keys
_LEAST_CHART_ROWS = 7  # with fewer left, the chart and the list take turns


class StatisticsScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("g", "toggle_chart"),
        ("n", "play_next"),
        ("up", "step(-1)"),
        ("down", "step(1)"),
        ("escape,q", "back"),
    ]
    VERTICAL_BREAKPOINTS = [(0, "-low"), (32, "-high")]  # noqa: RUF012

    def __init__(self) -> None:
        super().__init__()
        self._heading = Static("Statistics", classes="heading", markup=False)
        self._figures, self._rows, self._chart = KeyFigures(), RecordRows(), Chart()
        self._rating, self._scores = Static(id="rating"), Static(id="scores")
        self._record: PlayerRecord | None = None
        self._wants_chart = False

    def body(self) -> ComposeResult:
        yield self._heading
        with Container(id="listing"):
            yield from (self._rating, self._figures, self._rows, self._chart, self._scores)
            yield Static(_WHAT_COUNTS, classes="hint")

    def on_mount(self) -> None:
        self._rows.show([], "Reading…")
        self._read()

    def on_resize(self, event: events.Resize) -> None:
        self._fit_chart()

    def on_rows_cursor_moved(self) -> None:
        if self._rows.marked is not None and (record := self._record) is not None:
            name, tally = self._rows.marked
            self._heading.update(f"Statistics · against {name}")
            self._figures.show(tally)
            is_rating = tally is record.statistics.overall and record.history
            self._chart.show(rating_graph(record) if is_rating else balance_graph(tally))
        self._fit_chart()

    def action_step(self, rows: int) -> None:
        self._rows.action_step(rows)  # also while the chart has taken their place

    def action_toggle_chart(self) -> None:
        self._wants_chart = not self._wants_chart
        self._fit_chart()

    def action_play_next(self) -> None:
        if self._record is not None and self.is_active:
            self.app.start(ladder_setup(self.app.player, self._record.next_rival))

    def _fit_chart(self) -> None:
        record, has_games = self._record or PlayerRecord(), self._rows.marked is not None
        list_rows = min(len(record.statistics.against) + 2, 12)
        score_rows = len(record.best_scores) + 2 if record.best_scores else 0
        has_room = self.size.height - _FIXED_ROWS - list_rows - score_rows >= _LEAST_CHART_ROWS
        self.set_class(has_games and (has_room or self._wants_chart), "-charted")
        self._rows.display = has_room or not self.has_class("-charted")
        self._rows.styles.height = list_rows if has_games and has_room else "3fr"
        keys = [("up", ""), ("down", "opponent")] if has_games else []
        if has_games and not has_room:
            keys.append(("g", "list" if self._wants_chart else "chart"))
        if self._record is not None:
            keys.append(("n", f"play {self._record.next_rival.name}"))
        self.key_bar.show([*keys, ("q", "back")])

    @work
    async def _read(self) -> None:
        record = self._record = await asyncio.to_thread(load_record, self.app.home)
        self._rating.update(rating_text(record))
        self._scores.update(best_scores_text(record.best_scores))
        self._scores.display = bool(record.best_scores)
        each = record.statistics.most_played()
        rows = [("all opponents", record.statistics.overall), *each] if each else []
        self._rows.show(rows, _NOTHING_YET)
        self.on_rows_cursor_moved()  # in the same frame
        if record.problem:
            self.app.warn(record.problem)
