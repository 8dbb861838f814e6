"""A question's options, in one column or several, with their notes where those fit."""

import functools
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from textual.geometry import Region

from jambo_tui.controller import keymap
from jambo_tui.controller.prompts.question import Option
from jambo_tui.controller.selection import Selection
from jambo_tui.text.key_labels import key_label
from jambo_tui.text.spans import Span, Spans, width_of, wrap
from jambo_tui.ui.toolkit.canvas import Canvas

_GUTTER = 3
_MOST_COLUMNS = 4
_BID_KEYS = (keymap.LOWER_BID.key, keymap.RAISE_BID.key)
_BID_BUTTONS_AT = 31  # a column of their own, so that they stay under the mouse


class _Cell(NamedTuple):
    option: Option
    region: Region
    rows: Sequence[Spans]


class OptionBlock(NamedTuple):
    cells: list[_Cell]
    rows: int
    footnote_rows: int = 0  # for the marked option's note, if the notes are not in the cells

    @property
    def height(self) -> int:
        return self.rows + self.footnote_rows


def option_blocks(selection: Selection, width: int) -> Iterator[OptionBlock]:
    """Ways to lay the options out, from the easiest to read to the most compact."""
    options, shared = selection.options, len(selection.question.options)
    notes = [_footnote(option, width) for option in options if option.note]
    is_reading = selection.pick is not None and not selection.pick.options  # none is marked
    for with_notes in (True, False) if notes else (True,):
        footnote_rows = 0 if with_notes or is_reading else max(map(len, notes))
        texts = [_text(option, selection, with_notes) for option in options]
        for columns in range(1, max(1, min(shared, _MOST_COLUMNS)) + 1):
            if block := _block(options, texts, len(options) - shared, columns, width):
                yield block._replace(footnote_rows=footnote_rows)


def draw_options(canvas: Canvas, area: Region, block: OptionBlock, selection: Selection) -> None:
    marked = selection.default if selection.question.is_open else None
    for option, place, rows in block.cells:
        region = place.translate(area.offset)
        for y, row in enumerate(rows, region.y):
            canvas.write(region.x, y, row, area.right + 1)
        canvas.add_hit_region(region, option.key)
        if option == marked:
            canvas.text(region.x - 1, region.y, "▸", "accent strong")
        for number, key in enumerate(_BID_KEYS if _is_bid(option, selection) else ()):
            x = region.x + _BID_BUTTONS_AT + 4 * number
            canvas.add_hit_region(Region(x, region.y, 3, 1), key)
    if block.footnote_rows and marked is not None and marked.note:
        for y, row in enumerate(_footnote(marked, area.width), area.y + block.rows):
            canvas.write(area.x, y, row)


@functools.lru_cache(maxsize=4096)
def wrapped(spans: tuple[Span, ...], width: int, indent: int = 0) -> Sequence[Spans]:
    return wrap(spans, width, indent)


def _block(
    options: list[Option], texts: list[list[Span]], alone: int, columns: int, width: int
) -> OptionBlock | None:
    """The first `alone`, which belong to a card or a bid, never share a row."""
    cells, y = [], 0
    alone = len(options) if columns == 1 else alone
    for option, text in zip(options[:alone], texts, strict=False):
        indent = len(key_label(option.key)) + 1
        rows = [text] if width_of(text) <= width else wrapped(tuple(text), width, indent)
        cells.append(_Cell(option, Region(0, y, width, len(rows)), rows))
        y += len(rows)
    x, height = 0, ceil((len(options) - alone) / columns)
    for start in range(alone, len(options), height or 1):
        widest = max(map(width_of, texts[start : start + height]))
        if x + widest > width:
            return None
        for row, at in enumerate(range(start, min(start + height, len(options))), y):
            cells.append(_Cell(options[at], Region(x, row, widest, 1), [texts[at]]))
        x += widest + _GUTTER
    return OptionBlock(cells, y + height)


def _text(option: Option, selection: Selection, with_note: bool) -> list[Span]:
    spans = [(key_label(option.key), "key" if option.intent else "faint"), (" ", ""), *option.label]
    if _is_bid(option, selection):
        buttons = " ".join(f"[{key_label(key)}]" for key in _BID_KEYS)
        spans += [(" " * (_BID_BUTTONS_AT - width_of(spans)), ""), (buttons, "key")]
    return [*spans, (" · ", "muted"), *option.note] if with_note and option.note else spans


def _footnote(option: Option, width: int) -> Sequence[Spans]:
    return wrapped(((f"{key_label(option.key)}: ", "muted"), *option.note), width)


def _is_bid(option: Option, selection: Selection) -> bool:
    return bool(selection.question.bids) and option.key in keymap.BID
