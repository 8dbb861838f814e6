"""Views of what is read: the rules, the cards, and the strategy guide."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from jambo_tui.app.guide import Guide
from jambo_tui.app.menu import GUIDE
from jambo_tui.app.reference import LONGEST_SEARCH, Reference
from jambo_tui.controller import keymap
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.page import BACK, Page
from jambo_tui.server.web.rendering import render
from jambo_tui.server.web.views.page import PageView
from jambo_tui.server.web.views.view import F
from jambo_tui.text import manual
from jambo_tui.text.manual import Section
from jambo_tui.text.spans import Spans

_TAB_STEPS = {"left": -1, "right": 1}


class Block(NamedTuple):
    kind: str  # text, terms or table
    rows: list[list[Spans]]  # a paragraph each, or a term and its explanation


def _blocks(section: Section) -> Iterator[Block]:
    """A table's first row has no term, and each of its cells is a span."""
    for is_text, run in groupby(section.paragraphs, lambda each: isinstance(each, str)):
        parts = ([each] if isinstance(each, str) else each for each in run)
        rows = [[*map(manual.styled, each)] for each in parts]
        has_term = any(text for text, _ in rows[0][0])
        yield Block("text" if is_text else "terms" if has_term else "table", rows)


@cache
def _card(name: str) -> Markup:
    return Markup(render("solo/card.html", card=CARD_BY_NAME[name]))


class _ReadingView(PageView[F]):
    """Tabs, and sections or cards under them."""

    kind = "reading"

    def tabs(self) -> Sequence[str]:
        raise NotImplementedError

    def tab(self) -> str:
        raise NotImplementedError

    def turn_to(self, tab: str) -> None:
        raise NotImplementedError

    def render_page(self, page: Page, region: str, **values: object) -> str:
        return super().render_page(page, region, blocks=_blocks, card=_card, **values)

    def offer_tab(self, tab: str, place: str = "tab") -> str:
        return self.offer(f"{place}/{tab}", lambda _: self._show(tab), is_repeatable=True)

    def press(self, key: str) -> None:
        if key in _TAB_STEPS:
            tabs = self.tabs()
            self._show(tabs[(tabs.index(self.tab()) + _TAB_STEPS[key]) % len(tabs)])
        else:
            super().press(key)

    def _show(self, tab: str) -> None:
        self.turn_to(tab)
        self.add_effect(reveal="page")


class ReferenceView(_ReadingView[Reference]):
    """A topic has the same key as at the table. The key that opened it also closes it."""

    template = "solo/reference.html"
    _search = ""

    @property
    def title(self) -> str:
        return self.flow.topics[self.flow.topic]

    def tabs(self) -> Sequence[str]:
        return [*self.flow.topics]

    def tab(self) -> str:
        return self.flow.topic

    def turn_to(self, tab: str) -> None:
        self.flow.topic, self._search = tab, ""

    def render_page(self, page: Page, region: str, **values: object) -> str:
        self.offer("search", self._search_for, is_repeatable=True)
        draw = partial(
            super().render_page,
            page,
            region,
            search=self._search,
            keys={topic: key for key, topic in keymap.TOPICS.items()},
            GUIDE=GUIDE,
            MOUSE=manual.MOUSE,
            TOUCH=manual.TOUCH,
            LONGEST_SEARCH=LONGEST_SEARCH,
        )
        return self.cached(region, (self.flow.topic, self._search), draw)

    def press(self, key: str) -> None:
        flow, topic = self.flow, keymap.TOPICS.get(key)
        if topic == flow.topic:
            flow.session.choose(flow, BACK)
        elif topic in flow.topics:
            self._show(topic)
        elif key == "slash":
            self.turn_to("cards")
            self.add_effect(reveal="search")
        elif key == GUIDE.key:
            flow.session.choose(flow, GUIDE)
        else:
            super().press(key)

    def _search_for(self, text: str) -> None:
        self._search = text[:LONGEST_SEARCH]


class GuideView(_ReadingView[Guide]):
    template = "solo/guide.html"

    def start(self) -> None:
        if self.flow.first_section:
            self.add_effect(reveal=f"section-{self.flow.first_section}")

    def tabs(self) -> Sequence[str]:
        return [each.label for each in self.flow.page().choices]

    def tab(self) -> str:
        return self.flow.title

    def turn_to(self, tab: str) -> None:
        choice = self.flow.page().choices[self.tabs().index(tab)]
        self.flow.session.choose(self.flow, choice)

    def render_page(self, page: Page, region: str, **values: object) -> str:
        return self.cached(region, self.flow.title, partial(super().render_page, page, region))
