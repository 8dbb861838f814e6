"""The reference's screen: a tab for each topic, with text or a list of cards under it."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.geometry import Region

from jambo_tui.app.reference import CardGroup, CardRow, Reference
from jambo_tui.controller import keymap
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.page import BACK, Page
from jambo_tui.text import notation
from jambo_tui.text.manual import Section, styled
from jambo_tui.text.notation import KeyHints, key_label, parse_markup
from jambo_tui.text.sanitize import printable
from jambo_tui.text.spans import Span, Spans
from jambo_tui.ui.cards.card_art import Look, draw_card, width_for
from jambo_tui.ui.toolkit.canvas import Canvas, cut, width_of, wrap
from jambo_tui.ui.toolkit.form import TextField
from jambo_tui.ui.toolkit.pane import Pane, ScrollingPane, draw_scroll_bar, window
from jambo_tui.ui.toolkit.screens import FullScreen

_LONGEST_SEARCH = 30
_SEARCH_HINT = "a name, a ware, or a word of a card's text"
_TOPIC_STEPS = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1}
_ROW_STEPS = {"up": -1, "down": 1, "home": -10_000, "end": 10_000}
_PAGE_STEPS = {key: -step for key, step in keymap.LOG_STEPS.items()} | {"space": 1}

_NARROWEST, _WIDEST = 63, 76  # for a column of text
_GUTTER = 4
_CARD_HEIGHT = 9
_CARD_PITCH = width_for(_CARD_HEIGHT) + 1

_WIDEST_BROWSER = 176
_NAME_END = 27  # the column at which a card's text begins, in a list with room for that
_CARD_HEIGHTS = {50: 17, 30: 13, 0: 9}  # by the least height of the pane


class ReferenceScreen(FullScreen[Reference]):
    """A topic has the same key as at the table. The key that opened it also closes it."""

    def __init__(self, flow: Reference) -> None:
        super().__init__(flow)
        self._tabs, self._search = TopicTabs(flow), TextField(_SEARCH_HINT)
        self._search_line = Horizontal(SearchLabel(), self._search, id="search")
        self._article, self._browser = Article(), CardBrowser()

    def body(self) -> ComposeResult:
        yield from (self._tabs, self._search_line, self._article, self._browser)

    def on_mount(self) -> None:
        self._show_topic(self.flow.topic)
        # Watchers are called at once, whereas a message would arrive after the next key.
        self.watch(self._search, "value", self._filter_cards, init=False)
        self.watch(self, "focused", self._show_keys, init=False)

    def show(self, page: Page) -> None:
        """Only keys and clicks change what is shown."""

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        if isinstance(message.target, _TabTarget):
            self._show_topic(message.target.topic)

    def press(self, key: str) -> bool:
        topics, topic = [*self.flow.topics], self.flow.topic
        content = self._article if self._article.display else self._browser
        is_searching = self.focused is self._search
        if is_searching and key in ("left", "right", "home", "end", "backspace"):
            return False  # the field takes them
        if key in _ROW_STEPS:
            content.move(_ROW_STEPS[key])
        elif key in _PAGE_STEPS:
            content.turn_pages(_PAGE_STEPS[key])
        elif key in _TOPIC_STEPS:
            self._show_topic(topics[(topics.index(topic) + _TOPIC_STEPS[key]) % len(topics)])
        elif keymap.TOPICS.get(key) == topic:
            self.choose(BACK)
        elif keymap.TOPICS.get(key) in topics:
            self._show_topic(keymap.TOPICS[key])
        elif key == "slash" or (key == "escape" and is_searching):
            self._show_topic("cards")
            self.set_focus(self._search if key == "slash" else None)
        elif key == "enter":
            self.set_focus(None)
        elif key == "backspace" and self._search.value:
            self.set_focus(self._search)
            self._search.action_end()
            self._search.action_delete_left()
        else:
            return super().press(key)
        return True

    def _show_topic(self, topic: str) -> None:
        self.flow.topic = topic
        self._tabs.repaint()
        self.set_focus(None)
        self._search.clear()
        self._search_line.display = topic == "cards"
        sections = self.flow.sections()
        self._article.display, self._browser.display = bool(sections), not sections
        if sections:
            self._article.show(sections)
        else:
            self._browser.show(self.flow.card_groups())
        self._show_keys()

    def _filter_cards(self, text: str) -> None:
        # With `max_length`, the input would refuse a long paste whole.
        self._search.value = printable(text, _LONGEST_SEARCH)
        if self.flow.topic == "cards":
            self._browser.show(self.flow.card_groups(self._search.value))

    def _show_keys(self) -> None:
        self.key_bar.show(self._keys())

    def _keys(self) -> KeyHints:
        if self.focused is self._search:
            return [("up", ""), ("down", "card"), ("enter", "done"), ("escape", "all cards")]
        moving = [("up", ""), ("down", "scroll" if self._article.display else "card")]
        paging = [("space", "next page"), ("left", ""), ("right", "topic")]
        return [*moving, *paging, ("slash", "find a card"), ("escape", "back")]


class _TabTarget(NamedTuple):
    topic: str


class TopicTabs(Pane):
    def __init__(self, flow: Reference) -> None:
        super().__init__()
        self._flow = flow

    def paint(self, canvas: Canvas) -> None:
        x, keys = 1, {topic: key_label(key) for key, topic in keymap.TOPICS.items()}
        for topic, label in self._flow.topics.items():
            spans = [(f" {keys[topic]}", "key"), (f" {label} ", "")]
            if topic == self._flow.topic:
                spans = [(f"▸{keys[topic]} {label} ", "primary chip")]
            x = canvas.button(x, 0, spans, _TabTarget(topic)) + 1


class SearchLabel(Pane):
    def paint(self, canvas: Canvas) -> None:
        canvas.write(0, 0, [("/", "key"), (" Search: ", "")])
        canvas.add_hit_region(canvas.area, "slash")


class Article(ScrollingPane):
    """Sections of text, in as many columns as fit, with cards as their pictures."""

    def __init__(self) -> None:
        super().__init__()
        self._sections: Sequence[Section] = ()
        self._top = 0

    def show(self, sections: Sequence[Section]) -> None:
        self._sections = sections
        self._top = 0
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


class _CardTarget(NamedTuple):
    """The target of a click on a row."""

    number: int


class CardBrowser(ScrollingPane):
    """A list of cards, and beside it the selected one, drawn and described."""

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
        margin = max(1, (canvas.width - _WIDEST_BROWSER) // 2)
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
