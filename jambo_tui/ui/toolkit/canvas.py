"""A grid of styled characters to draw on, with hit regions for clicks."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress, count, groupby
from operator import is_not, itemgetter

from rich.cells import cell_len
from textual.geometry import Region

from jambo_tui.text.spans import Span, Spans, width_of

# Corners clockwise from top left, then the level and the upright edge.
ROUND = "╭╮╯╰─│"
DASHED = "╭╮╯╰╌╎"
HEAVY = "┏┓┛┗━┃"

_CHARACTER, _STYLE = itemgetter(0), itemgetter(1)  # of a cell
_GAP_WORTH_SKIPPING = 3  # a shorter one costs more in cursor movement than it saves


class Canvas:
    """Whatever falls outside it is cut off. `is_ascii` asks for pictures without blocks."""

    def __init__(self, width: int, height: int, is_ascii: bool = False) -> None:
        self.width = width
        self.height = height
        self.is_ascii = is_ascii
        blank = [_cell(" ", "")] * width
        self._rows = [blank.copy() for _ in range(height)]
        self._hit_regions: list[tuple[Region, object]] = []

    @property
    def area(self) -> Region:
        return Region(0, 0, self.width, self.height)

    def text(self, x: int, y: int, text: str, style: str = "") -> int:
        """Write, and return the column after the end."""
        cells = _cells(text, style)
        end = x + len(cells)
        if 0 <= y < self.height:
            if x >= 0 and end <= self.width:
                self._rows[y][x:end] = cells
            elif x < self.width and end > 0:
                self._rows[y][max(0, x) : end] = cells[max(0, -x) : self.width - x]
        return end

    def write(self, x: int, y: int, spans: Spans, limit: int | None = None) -> int:
        """Write up to the column `limit`, ending in an ellipsis if that cuts anything off."""
        if limit is not None and x + width_of(spans) > limit:
            cells = [cell for text, style in spans for cell in _cells(text, style)]
            spans = [*cells[: max(0, limit - x - 1)], ("…", "muted")]
        for text, style in spans:
            x = self.text(x, y, text, style)
        return x

    def centre(self, within: Region, y: int, spans: Spans) -> None:
        self.write(within.x + max(0, within.width - width_of(spans)) // 2, y, spans, within.right)

    def picture(self, within: Region, y: int, rows: Sequence[str], style: str) -> None:
        x = within.x + (within.width - max(map(len, rows))) // 2
        for offset, row in enumerate(rows):
            self.text(x, y + offset, row, style)

    def box(self, region: Region, edges: str, style: str) -> None:
        level = edges[4] * (region.width - 2)
        self.text(region.x, region.y, edges[0] + level + edges[1], style)
        self.text(region.x, region.bottom - 1, edges[3] + level + edges[2], style)
        upright = _cell(edges[5], style)
        sides = [x for x in (region.x, region.right - 1) if 0 <= x < self.width]
        for row in self._rows[max(0, region.y + 1) : max(0, region.bottom - 1)]:
            for x in sides:
                row[x] = upright

    def paste(self, x: int, y: int, picture: "Canvas") -> None:
        start, stop = max(0, -x), min(picture.width, self.width - x)
        for row, cells in enumerate(picture._rows, y):
            if 0 <= row < self.height and start < stop:
                self._rows[row][x + start : x + stop] = cells[start:stop]

    def paste_centred(self, within: Region, y: int, picture: "Canvas") -> None:
        self.paste(within.x + (within.width - picture.width) // 2, y, picture)

    def add_hit_region(self, region: Region, target: object) -> None:
        """A click here means `target`: the name of a key, or something for the screen to handle."""
        self._hit_regions.append((region, target))

    def target_at(self, x: int, y: int) -> object | None:
        return next(
            (target for area, target in self._hit_regions[::-1] if area.contains(x, y)), None
        )

    def row(self, y: int, start: int = 0, stop: int | None = None) -> list[Span]:
        runs = groupby(self._rows[y][start:stop], key=_STYLE)
        return [("".join(map(_CHARACTER, cells)), style) for style, cells in runs]

    def differences(self, other: "Canvas") -> Iterator[Region]:
        """Where this differs from another canvas of its size."""
        for y, (row, other_row) in enumerate(zip(self._rows, other._rows, strict=True)):
            if row == other_row:
                continue
            replaced = compress(count(), map(is_not, row, other_row))
            changed = [x for x in replaced if row[x] != other_row[x]]
            start = changed[0]
            for x, following in zip(changed, [*changed[1:], None], strict=True):
                if following is None or following - x > _GAP_WORTH_SKIPPING:
                    start -= start > 0 and not row[start][0]  # never half a wide character
                    yield Region(start, y, x + 1 - start, 1)
                    start = following or 0


@lru_cache(maxsize=16_384)
def _cell(char: str, style: str) -> Span:
    """Equal cells are nearly always one object, which makes comparing rows quick."""
    return char, style


@lru_cache(maxsize=4096)
def _cells(text: str, style: str) -> list[Span]:
    """One entry for each column; the second half of a wide character is empty."""
    if text.isascii() or all(cell_len(char) == 1 for char in set(text)):
        return [_cell(char, style) for char in text]
    cells: list[Span] = []
    for char in text:
        if width := cell_len(char):
            cells += [_cell(char, style), _cell("", style)][:width]
        elif cells:
            cells[-1] = _cell(cells[-1][0] + char, style)
    return cells
