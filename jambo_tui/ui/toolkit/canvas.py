"""A grid of styled characters to draw on, with hit regions for clicks, and fitting text to it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from rich.cells import cached_cell_len, cell_len, set_cell_size
from textual.geometry import Region

from jambo_tui.text.ansi import Stretch
from jambo_tui.text.spans import Span, Spans

# Corners clockwise from top left, then the horizontal and the vertical edge.
ROUND = "╭╮╯╰─│"
DASHED = "╭╮╯╰╌╎"
HEAVY = "┏┓┛┗━┃"

_GAP_WORTH_SKIPPING: Final = 3  # a shorter one costs more in cursor movement than it saves
_RUNS = re.compile(r" +|[^ ]+")


class _Cell:
    """Compared by identity. Equal ones are nearly always one object, or else are sent again."""

    def __init__(self, char: str, style: str) -> None:
        self.char, self.style = char, style


class Canvas:
    """What falls outside the canvas is cut off. `is_ascii` asks for pictures without blocks."""

    def __init__(self, width: int, height: int, is_ascii: bool = False) -> None:
        self.width = width
        self.height = height
        self.is_ascii = is_ascii
        self.area = Region(0, 0, width, height)
        blank = [_cell(" ", "")] * width
        self._rows = [blank.copy() for _ in range(height)]
        self._hit_regions: list[tuple[Region, object]] = []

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
            cells = [(cell.char, style) for text, style in spans for cell in _cells(text, style)]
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
        left, top, width, height = region
        level = edges[4] * (width - 2)
        self.text(left, top, edges[0] + level + edges[1], style)
        self.text(left, top + height - 1, edges[3] + level + edges[2], style)
        upright = _cell(edges[5], style)
        sides: list[int] = [x for x in (left, left + width - 1) if 0 <= x < self.width]
        for row in self._rows[max(0, top + 1) : max(0, top + height - 1)]:
            for x in sides:
                row[x] = upright

    def paste(self, x: int, y: int, picture: "Canvas") -> None:
        start, stop = max(0, -x), min(picture.width, self.width - x)
        is_whole = stop - start == picture.width
        for row in range(max(0, y), min(self.height, y + picture.height) if start < stop else 0):
            cells = picture._rows[row - y]
            self._rows[row][x + start : x + stop] = cells if is_whole else cells[start:stop]

    def paste_centred(self, within: Region, y: int, picture: "Canvas") -> None:
        self.paste(within.x + (within.width - picture.width) // 2, y, picture)

    def add_hit_region(self, region: Region, target: object) -> None:
        """A click here means `target`: the name of a key, or something for the screen to handle."""
        self._hit_regions.append((region, target))

    def button(self, x: int, y: int, spans: Spans, target: object) -> int:
        """Write words that can be clicked, and return the column after the end."""
        end = self.write(x, y, spans)
        self.add_hit_region(Region(x, y, end - x, 1), target)
        return end

    def target_at(self, x: int, y: int) -> object | None:
        for area, target in self._hit_regions[::-1]:
            if area.contains(x, y):
                return target
        return None

    def row(self, y: int) -> list[Span]:
        """Exactly as wide as the canvas, even where a wide character has been half covered."""
        spans = _spans(self._rows[y], 0, self.width)
        return spans if width_of(spans) == self.width else _fitted(spans, self.width)

    def whole_rows(self) -> list[Stretch]:
        return [Stretch(0, y, self.width, self.row(y)) for y in range(self.height)]

    def differences(self, other: "Canvas") -> list[Stretch]:
        """Where this differs from another canvas of its size."""
        stretches = []
        for y, row in enumerate(self._rows):
            other_row = other._rows[y]
            if row == other_row:
                continue
            start = last = -1
            for x in range(self.width):
                if row[x] is not other_row[x]:
                    if start < 0:
                        start = x
                    elif x - last > _GAP_WORTH_SKIPPING:
                        stretches.append(_stretch(row, y, start, last + 1))
                        start = x
                    last = x
            stretches.append(_stretch(row, y, start, last + 1))
        return stretches


def width_of(spans: Spans) -> int:
    width = 0
    for text, _ in spans:
        width += len(text) if text.isascii() else cached_cell_len(text)
    return width


def cut(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def first_fitting(width: int, *wordings: Spans) -> Spans:
    """The first wording that fits, or else the last."""
    for spans in wordings:
        if width_of(spans) <= width:
            return spans
    return wordings[-1]


def wrap(spans: Spans, width: int, indent: int = 0) -> list[list[Span]]:
    """Break into rows at spaces. Rows after the first are indented."""
    rows: list[list[Span]] = [[]]
    used = 0
    for word in _words(spans):
        size = width_of(word)
        is_space = word[0][0].isspace()
        if used + size > width and not is_space and used > indent:
            while rows[-1] and rows[-1][-1][0].isspace():
                rows[-1].pop()
            rows.append([(" " * indent, "")])
            used = indent
        rows[-1] += word
        used += size
    return rows


def _words(spans: Spans) -> list[list[Span]]:
    """Runs of spaces, and runs of all else, which may change style on the way."""
    words: list[list[Span]] = []
    for text, style in spans:
        for piece in _RUNS.findall(text):
            if words and piece[0] != " " and words[-1][-1][0][0] != " ":
                words[-1].append((piece, style))
            else:
                words.append([(piece, style)])
    return words


def _stretch(row: list[_Cell], y: int, start: int, stop: int) -> Stretch:
    if start > 0 and not row[start].char:  # never half a wide character
        start -= 1
    return Stretch(start, y, stop - start, _spans(row, start, stop))


def _spans(row: list[_Cell], start: int, stop: int) -> list[Span]:
    spans: list[Span] = []
    while start < stop:
        style, chars = row[start].style, []
        while start < stop and row[start].style == style:
            chars.append(row[start].char)
            start += 1
        spans.append(("".join(chars), style))
    return spans


def _fitted(spans: list[Span], width: int) -> list[Span]:
    fitted: list[Span] = []
    for text, style in [*spans, (" " * width, "")]:
        if (size := min(width, cell_len(text))) > 0:
            fitted.append((set_cell_size(text, size), style))
            width -= size
    return fitted


@lru_cache(maxsize=16_384)
def _cell(char: str, style: str) -> _Cell:
    return _Cell(char, style)


@lru_cache(maxsize=4096)
def _cells(text: str, style: str) -> list[_Cell]:
    """One entry for each column; the second half of a wide character is empty."""
    if text.isascii() or all(cell_len(char) == 1 for char in set(text)):
        return [_cell(char, style) for char in text]
    cells: list[_Cell] = []
    for char in text:
        if width := cell_len(char):
            cells += [_cell(char, style), _cell("", style)][:width]
        elif cells:
            cells[-1] = _cell(cells[-1].char + char, style)
    return cells
