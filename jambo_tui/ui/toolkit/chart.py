"""A line chart with a cursor. Plotext draws the lines, once for each size."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rich.text import Text
from textual.geometry import Region, Size

from jambo_tui.text.spans import Span, cut, width_of
from jambo_tui.ui.toolkit.canvas import ROUND, Canvas
from jambo_tui.ui.toolkit.pane import Pane

_PLAIN_MARKERS = "*ox#"  # without colour or Unicode, lines are told apart by these
_NO_DOTS = "\N{BRAILLE PATTERN BLANK}"
_DOTS_HIGH = {"hd": 2, "braille": 4}
_LEVEL_WIDTH = 4
_ROWS_FOR_BLOCKS = 9  # blocks are bolder than dots, but half as fine

_Cells = dict[tuple[int, int], Span]


class Seek(NamedTuple):
    """The target of a click on a chart or a timeline."""

    number: int


class ChartLine(NamedTuple):
    name: str
    values: Sequence[float]
    style: str


class ChartMark(NamedTuple):
    number: int
    sign: Span  # one character
    is_high: bool  # it goes along the top, rather than the bottom


@dataclass(frozen=True)
class Graph:
    title: str
    series: Sequence[ChartLine]  # all of one length, which is at least 1
    bottom: int
    top: int
    levels: Sequence[int]  # those that get a label; the first gets a line too
    ticks: Mapping[int, str] = field(default_factory=dict)  # labels by number, where they fit
    unit: str = ""
    marks: Sequence[ChartMark] = ()

    @property
    def last(self) -> int:
        return len(self.series[0].values) - 1


class Chart(Pane):
    """A click reaches the screen as `Pane.Clicked` with a `Seek`."""

    def __init__(self, graph: Graph | None = None) -> None:
        super().__init__()
        self._graph = graph
        self._cursor: int | None = None
        self._lines: dict[tuple[Size, bool], _Cells] = {}

    def show(self, graph: Graph | None) -> None:
        self._graph = graph
        self._lines = {}
        self.repaint()

    def point_at(self, number: int) -> None:
        self._cursor = number
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        graph, area = self._graph, canvas.area.shrink((1, 2, 1, _LEVEL_WIDTH + 2))
        if graph is None or area.width < 2 or area.height < 2:
            return
        is_plain = self.app.is_ascii or self.app.no_color
        canvas.box(canvas.area, ROUND, "faint")
        _draw_levels(canvas, area, graph, _DOTS_HIGH.get(_markers(area.size, is_plain)[0], 1))
        _draw_ticks(canvas, area, graph, self._cursor)
        self._draw_legend(canvas, graph, is_plain)
        if self._cursor is not None:
            x = area.x + column_of(self._cursor, graph.last, area.width)
            for y in range(area.y, area.bottom):
                canvas.text(x, y, "│", "accent")
            canvas.text(x, area.bottom, "▲", "accent")
            add_seek_regions(canvas, Region(area.x, 0, area.width, canvas.height), graph.last)
        if (area.size, is_plain) not in self._lines:
            self._lines = {(area.size, is_plain): _plot(graph, area.size, is_plain)}
        for (x, y), (char, style) in self._lines[area.size, is_plain].items():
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
        share = (level - graph.bottom) / (graph.top - graph.bottom)
        y = area.bottom - 1 - int(share * (area.height * dots - 1) + 0.5) // dots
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
    """None hides another: each takes the nearest free cell of its row."""
    taken: set[tuple[int, int]] = set()
    for number, sign, is_high in graph.marks:
        wanted, y = column_of(number, graph.last, area.width), 0 if is_high else area.height - 1
        free = [(abs(x - wanted), -x) for x in range(area.width) if (x, y) not in taken]
        x = -min(free)[1] if free else wanted
        taken.add((x, y))
        canvas.text(area.x + x, area.y + y, *sign)


def _markers(size: Size, is_plain: bool) -> Sequence[str]:
    """Plotext's marker for each line."""
    fine = "hd" if size.height >= _ROWS_FOR_BLOCKS else "braille"
    return _PLAIN_MARKERS if is_plain else [fine] * len(_PLAIN_MARKERS)


def _plot(graph: Graph, size: Size, is_plain: bool) -> _Cells:
    cells: _Cells = {}
    for marker, series in zip(_markers(size, is_plain), graph.series, strict=False):
        rows = _trace(graph, series.values, size, marker)
        for y, row in enumerate(rows):
            for x, char in enumerate(row):
                if char in (" ", _NO_DOTS):
                    continue
                if (x, y) in cells and marker == "braille":  # keep the dots of both lines
                    char = chr(ord(char) | ord(cells[x, y][0]))
                cells[x, y] = char, series.style
    return cells


def _trace(graph: Graph, values: Sequence[float], size: Size, marker: str) -> list[str]:
    """One line alone and without colour, so that it can be styled as the theme says."""
    # Slow to import, and a list comes up before its chart.
    from jambo_tui.ui.textual_patches.plot_size import sized_plot

    points = min(len(values), 2 * size.width)  # a character is two dots wide
    numbers = [number_at(point, graph.last, points) for point in range(points)]
    plot = sized_plot(*size)
    plot.frame(False)
    plot.xfrequency(0)
    plot.yfrequency(0)
    plot.xlim(0, max(1, graph.last))
    plot.ylim(graph.bottom, graph.top)
    plot.plot(numbers, [values[number] for number in numbers], marker=marker)
    return Text.from_ansi(plot.build()).plain.splitlines()
