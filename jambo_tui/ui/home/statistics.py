"""The player's record, overall and against each opponent."""

import asyncio
from typing import ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container
from textual.widgets import Static

from jambo_tui.opponents import title_of
from jambo_tui.replay import library, scores
from jambo_tui.replay.statistics import Statistics, statistics
from jambo_tui.ui.home.statistics_panes import (
    KeyFigures,
    OpponentRecord,
    RecordRows,
    balance_graph,
    best_scores_text,
)
from jambo_tui.ui.toolkit.chart import Chart
from jambo_tui.ui.toolkit.page import Page

_WHAT_COUNTS = (
    "Only your own finished, freshly dealt games count: none from a seed, a position or a replay, "
    "and none between two at one keyboard. A win is timed in your own turns."
)
_NOTHING_YET = "Nothing to count yet. Finish a new game, and your record begins here."
_ROWS_FOR_CHART = 32


class StatisticsScreen(Page):
    KEYS = (("up", ""), ("down", "opponent"), ("q", "back"))
    BINDINGS: ClassVar[list[BindingType]] = [("escape,q", "back")]

    def __init__(self) -> None:
        super().__init__()
        self._heading = Static("Statistics", classes="heading", markup=False)
        self._figures, self._rows, self._chart = KeyFigures(), RecordRows(), Chart()
        self._scores = Static(id="scores")

    def body(self) -> ComposeResult:
        yield self._heading
        with Container(id="listing"):
            yield from (self._figures, self._rows, self._chart, self._scores)
            yield Static(_WHAT_COUNTS, classes="hint")

    def on_mount(self) -> None:
        self._rows.show([], "Reading…")
        self._read()

    def on_resize(self, event: events.Resize) -> None:
        self._fit_chart()

    def on_rows_cursor_moved(self) -> None:
        if self._rows.marked is not None:
            name, tally = self._rows.marked
            self._heading.update(f"Statistics · against {name}")
            self._figures.show(tally)
            self._chart.show(balance_graph(tally))
        self._fit_chart()

    def _fit_chart(self) -> None:
        has_room = self.size.height >= _ROWS_FOR_CHART
        self.set_class(has_room and self._rows.marked is not None, "-charted")

    @work
    async def _read(self) -> None:
        home, identity = self.app.home, self.app.player.identity
        entries = await asyncio.to_thread(library.scan, home.replays)
        board = await asyncio.to_thread(scores.update, home, entries, identity)
        self._scores.update(best_scores_text(board))
        self._scores.display = bool(board.best or board.problem)
        self._rows.show(_records(statistics(entries, identity)), _NOTHING_YET)
        self.on_rows_cursor_moved()  # in the same frame


def _records(found: Statistics) -> list[OpponentRecord]:
    """All opponents together, then each, the most played first."""
    each = [
        (opponent.name if opponent.opponent is None else title_of(opponent.opponent), tally)
        for opponent, tally in found.against.items()
    ]
    each.sort(key=lambda record: -record[1].games)
    return [("all opponents", found.overall), *each] if each else []
