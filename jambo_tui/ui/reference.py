"""The reference's screen: a tab for each topic, with text or a list of cards under it."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.geometry import Region

from jambo_tui.app.menu import GUIDE
from jambo_tui.app.reference import LONGEST_SEARCH, SEARCH_HINT, CardGroup, CardRow, Reference
from jambo_tui.controller import keymap
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.page import BACK, Page
from jambo_tui.text import notation
from jambo_tui.text.notation import KeyHints
from jambo_tui.text.sanitize import printable
from jambo_tui.text.spans import Span, Spans
from jambo_tui.ui.article import TAB_STEPS, Article, TabTarget, TopicTabs, scroll
from jambo_tui.ui.cards.card_art import Look, draw_card, width_for
from jambo_tui.ui.toolkit.canvas import Canvas, cut, wrap
from jambo_tui.ui.toolkit.form import TextField
from jambo_tui.ui.toolkit.pane import Pane, ScrollingPane, draw_scroll_bar, window
from jambo_tui.ui.toolkit.screens import FullScreen

_TOPIC_KEYS = {topic: key for key, topic in keymap.TOPICS.items()}

_WIDEST_BROWSER = 176
_NAME_END = 27  # the column at which a card's text begins, in a list with room for that
_CARD_HEIGHTS = {50: 17, 30: 13, 0: 9}  # by the least height of the pane


class ReferenceScreen(FullScreen[Reference]):
    """A topic has the same key as at the table. The key that opened it also closes it."""

    def __init__(self, flow: Reference) -> None:
        super().__init__(flow)
        self._tabs, self._search = TopicTabs(), TextField(SEARCH_HINT)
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
        if isinstance(message.target, TabTarget):
            if message.target.key in keymap.TOPICS:
                self._show_topic(keymap.TOPICS[message.target.key])
            else:
                self.choose(GUIDE)

    def press(self, key: str) -> bool:
        topics, topic = [*self.flow.topics], self.flow.topic
        content = self._article if self._article.display else self._browser
        is_searching = self.focused is self._search
        if is_searching and key in ("left", "right", "home", "end", "backspace"):
            return False  # the field takes them
        if scroll(content, key):
            return True
        if key in TAB_STEPS:
            self._show_topic(topics[(topics.index(topic) + TAB_STEPS[key]) % len(topics)])
        elif keymap.TOPICS.get(key) == topic:
            self.choose(BACK)
        elif keymap.TOPICS.get(key) in topics:
            self._show_topic(keymap.TOPICS[key])
        elif key == GUIDE.key:
            self.choose(GUIDE)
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
        labels = {_TOPIC_KEYS[each]: label for each, label in self.flow.topics.items()}
        self._tabs.show(labels | {GUIDE.key: GUIDE.label.capitalize()}, _TOPIC_KEYS[topic])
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
        self._search.value = printable(text, LONGEST_SEARCH)
        if self.flow.topic == "cards":
            self._browser.show(self.flow.card_groups(self._search.value))

    def _show_keys(self) -> None:
        self.key_bar.show(self._keys())

    def _keys(self) -> KeyHints:
        if self.focused is self._search:
            return [("up", ""), ("down", "card"), ("enter", "done"), ("escape", "all cards")]
        moving = [("up", ""), ("down", "scroll" if self._article.display else "card")]
        paging = [("space", "next page"), ("left", ""), ("right", "topic")]
        return [
            *moving,
            *paging,
            ("slash", "find a card"),
            (GUIDE.key, "guide"),
            ("escape", "back"),
        ]


class SearchLabel(Pane):
    def paint(self, canvas: Canvas) -> None:
        canvas.write(0, 0, [("/", "key"), (" Search: ", "")])
        canvas.add_hit_region(canvas.area, "slash")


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
