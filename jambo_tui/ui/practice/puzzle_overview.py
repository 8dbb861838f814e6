"""The puzzle rating, and the themes from which the next puzzle can be drawn."""

import asyncio
from typing import ClassVar

from textual.binding import BindingType

from jambo_tui.practice.puzzle_record import PuzzleRecord, PuzzleSeries, ThemeRecord
from jambo_tui.practice.puzzles import Puzzle
from jambo_tui.practice.themes import THEMES
from jambo_tui.text.spans import Spans
from jambo_tui.ui.practice import tables
from jambo_tui.ui.practice.overview import PracticeOverview
from jambo_tui.ui.toolkit.chart import ChartLine, Graph
from jambo_tui.ui.toolkit.rows import Column, Rows

_WHAT_COUNTS = "The first try counts. A wrong move is a miss, and so is a second hint."
_LEVELS_APART = 50


class ThemeRows(Rows[ThemeRecord]):
    COLUMNS = (
        Column("Theme", 16),
        Column("All", 4),
        Column("Solved", 10),
        Column("The idea", 20, grows=True),
    )

    def cells(self, item: ThemeRecord) -> list[Spans]:
        title, idea = THEMES.get(item.theme or "", ("Any theme", "The next one that fits you."))
        solved = f"{item.solved} of {item.tried}" if item.tried else "–"
        return [[(title, "")], [(f"{item.puzzles:4}", "")], [(solved, "")], [(idea, "muted")]]


class PuzzleOverview(PracticeOverview):
    """With `starts`, it goes straight on to `puzzle`, or to the next one."""

    KEYS = (
        ("enter", "solve a puzzle"),
        ("up", ""),
        ("down", "theme"),
        ("m", "learn from your own games"),
        ("q", "back"),
    )
    BINDINGS: ClassVar[list[BindingType]] = [("m", "app.open('study')")]

    rows: ThemeRows

    def __init__(self, starts: bool = False, puzzle: Puzzle | None = None) -> None:
        super().__init__("Puzzles · win this turn", ThemeRows(), _WHAT_COUNTS)
        self._starts, self._first = starts, puzzle

    def on_mount(self) -> None:
        if self._starts:
            self._start_puzzles(first=self._first)

    def action_start(self) -> None:
        self._start_puzzles(self.rows.marked and self.rows.marked.theme)

    def _start_puzzles(self, theme: str | None = None, first: Puzzle | None = None) -> None:
        series = PuzzleSeries(self.app.home, theme)
        self.start(series, tables.puzzles(series, self.app.player, first))

    async def reload(self) -> None:
        record = await asyncio.to_thread(PuzzleRecord.read, self.app.home)
        self.show_summary([record.summary()], _rating_graph(record))
        self.rows.show(await asyncio.to_thread(record.by_theme))


def _rating_graph(record: PuzzleRecord) -> Graph | None:
    if not record.tries:
        return None
    values = [rating.points for rating in record.ratings]
    bottom = min(values) // _LEVELS_APART * _LEVELS_APART
    top = (max(values) // _LEVELS_APART + 1) * _LEVELS_APART
    ticks = {1: "puzzle 1"} | {number: str(number) for number in range(5, len(values), 5)}
    series = [ChartLine("now", values, "gold")]
    return Graph("Your puzzle rating", series, bottom, top, [values[0], top, bottom], ticks)
