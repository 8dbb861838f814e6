"""A question's options, in one column or several, with their notes where those fit."""

import functools
from collections.abc import Sequence
from typing import Final

from textual.geometry import Region

from jambo_tui.controller import keymap
from jambo_tui.controller.prompts.question import Option, Pick
from jambo_tui.controller.selection import Selection
from jambo_tui.engine.core.moves import DRAW
from jambo_tui.text.notation import key_label
from jambo_tui.text.spans import Span, Spans
from jambo_tui.ui.toolkit.canvas import Canvas, width_of, wrap

_GUTTER: Final = 3
_MOST_COLUMNS: Final = 4
_BID_KEYS = (keymap.LOWER_BID.key, keymap.RAISE_BID.key)
_BID_BUTTONS_AT = 31  # a column of their own, so that they stay under the mouse


class _PlacedOption:
    def __init__(self, option: Option, x: int, y: int, width: int, rows: Sequence[Spans]) -> None:
        self.option, self.rows = option, rows
        self.x, self.y, self.width = x, y, width


class OptionBlock:
    def __init__(self, cells: list[_PlacedOption], rows: int, footnote_rows: int) -> None:
        self.cells, self.rows = cells, rows
        # For the marked option's note, if the notes are not in the cells.
        self.footnote_rows = footnote_rows
        self.height = rows + footnote_rows


def option_blocks(selection: Selection, pick: Pick | None, width: int) -> list[OptionBlock]:
    """Ways to lay out the options while `pick` is selected, from the easiest to read to the most
    compact."""
    options, shared = selection.options_at(pick), len(selection.question.options)
    noted = [option for option in options if option.note]
    # The odds of a draw are worth no row of their own: the recap needs it more.
    notes = [0 if each.intent is DRAW else len(_footnote(each, width)) for each in noted]
    is_reading = pick is not None and not pick.options  # none is marked
    blocks = []
    for with_notes in [True, False] if notes else [True]:
        footnote_rows = 0 if with_notes or is_reading else max(notes)
        texts = [_text(option, selection, with_notes) for option in options]
        for columns in range(1, max(1, min(shared, _MOST_COLUMNS)) + 1):
            alone = len(options) if columns == 1 else len(options) - shared
            if (cells := _cells(options, texts, alone, columns, width)) is not None:
                rows = max([0, *[cell.y + len(cell.rows) for cell in cells]])
                blocks.append(OptionBlock(cells, rows, footnote_rows))
    return blocks


def draw_options(canvas: Canvas, area: Region, block: OptionBlock, selection: Selection) -> None:
    marked = selection.default if selection.question.is_open else None
    for cell in block.cells:
        option = cell.option
        region = Region(area.x + cell.x, area.y + cell.y, cell.width, len(cell.rows))
        for y, row in enumerate(cell.rows, region.y):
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


def _cells(
    options: list[Option], texts: list[list[Span]], alone: int, columns: int, width: int
) -> list[_PlacedOption] | None:
    """The first `alone`, which belong to a card or a bid, never share a row."""
    cells, y = [], 0
    for at in range(alone):
        option, text = options[at], texts[at]
        rows: Sequence[Spans] = [text]
        if width_of(text) > width:
            rows = wrapped(tuple(text), width, len(key_label(option.key)) + 1)
        cells.append(_PlacedOption(option, 0, y, width, rows))
        y += len(rows)
    x, height = 0, -((alone - len(options)) // columns)
    for start in range(alone, len(options), height or 1):
        stop = min(start + height, len(options))
        widest = max([width_of(texts[at]) for at in range(start, stop)])
        if x + widest > width:
            return None
        for at in range(start, stop):
            cells.append(_PlacedOption(options[at], x, y + at - start, widest, [texts[at]]))
        x += widest + _GUTTER
    return cells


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
