"""Looking something up: the keys, the rules, the cards, and what is known in a game."""

from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.geometry import Region

from jambo_tui.controller import keymap
from jambo_tui.controller.scene import Scene
from jambo_tui.text import manual
from jambo_tui.text.key_labels import KeyHints, key_label
from jambo_tui.text.sanitize import printable
from jambo_tui.ui.cards import card_lists
from jambo_tui.ui.cards.card_browser import CardBrowser
from jambo_tui.ui.learn.article import Article
from jambo_tui.ui.toolkit.bindings import bind
from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.fields import TextField
from jambo_tui.ui.toolkit.page import Page
from jambo_tui.ui.toolkit.pane import Pane

_LONGEST_SEARCH = 30
_SEARCH_HINT = "a name, a ware, or a word of a card's text"
_ALL_THE_WAY = 10_000  # rows


class Topic(NamedTuple):
    name: str
    key: str  # the same as at the table
    label: str


_CARDS = Topic("cards", keymap.CARDS.key, "Cards")
_ALWAYS = (
    Topic("keys", keymap.HELP.key, "Keys"),
    Topic("rules", keymap.RULES.key, "Rules"),
    Topic("dummy", keymap.DUMMY_RULES.key, "The Dummy"),
    _CARDS,
)
_IN_A_GAME = (
    Topic("discard", keymap.DISCARD_PILE.key, "Discards"),
    Topic("opponent", keymap.THEIR_HAND.key, "Their hand"),
)


class TopicTabs(Pane):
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


class SearchLabel(Pane):
    def paint(self, canvas: Canvas) -> None:
        canvas.write(0, 0, [("/", "key"), (" Search: ", "")])
        canvas.add_hit_region(canvas.area, "slash")


class ReferenceScreen(Page):
    """`discard` and `opponent` need a scene. The key that opened a topic also closes it."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        *(bind(topic.key, f"topic({topic.name!r})") for topic in (*_ALWAYS, *_IN_A_GAME)),
        bind("left,shift+tab", "next_topic(-1)"),
        bind("right,tab", "next_topic(1)"),
        bind("up", "move(-1)"),
        bind("down", "move(1)"),
        bind("home", f"move(-{_ALL_THE_WAY})"),
        bind("end", f"move({_ALL_THE_WAY})"),
        bind("pageup,left_square_bracket", "turn_pages(-1)"),
        bind("pagedown,right_square_bracket,space", "turn_pages(1)"),
        bind("slash", "search"),
        bind("backspace", "resume_search"),
        bind("enter", "finish_search"),
        bind("escape,q", "escape"),
    ]

    def __init__(self, topic: str, scene: Scene | None = None) -> None:
        super().__init__()
        self._scene = scene
        self._articles = {
            "keys": keymap.HELP_PAGE,
            "rules": manual.RULES if scene is None else manual.rules_of(scene.view.ruleset),
            "dummy": manual.DUMMY if scene is None else manual.dummy_rules_of(scene.view.ruleset),
        }
        self._tabs = TopicTabs(_ALWAYS if scene is None else (*_ALWAYS, *_IN_A_GAME), topic)
        self._search = TextField(placeholder=_SEARCH_HINT, compact=True, select_on_focus=False)
        self._search.cursor_blink = False
        self._search_line = Horizontal(SearchLabel(), self._search, id="search")
        self._article = Article()
        self._browser = CardBrowser()

    def body(self) -> ComposeResult:
        yield from (self._tabs, self._search_line, self._article, self._browser)

    def on_mount(self) -> None:
        self._show_topic(self._tabs.current)
        # Watchers are called at once, whereas a message would arrive after the next key.
        self.watch(self._search, "value", self._filter_cards, init=False)
        self.watch(self, "focused", self._show_keys, init=False)

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        if isinstance(message.target, Topic):
            self._show_topic(message.target)

    def action_topic(self, name: str) -> None:
        if name == self._tabs.current.name:
            self.action_back()
        elif offered := [topic for topic in self._tabs.topics if topic.name == name]:
            self._show_topic(offered[0])

    def action_next_topic(self, step: int) -> None:
        topics = self._tabs.topics
        self._show_topic(topics[(topics.index(self._tabs.current) + step) % len(topics)])

    def action_move(self, rows: int) -> None:
        self._content.move(rows)

    def action_turn_pages(self, pages: int) -> None:
        self._content.turn_pages(pages)

    def action_search(self) -> None:
        self._show_topic(_CARDS)
        self.set_focus(self._search)

    def action_resume_search(self) -> None:
        if self._search.value:
            self.set_focus(self._search)
            self._search.action_end()
            self._search.action_delete_left()

    def action_finish_search(self) -> None:
        self.set_focus(None)

    def action_escape(self) -> None:
        if self.focused is self._search:
            self._show_topic(_CARDS)
        else:
            self.action_back()

    @property
    def _content(self) -> Article | CardBrowser:
        return self._article if self._article.display else self._browser

    def _show_topic(self, topic: Topic) -> None:
        self._tabs.current = topic
        self._tabs.repaint()
        self.set_focus(None)
        self._search.clear()
        self._search_line.display = topic == _CARDS
        self._article.display = topic.name in self._articles
        self._browser.display = topic.name not in self._articles
        if topic.name in self._articles:
            self._article.show(self._articles[topic.name])
        elif self._scene is None or topic == _CARDS:
            self._browser.show(card_lists.all_cards())
        elif topic.name == "discard":
            self._browser.show(card_lists.discards(self._scene))
        else:
            self._browser.show(card_lists.opponents_hand(self._scene))
        self._show_keys()

    def _filter_cards(self, text: str) -> None:
        # With `max_length`, the input would refuse a long paste whole.
        self._search.value = printable(text, _LONGEST_SEARCH)
        self._browser.show(card_lists.all_cards(self._search.value))

    def _show_keys(self) -> None:
        self.key_bar.show(self._keys())

    def _keys(self) -> KeyHints:
        if self.focused is self._search:
            return [("up", ""), ("down", "card"), ("enter", "done"), ("escape", "all cards")]
        moving = [("up", ""), ("down", "scroll" if self._article.display else "card")]
        paging = [("space", "next page"), ("left", ""), ("right", "topic")]
        return [*moving, *paging, ("slash", "find a card"), ("escape", "back")]
