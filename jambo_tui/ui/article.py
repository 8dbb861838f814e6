"""The panes that the reference and the guide share: a row of tabs, and text that scrolls."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from textual.geometry import Region

from jambo_tui.controller import keymap
from jambo_tui.text.manual import Section, styled
from jambo_tui.text.notation import key_label, parse_markup
from jambo_tui.text.spans import Span
from jambo_tui.ui.cards.card_art import Look, draw_card, width_for
from jambo_tui.ui.toolkit.canvas import Canvas, width_of, wrap
from jambo_tui.ui.toolkit.pane import Pane, ScrollingPane, draw_scroll_bar

TAB_STEPS = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1}
_ROW_STEPS = {"up": -1, "down": 1, "home": -10_000, "end": 10_000}
_PAGE_STEPS = {key: -step for key, step in keymap.LOG_STEPS.items()} | {"space": 1}

_NARROWEST, _WIDEST = 63, 76  # for a column of text
_GUTTER = 4
_CARD_HEIGHT = 9
_CARD_PITCH = width_for(_CARD_HEIGHT) + 1


def scroll(pane: ScrollingPane, key: str) -> bool:
    """Returns whether the key is one that scrolls."""
    if key in _ROW_STEPS:
        pane.move(_ROW_STEPS[key])
    elif key in _PAGE_STEPS:
        pane.turn_pages(_PAGE_STEPS[key])
    return key in _ROW_STEPS or key in _PAGE_STEPS


class TabTarget(NamedTuple):
    key: str


class TopicTabs(Pane):
    """A tab that does not fit is left out."""

    def __init__(self) -> None:
        super().__init__()
        self._labels: Mapping[str, str] = {}  # by key
        self._current = ""

    def show(self, labels: Mapping[str, str], current: str) -> None:
        self._labels, self._current = labels, current
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        x = 1
        for key, label in self._labels.items():
            spans = [(f" {key_label(key)}", "key"), (f" {label} ", "")]
            if key == self._current:
                spans = [(f"▸{key_label(key)} {label} ", "primary chip")]
            if x + width_of(spans) <= canvas.width:
                x = canvas.button(x, 0, spans, TabTarget(key)) + 1


class Article(ScrollingPane):
    """Sections of text, in as many columns as fit, with cards as their pictures."""

    def __init__(self) -> None:
        super().__init__()
        self._sections: Sequence[Section] = ()
        self._top = 0
        self._start = 0  # the section to begin at
        self._is_new = False  # it has yet to scroll there, which depends on its width

    def show(self, sections: Sequence[Section], start: int = 0) -> None:
        self._sections, self._start, self._is_new = sections, start, True
        self.repaint()

    def move(self, rows: int) -> None:
        self._top += rows
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        if not self._sections:
            return
        room = canvas.width - 5
        pictures = _CARD_PITCH * max(len(section.cards) for section in self._sections)
        pictures = pictures + 2 if pictures and room >= _NARROWEST + pictures + 2 else 0
        count = max(1, min(2, (room + _GUTTER) // (_NARROWEST + pictures + _GUTTER)))
        width = min(_WIDEST, (room + _GUTTER) // count - _GUTTER - pictures)
        pitch = width + pictures + _GUTTER
        texts = [_lay_out(section, width) for section in self._sections]
        heights = [
            1 + max(len(rows), _CARD_HEIGHT if pictures and section.cards else 0)
            for section, rows in zip(self._sections, texts, strict=True)
        ]
        columns = _balance(heights, count)
        length = 1 + max(sum(heights[at] for at in column) for column in columns)
        above = next(heights[each.start : self._start] for each in columns if self._start in each)
        if above and length > canvas.height:  # even the last section can come to the top
            length = max(length, sum(above) + canvas.height)
        if self._is_new:
            self._top, self._is_new = sum(above), False
        self._top = max(0, min(self._top, length - canvas.height))
        for number, column in enumerate(columns):
            x = (canvas.width - count * pitch + _GUTTER) // 2 + number * pitch
            y = 1 - self._top + max(0, canvas.height - length) // 3
            for at in column:
                for offset, row in enumerate(texts[at]):
                    canvas.write(x, y + offset, row)
                for place, card in enumerate(self._sections[at].cards if pictures else ()):
                    left = x + width + 3 + place * _CARD_PITCH
                    draw_card(canvas, Region(left, y, _CARD_PITCH - 1, _CARD_HEIGHT), card, Look())
                y += heights[at]
        draw_scroll_bar(canvas, canvas.area, self._top, length)


def _balance(heights: list[int], count: int) -> list[range]:
    """Which sections go in each of one or two columns."""
    if count == 1:
        return [range(len(heights))]
    longest = [max(first, sum(heights) - first) for first in accumulate(heights)]
    split = longest.index(min(longest)) + 1
    return [range(split), range(split, len(heights))]


def _lay_out(section: Section, width: int) -> list[list[Span]]:
    rule = "─" * (width - len(section.title) - 1)
    rows = [[(f"{section.title} ", "primary strong"), (rule, "faint")]]
    terms = [styled(each[0], "strong") for each in section.paragraphs if isinstance(each, tuple)]
    indent = max([10, *map(width_of, terms)]) + 3
    before = None
    for paragraph in section.paragraphs:
        if before is not None and str in (type(before), type(paragraph)):
            rows.append([])
        if isinstance(paragraph, str):
            rows += wrap(parse_markup(paragraph), width)
        else:
            term = [(" ", ""), *styled(paragraph[0], "strong")]
            padding = (" " * (indent - width_of(term)), "")
            rows += wrap([*term, padding, *styled(paragraph[1])], width, indent)
        before = paragraph
    return rows
