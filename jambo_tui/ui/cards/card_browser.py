"""A list of cards, and beside it the selected one, drawn and described."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.text import notation
from jambo_tui.text.spans import Span, Spans, cut, wrap
from jambo_tui.ui.cards.card_art import Look, draw_card, width_for
from jambo_tui.ui.cards.card_lists import CardGroup, CardRow
from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.pane import Pane, window
from jambo_tui.ui.toolkit.scrolling import ScrollingPane, draw_scroll_bar

_WIDEST = 176
_NAME_END = 27  # the column at which a card's text begins, in a list with room for that
_CARD_HEIGHTS = {50: 17, 30: 13, 0: 9}  # by the least height of the pane


class _CardTarget(NamedTuple):
    """The target of a click on a row."""

    number: int


class CardBrowser(ScrollingPane):
    wheel_rows = 1

    def __init__(self) -> None:
        super().__init__()
        self._groups: Sequence[CardGroup] = ()
        self._rows: list[CardRow] = []
        self._selected = 0
        self._top = 0

    def show(self, groups: Sequence[CardGroup]) -> None:
        self._groups = groups
        self._rows = [row for group in groups for row in group.rows]
        self._selected = self._top = 0
        self.repaint()

    def move(self, rows: int) -> None:
        self._selected = max(0, min(self._selected + rows, len(self._rows) - 1))
        self.repaint()

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        if isinstance(message.target, _CardTarget):
            self.move(message.target.number - self._selected)

    def paint(self, canvas: Canvas) -> None:
        margin = max(1, (canvas.width - _WIDEST) // 2)
        area = canvas.area.shrink((1, margin, 0, margin))
        listing, detail = area.split_vertical(area.width - max(36, area.width * 3 // 10))
        self._draw_list(canvas, listing if self._rows else area)
        if self._rows:
            _draw_detail(canvas, detail.shrink((0, 0, 0, 2)), self._rows[self._selected].card)

    def _draw_list(self, canvas: Canvas, area: Region) -> None:
        lines = self._lines(area.width - 2)
        selected = lines.index(self._selected) if self._rows else 0
        start = min(self._top, selected - 1) if self._selected else 0  # with the title above
        shown = window(len(lines), area.height, selected, start)
        self._top = shown.start
        for y, line in enumerate(lines[shown.start : shown.stop], area.y):
            if isinstance(line, int):
                region = Region(area.x, y, area.width - 2, 1)
                _draw_row(canvas, region, self._rows[line], line == self._selected)
                canvas.add_hit_region(region, _CardTarget(line))
            else:
                canvas.write(area.x, y, line)
        draw_scroll_bar(canvas, area, shown.start, len(lines))

    def _lines(self, width: int) -> list[int | Spans]:
        """Text, or the number of a row."""
        lines: list[int | Spans] = []
        first = 0
        for group in self._groups:
            lines += [[], *wrap([(group.title, "primary strong")], width)]
            lines += range(first, first + len(group.rows))
            if group.when_empty and not group.rows:
                lines += wrap([(f"  {group.when_empty}", "muted")], width, 2)
            first += len(group.rows)
        return lines[1:]


def _draw_row(canvas: Canvas, region: Region, row: CardRow, is_selected: bool) -> None:
    card = CARD_BY_NAME[row.card]
    name = [(" ", ""), *notation.card(row.card), (" ", "")]
    if is_selected:
        canvas.text(region.x, region.y, "▸", "accent strong")
        name = [(text, "primary chip") for text, _ in name]
    canvas.write(region.x + 1, region.y, [(f"{row.mark:>4}", "muted"), *name])
    room = region.width - _NAME_END
    about = cut(card.text, room) if room >= 30 else card.kind
    canvas.text(region.x + _NAME_END, region.y, about, "" if is_selected else "muted")


def _draw_detail(canvas: Canvas, area: Region, name: str) -> None:
    card = CARD_BY_NAME[name]
    height = next(size for least, size in _CARD_HEIGHTS.items() if area.height >= least)
    width = width_for(height)
    draw_card(canvas, Region(area.x, area.y, width, height), name, Look())
    copies = "1 copy" if card.copies == 1 else f"{card.copies} copies"
    paragraphs: list[list[Span]] = [
        [],
        [(card.title, f"{notation.style_of(name)} strong"), (f" · {copies}", "muted")],
        [(card.text, "")],
    ]
    if card.solo_text:
        paragraphs += [[], [("Against the Dummy: ", "muted"), (card.solo_text, "")]]
    rows = [row for paragraph in paragraphs for row in wrap(paragraph, area.width)]
    for y, row in enumerate(rows, area.y + height):
        canvas.write(area.x, y, row)
