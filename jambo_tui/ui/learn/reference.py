"""Looking something up: the keys, the rules, the cards, and what is known in a game."""

from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region

from jambo_tui.controller.scene import Scene
from jambo_tui.text import manual
from jambo_tui.ui.cards import card_lists
from jambo_tui.ui.cards.card_browser import CardBrowser, margin_for
from jambo_tui.ui.learn.article import Article
from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.key_bar import Keys, key_label
from jambo_tui.ui.toolkit.page import Page
from jambo_tui.ui.toolkit.pane import Pane

_LONGEST_SEARCH = 30
_TAB_STEPS = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1}
_ARTICLES = {"keys": manual.KEYS, "rules": manual.RULES, "dummy": manual.DUMMY}


class Topic(NamedTuple):
    name: str
    key: str  # the same as at the table
    label: str


_ALWAYS = (
    Topic("keys", "question_mark", "Keys"),
    Topic("rules", "r", "Rules"),
    Topic("dummy", "m", "The Dummy"),
    Topic("cards", "c", "Cards"),
)
_IN_A_GAME = (Topic("discard", "v", "Discards"), Topic("opponent", "o", "Their hand"))


class Topics(Pane):
    def __init__(self, topics: tuple[Topic, ...], current: str) -> None:
        super().__init__()
        self.topics = topics
        self.current = next(topic for topic in topics if topic.name == current)

    def paint(self, canvas: Canvas) -> None:
        x = 1
        for topic in self.topics:
            key = key_label(topic.key)
            if topic == self.current:
                end = canvas.text(x, 0, f"▸{key} {topic.label} ", "primary chip")
            else:
                end = canvas.write(x, 0, [(f" {key}", "key"), (f" {topic.label} ", "")])
            canvas.add_hit_region(Region(x, 0, end - x, 1), topic)
            x = end + 1


class SearchLine(Pane):
    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self.is_open = False  # whether letters go to it

    def paint(self, canvas: Canvas) -> None:
        x = canvas.write(margin_for(canvas.width), 0, [("/", "key"), (" Search: ", "")])
        if self.text or self.is_open:
            canvas.write(x, 0, [(self.text, "strong"), ("_" * self.is_open, "accent strong")])
        else:
            canvas.text(x, 0, "a name, a ware, or a word of a card's text", "muted")
        if not self.is_open:
            canvas.add_hit_region(canvas.area, "slash")


class ReferenceScreen(Page):
    """`discard` and `opponent` need a scene. The key that opened a topic also closes it."""

    def __init__(self, topic: str, scene: Scene | None = None) -> None:
        super().__init__()
        self._scene = scene
        self._tabs = Topics(_ALWAYS if scene is None else (*_ALWAYS, *_IN_A_GAME), topic)
        self._search = SearchLine()
        self._article = Article()
        self._browser = CardBrowser()
        self._turn_to(self._tabs.current)

    def body(self) -> ComposeResult:
        yield from (self._tabs, self._search, self._article, self._browser)

    def on_key(self, event: events.Key) -> None:
        event.stop()
        if self._search.is_open and event.is_printable and event.character:
            self._search_for(self._search.text + event.character)
        else:
            self._press(event.key.lower())

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        if isinstance(message.target, Topic):
            self._turn_to(message.target)

    def _press(self, key: str) -> None:
        search, topics, current = self._search, self._tabs.topics, self._tabs.current
        if key == "slash":
            self._turn_to(next(topic for topic in topics if topic.name == "cards"))
            self._search_for("")
        elif key == "backspace" and (search.is_open or search.text):
            self._search_for(search.text[:-1])
        elif key == "enter" and search.is_open:
            search.is_open = False
            self._show_search()
        elif key == "escape" and search.is_open:
            self._turn_to(current)
        elif key in ("escape", "q", current.key):
            self.action_back()
        elif key in _TAB_STEPS:
            self._turn_to(topics[(topics.index(current) + _TAB_STEPS[key]) % len(topics)])
        elif keyed := [topic for topic in topics if topic.key == key]:
            self._turn_to(keyed[0])
        else:
            (self._article if self._article.display else self._browser).press(key)

    def _turn_to(self, topic: Topic) -> None:
        self._tabs.current = topic
        self._tabs.repaint()
        self._search.text, self._search.is_open = "", False
        self._search.display = topic.name == "cards"
        self._article.display = topic.name in _ARTICLES
        self._browser.display = topic.name not in _ARTICLES
        if topic.name in _ARTICLES:
            self._article.show(_ARTICLES[topic.name])
        elif self._scene is None or topic.name == "cards":
            self._browser.show(card_lists.all_cards())
        elif topic.name == "discard":
            self._browser.show(card_lists.discards(self._scene))
        else:
            self._browser.show(card_lists.opponents_hand(self._scene))
        self._show_search()

    def _search_for(self, text: str) -> None:
        self._search.text, self._search.is_open = text[:_LONGEST_SEARCH], True
        self._browser.show(card_lists.all_cards(self._search.text))
        self._show_search()

    def _show_search(self) -> None:
        self._search.repaint()
        self.key_bar.show(self._keys())

    def _keys(self) -> Keys:
        if self._search.is_open:
            return [("up", ""), ("down", "card"), ("enter", "done"), ("escape", "all cards")]
        moving = [("up", ""), ("down", "scroll" if self._article.display else "card")]
        paging = [("space", "next page"), ("left", ""), ("right", "topic")]
        return [*moving, *paging, ("slash", "find a card"), ("escape", "back")]
