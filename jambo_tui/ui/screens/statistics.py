"""The player's record, overall and against each opponent."""

import asyncio
from itertools import accumulate
from typing import ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container
from textual.geometry import Region
from textual.widgets import Static

from jambo_tui.opponents import title_of
from jambo_tui.replay import library
from jambo_tui.replay.statistics import Statistics, Tally, statistics
from jambo_tui.ui.canvas import ROUND, Canvas
from jambo_tui.ui.screens.page import Page
from jambo_tui.ui.spans import Span, Spans, plural
from jambo_tui.ui.widgets.chart import Chart, Graph, Series
from jambo_tui.ui.widgets.pane import Pane
from jambo_tui.ui.widgets.rows import Column, Rows

Record = tuple[str, Tally]  # against whom, and how it went

_WHAT_COUNTS = (
    "Only your own finished, freshly dealt games count: none from a seed, a position or a replay, "
    "and none between two at one keyboard. A win is timed in your own turns."
)
_NOTHING_YET = "Nothing to count yet. Finish a new game, and your record begins here."
_ROWS_FOR_CHART = 32
_LATEST = 10
_BAR = 10


class Tiles(Pane):
    """One record's main figures."""

    def __init__(self) -> None:
        super().__init__()
        self._tally = Tally()

    def show(self, tally: Tally) -> None:
        self._tally = tally
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        tally = self._tally
        if not tally.games:
            return
        hints = f"{tally.with_hints} with hints" if tally.with_hints else "played"
        figures = [
            ((plural(tally.games, "game"), "strong"), hints),
            ((f"{tally.wins / tally.games:.0%}", "gold strong"), "won"),
            (_streak(tally), "streak now"),
            ((plural(tally.best_streak, "win"), "strong"), "best streak"),
            ((_quickest(tally), "strong"), "quickest win"),
        ]
        width = canvas.width // len(figures)
        for place, (figure, caption) in enumerate(figures):
            tile = Region(place * width, 0, width, canvas.height)
            canvas.box(tile, ROUND, "faint")
            canvas.centre(tile, 1, [figure])
            canvas.centre(tile, 2, [(caption, "muted")])


class RecordRows(Rows[Record]):
    COLUMNS = (
        Column("Against", 16, grows=True),
        Column("Won", 4),
        Column("Lost", 4),
        Column("Share won", 15, grows=True),
        Column("Latest games", 12, grows=True),
        Column("Quickest win", 12),
    )

    def cells(self, item: Record) -> list[Spans]:
        name, tally = item
        won = round(_BAR * tally.wins / tally.games)
        share = f" {tally.wins / tally.games:4.0%}"
        return [
            [(name, "")],
            [(f"{tally.wins:3}", "")],
            [(f"{tally.losses:4}", "")],
            [("━" * won, "good"), ("╌" * (_BAR - won), "faint"), (share, "")],
            [("W", "good") if is_win else ("L", "bad") for is_win in tally.results[-_LATEST:]],
            [(_quickest(tally), "")],
        ]


class StatisticsScreen(Page):
    KEYS = (("up", ""), ("down", "opponent"), ("q", "back"))
    BINDINGS: ClassVar[list[BindingType]] = [("escape,q", "back")]

    def __init__(self) -> None:
        super().__init__()
        self._heading = Static("Statistics", classes="heading", markup=False)
        self._tiles, self._rows, self._chart = Tiles(), RecordRows(), Chart()

    def body(self) -> ComposeResult:
        yield self._heading
        with Container(id="shelf"):
            yield from (self._tiles, self._rows, self._chart)
            yield Static(_WHAT_COUNTS, classes="hint")

    def on_mount(self) -> None:
        self._rows.show([], "Reading…")
        self._read()

    def on_resize(self, event: events.Resize) -> None:
        self._fit_chart()

    def on_rows_moved(self) -> None:
        if self._rows.marked is not None:
            name, tally = self._rows.marked
            self._heading.update(f"Statistics · against {name}")
            self._tiles.show(tally)
            self._chart.show(_balance(tally))
        self._fit_chart()

    def _fit_chart(self) -> None:
        has_room = self.size.height >= _ROWS_FOR_CHART
        self.set_class(has_room and self._rows.marked is not None, "-charted")

    @work
    async def _read(self) -> None:
        entries = await asyncio.to_thread(library.scan, self.app.home.replays)
        self._rows.show(_records(statistics(entries, self.app.player.identity)), _NOTHING_YET)


def _records(found: Statistics) -> list[Record]:
    """All opponents together, then each, the most played first."""
    each = [
        (rival.name if rival.opponent is None else title_of(rival.opponent), tally)
        for rival, tally in found.against.items()
    ]
    each.sort(key=lambda record: -record[1].games)
    return [("all opponents", found.overall), *each] if each else []


def _balance(tally: Tally) -> Graph:
    balance = list(accumulate((1 if is_win else -1 for is_win in tally.results), initial=0))
    bottom, top = min(balance) - 1, max(balance) + 1
    ticks = {1: "game 1"} | {game: str(game) for game in range(5, tally.games + 1, 5)}
    series = [Series("now", balance, "primary")]
    return Graph("Wins less losses", series, bottom, top, [0, top - 1, bottom + 1], ticks)


def _streak(tally: Tally) -> Span:
    if tally.streak > 0:
        return plural(tally.streak, "win"), "good strong"
    return f"{-tally.streak} {'loss' if tally.streak == -1 else 'losses'}", "bad strong"


def _quickest(tally: Tally) -> str:
    return "–" if tally.quickest_win is None else plural(tally.quickest_win, "turn")
