"""A line chart with a cursor."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import floor
from typing import NamedTuple

from textual.geometry import Region, Size

from jambo_tui.page import Graph
from jambo_tui.text.spans import Span
from jambo_tui.ui.toolkit.canvas import ROUND, Canvas, cut, width_of
from jambo_tui.ui.toolkit.pane import Pane

_PLAIN_MARKERS = "*ox#"  # without colour or Unicode, lines are told apart by these
_BLOCK_DOTS, _BRAILLE_DOTS = Size(2, 2), Size(2, 4)
_BLOCKS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"  # by their dots, as bits in reading order
_BRAILLE_BITS = ((1, 8), (2, 16), (4, 32), (64, 128))  # by row and column
_LEVEL_WIDTH = 4
_ROWS_FOR_BLOCKS = 9  # blocks are bolder than dots, but half as fine

_Cells = dict[tuple[int, int], Span]


class Seek(NamedTuple):
    """The target of a click on a chart or a timeline."""

    number: int


class Chart(Pane):
    """A click reaches the screen as `Pane.Clicked` with a `Seek`."""

    def __init__(self, graph: Graph | None = None) -> None:
        super().__init__()
        self._graph = graph
        self._cursor: int | None = None
        self._lines: dict[tuple[Size, Size], _Cells] = {}

    def show(self, graph: Graph | None) -> None:
        if graph != self._graph:
            self._graph, self._lines = graph, {}
            self.repaint()

    def point_at(self, number: int) -> None:
        self._cursor = number
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        graph, area = self._graph, canvas.area.shrink((1, 2, 1, _LEVEL_WIDTH + 2))
        if graph is None or area.width < 2 or area.height < 2:
            return
        is_plain = self.app.is_ascii or self.app.no_color
        dots = _dots_for(area.size, is_plain)
        canvas.box(canvas.area, ROUND, "faint")
        _draw_levels(canvas, area, graph, dots.height)
        _draw_ticks(canvas, area, graph, self._cursor)
        self._draw_legend(canvas, graph, is_plain)
        if self._cursor is not None:
            x = area.x + column_of(self._cursor, graph.last, area.width)
            for y in range(area.y, area.bottom):
                canvas.text(x, y, "│", "accent")
            canvas.text(x, area.bottom, "▲", "accent")
            add_seek_regions(canvas, Region(area.x, 0, area.width, canvas.height), graph.last)
        if (area.size, dots) not in self._lines:
            self._lines = {(area.size, dots): _plot(graph, area.size, dots)}
        for (x, y), (char, style) in self._lines[area.size, dots].items():
            canvas.text(area.x + x, area.y + y, char, style)
        _draw_marks(canvas, area, graph)

    def _draw_legend(self, canvas: Canvas, graph: Graph, is_plain: bool) -> None:
        x = canvas.text(2, 0, f" {graph.title} ", "muted")
        room = (canvas.width - x - 2) // len(graph.series) - 9
        legend: list[Span] = []
        for marker, (name, values, style) in zip(_PLAIN_MARKERS, graph.series, strict=False):
            value = values[graph.last if self._cursor is None else self._cursor]
            legend += [
                (f" {marker if is_plain else '━'} {cut(name, room)} ", style),
                (f"{value:.0f}{graph.unit} ", f"{style} strong"),
            ]
        canvas.write(canvas.width - 2 - width_of(legend), 0, legend)


def column_of(number: int, last: int, width: int) -> int:
    return round(number * (width - 1) / max(1, last))


def number_at(column: int, last: int, width: int) -> int:
    return round(column * last / max(1, width - 1))


def add_seek_regions(canvas: Canvas, area: Region, last: int) -> None:
    for column in range(area.width):
        region = Region(area.x + column, area.y, 1, area.height)
        canvas.add_hit_region(region, Seek(number_at(column, last, area.width)))


def _draw_levels(canvas: Canvas, area: Region, graph: Graph, dots: int) -> None:
    taken: set[int] = set()
    for level in graph.levels:
        y = area.bottom - 1 - _height_of(level, graph, area.height * dots) // dots
        if y not in taken:
            canvas.text(1, y, f"{level}{graph.unit}".rjust(_LEVEL_WIDTH), "muted")
        if not taken:
            canvas.text(area.x, y, "╌" * area.width, "faint")
        taken.add(y)


def _draw_ticks(canvas: Canvas, area: Region, graph: Graph, cursor: int | None) -> None:
    free_from = 0
    cursor_x = -1 if cursor is None else area.x + column_of(cursor, graph.last, area.width)
    for number, label in graph.ticks.items():
        x = area.x + column_of(number, graph.last, area.width) - 1
        is_covered = x < cursor_x <= x + len(label)
        if free_from <= x <= area.right - len(label) - 1 and not is_covered:
            free_from = canvas.text(x, area.bottom, f" {label} ", "muted") + 3


def _draw_marks(canvas: Canvas, area: Region, graph: Graph) -> None:
    """Each mark takes the nearest free cell of its row, so that none hides another."""
    taken: set[tuple[int, int]] = set()
    for number, sign, is_high in graph.marks:
        wanted, y = column_of(number, graph.last, area.width), 0 if is_high else area.height - 1
        free = [(abs(x - wanted), -x) for x in range(area.width) if (x, y) not in taken]
        x = -min(free)[1] if free else wanted
        taken.add((x, y))
        canvas.text(area.x + x, area.y + y, *sign)


def _dots_for(size: Size, is_plain: bool) -> Size:
    """How many dots a character has."""
    if is_plain:
        return Size(1, 1)
    return _BLOCK_DOTS if size.height >= _ROWS_FOR_BLOCKS else _BRAILLE_DOTS


def _height_of(value: float, graph: Graph, dots: int) -> int:
    """A value's height, in dots above the bottom."""
    return floor((value - graph.bottom) / (graph.top - graph.bottom) * (dots - 1) + 0.5)


def _plot(graph: Graph, size: Size, dots: Size) -> _Cells:
    cells: _Cells = {}
    braille: dict[tuple[int, int], int] = defaultdict(int)  # it keeps the dots of every line
    for marker, (_, values, style) in zip(_PLAIN_MARKERS, graph.series, strict=False):
        blocks: dict[tuple[int, int], int] = defaultdict(int)
        for x, y in _trace(graph, values, size.width * dots.width, size.height * dots.height):
            cell, column, row = (x // dots.width, y // dots.height), x % 2, y % dots.height
            if dots == _BRAILLE_DOTS:
                braille[cell] |= _BRAILLE_BITS[row][column]
                cells[cell] = chr(0x2800 + braille[cell]), style
            else:
                blocks[cell] |= 1 << (2 * row + column)
                cells[cell] = _BLOCKS[blocks[cell]] if dots == _BLOCK_DOTS else marker, style
    return cells


def _trace(
    graph: Graph, values: Sequence[float], width: int, height: int
) -> Iterator[tuple[int, int]]:
    """The dots of one unbroken line, counted from the top left."""
    count = min(len(values), width)
    numbers = [number_at(point, graph.last, count) for point in range(count)]
    points = [
        (column_of(number, graph.last, width), _height_of(values[number], graph, height))
        for number in numbers
    ]
    for (x, y), (next_x, next_y) in pairwise([points[0], *points]):
        steps = max(1, next_x - x, abs(next_y - y))
        for step in range(1, steps + 1):
            if 0 <= (level := y + round((next_y - y) * step / steps)) < height:
                yield x + round((next_x - x) * step / steps), height - 1 - level
