"""Looking things up: the keys, the rules, the cards, and the cards that a player has seen."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from jambo_tui.app.menu import GUIDE
from jambo_tui.app.session import Flow, Session, routes
from jambo_tui.controller import keymap
from jambo_tui.controller.prompts import unseen
from jambo_tui.controller.scene import Scene
from jambo_tui.engine.cards.catalog import CARD_BY_NAME, CARDS
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.core.card import KINDS, Card
from jambo_tui.engine.core.ruleset import Ruleset
from jambo_tui.engine.rules.variants import DEFAULT_VARIANT, RULESETS
from jambo_tui.page import Choice, Page, Refused, Text, TextInput
from jambo_tui.text import manual, notation
from jambo_tui.text.manual import Section, read_out
from jambo_tui.text.spans import concat, in_words, keyed, plural

LONGEST_SEARCH = 30
SEARCH_HINT = "a name, a ware, or a word of a card's text"
_TOPICS = {"keys": "Keys", "rules": "Rules", "dummy": "Dummy", "cards": "Cards"}
_GAME_TOPICS = {"discard": "Discards", "opponent": "Their hand", "unseen": "Unseen"}
_HOW_TO_TYPE = (
    "Type a choice's number or its first words, then press Enter.",
    "An empty line repeats the choices. In a game, help lists the commands.",
)
_KIND_TITLES = {
    "person": "People",
    "animal": "Animals",
    "utility": "Utilities",
    "stand": "Stands",
    "ware": "Ware cards",
}


class CardRow(NamedTuple):
    card: str
    mark: str = ""  # its copies, or its place in a pile


class CardGroup(NamedTuple):
    title: str
    rows: list[CardRow]
    when_empty: str = ""  # said in place of no rows


@routes.add("rules")
def open_reference(session: Session, topic: str = "rules") -> "Reference":
    if topic not in _TOPICS:
        raise Refused(f"There is no such topic. The topics are: {', '.join(_TOPICS)}.")
    return Reference(session, topic)


class Reference(Flow):
    """The screen shows all of a topic, to scroll through. The page offers a section at a time."""

    def __init__(self, session: Session, topic: str, scene: Scene | None = None) -> None:
        super().__init__(session)
        self.topic, self.topics = topic, _TOPICS if scene is None else _TOPICS | _GAME_TOPICS
        self._scene = scene
        self._ruleset = RULESETS[DEFAULT_VARIANT] if scene is None else scene.view.ruleset
        self._section: Section | None = None  # the one being read out

    @property
    def address(self) -> str:
        """At a table it has none, so that the game's stands."""
        if self._scene is not None:
            return ""
        return "rules" if self.topic == "rules" else f"rules/{self.topic}"

    def sections(self) -> Sequence[Section]:
        """The topic's text. It has none if it is a list of cards."""
        if self.topic == "rules":
            return manual.rules_of(self._ruleset)
        if self.topic == "dummy":
            return manual.dummy_rules_of(self._ruleset)
        if self.topic == "unseen" and self._scene is not None:
            return unseen.page(self._scene)
        return keymap.HELP_PAGE if self.topic == "keys" else ()

    def card_groups(self, search: str = "") -> list[CardGroup]:
        if self._scene is None or self.topic == "cards":
            return all_cards(search)
        if self.topic == "unseen":
            groups = unseen.groups(self._scene).items()
            return [CardGroup(title, _counted(c.name for c in cards)) for title, cards in groups]
        return (discards if self.topic == "discard" else opponents_hand)(self._scene)

    def page(self) -> Page:
        if self._section is not None:
            title, *paragraphs = read_out([self._section])
            go_on = TextInput("go on", lambda _: self._read(None), "Enter goes on.")
            return Page(title, paragraphs, prompt=go_on)
        if self.topic == "keys":
            return Page("How to answer", _HOW_TO_TYPE)
        if self.topic == "cards":
            question = "Type a card's name, or words to search for. An empty line goes back."
            search = TextInput("search", self._search, question)
            return Page("Cards", describe_cards("", self._ruleset), prompt=search)
        sections = _all_sections(self._ruleset) if self.topic == "rules" else self.sections()
        choices = [Choice(each.title, partial(self._read, each)) for each in sections]
        cards = Choice("cards", "rules/cards", note="list and search all the cards")
        return Page("Which rules?", choices=[*choices, cards, GUIDE])

    def _read(self, section: Section | None) -> None:
        self._section = section

    def _search(self, text: str) -> None:
        if text.casefold() in ("", "back"):
            self.session.close(self)
        else:
            for line in describe_cards(text.casefold().removeprefix("cards"), self._ruleset):
                self.session.ui.tell(in_words(line))


def find_cards(search: str) -> tuple[list[Card], list[Card]]:
    """The cards that have every word of `search` in their name, and the others that have them."""
    words = _words(search)
    by_name = [card for card in CARDS if all(word in _names(card) for word in words)]
    by_text = [card for card in CARDS if all(word in _searchable_text(card) for word in words)]
    return by_name, [card for card in by_text if card not in by_name]


def card_named(name: str) -> Card | None:
    """A ware card's wares may come in any order."""
    wanted = sorted(_words(name))
    names = ((card, each) for card in CARDS for each in (card.name, card.title))
    return next((card for card, each in names if sorted(_words(each)) == wanted), None)


def all_cards(search: str = "") -> list[CardGroup]:
    if not _words(search):
        return [
            CardGroup(title, _with_copies(card for card in CARDS if card.kind == kind))
            for kind, title in _KIND_TITLES.items()
        ]
    found = zip(("By name", "By text"), find_cards(search), strict=True)
    groups = [CardGroup(title, _with_copies(cards)) for title, cards in found if cards]
    return groups or [CardGroup("Found", [], "No such card.")]


def discards(scene: Scene) -> list[CardGroup]:
    pile = scene.view.discard
    title = f"{plural(len(pile), 'card')}, from the top down"
    return [CardGroup(title, _in_order(pile), "Nothing has been discarded since the last shuffle.")]


def opponents_hand(scene: Scene) -> list[CardGroup]:
    view, hand = scene.view, scene.players[scene.far].hand
    known = [card for card in hand if card is not None]
    title = f"{scene.names[scene.far]} holds {plural(len(hand), 'card')}"
    if view.seat is None:
        return [CardGroup(title, [], "Both hands are hidden from spectators.")]
    if known:
        title += f"; you know {'all' if len(known) == len(hand) else len(known)}"
    rows = _in_order(hand) if scene.is_dummy(scene.far) else _counted(known)
    none_seen = concat(
        "You have seen none of them. They are among the unseen cards", keyed(": press %"), "."
    )
    groups = [CardGroup(title, rows, none_seen if hand else "")]
    if on_deck := _in_order(view.deck):
        groups.append(CardGroup("The deck, from the top down", on_deck))
    return groups


def card_text(name: str, ruleset: Ruleset, is_against_you: bool = False) -> str:
    card = CARD_BY_NAME[name]
    kind = "" if card.kind in ("ware", "stand") else f", {card.kind}"
    if not is_against_you:
        differs = ruleset.is_solo and card.solo_text
        text = f"{card.text} Against the Dummy: {card.solo_text}" if differs else card.text
    elif ruleset.automaton is None:
        text = card.text_against_you
    else:
        text = manual.flip_text(card, ruleset.automaton)
    return f"{card.title}{kind}: {text}"


def card_in_question(name: str, scene: Scene) -> str:
    """An opponent's card is described by what it does to the player, unless they may take it."""
    decision = scene.decision
    is_theirs = scene.view.active != scene.near and decision is not None and decision.card == name
    is_on_offer = decision is not None and decision.answers_trade
    return card_text(name, scene.view.ruleset, is_theirs and not is_on_offer)


def describe_cards(search: str, ruleset: Ruleset) -> Sequence[Text]:
    """The texts of the cards that match best. With nothing to search for, all the cards' names."""
    if not _words(search):
        by_kind = {kind: [card.name for card in CARDS if card.kind == kind] for kind in KINDS}
        return [
            [(f"{kind.title()} cards: ", ""), *notation.cards(names)]
            for kind, names in by_kind.items()
        ]
    by_name, by_text = find_cards(search)
    by_kind_name = [card for card in CARDS if _words(search) == [card.kind]]
    found = [named] if (named := card_named(search)) else by_kind_name or by_name or by_text
    texts = [f"{card_text(card.name, ruleset)} The game has {card.copies}." for card in found]
    if len(found) == 1 and ruleset.automaton is not None:
        texts.append(f"If the Dummy flips it: {manual.flip_text(found[0], ruleset.automaton)}")
    return texts or ["No card has those words. Type cards for all their names."]


def describe_rules(search: str, ruleset: Ruleset) -> Sequence[Text]:
    """The section of this number or with these words in its title; else the list of sections."""
    wanted, sections = _words(search), _all_sections(ruleset)
    if wanted == ["all"]:
        return read_out(sections)
    if wanted in (["dummy"], ["solo"]):
        return read_out(manual.dummy_rules_of(ruleset))
    found = [
        section
        for number, section in enumerate(sections, 1)
        if wanted == [str(number)]
        or (wanted and all(word.isalpha() and word in section.title.casefold() for word in wanted))
    ]
    titles = [f"Rules {number}: {each.title}." for number, each in enumerate(sections, 1)]
    return read_out(found) or [*titles, "Type rules and a number, or rules dummy, or rules all."]


def _all_sections(ruleset: Ruleset) -> list[Section]:
    return [*manual.rules_of(ruleset), *manual.dummy_rules_of(ruleset)]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _with_copies(cards: Iterable[Card]) -> list[CardRow]:
    return [CardRow(card.name, f"×{card.copies}") for card in sorted(cards, key=_by_title)]


def _by_title(card: Card) -> tuple[int, str]:
    return (card.sort_key + 1, "") if isinstance(card, WareCard) else (0, card.title)


def _counted(cards: Iterable[str]) -> list[CardRow]:
    return [CardRow(card, f"×{count}") for card, count in Counter(cards).items()]


def _in_order(pile: Iterable[str | None]) -> list[CardRow]:
    return [CardRow(card, f"{place}.") for place, card in enumerate(pile, 1) if card is not None]


def _names(card: Card) -> str:
    wares = [ware.name for ware in card.wares] if isinstance(card, WareCard) else []
    letters = [notation.WARE_LETTERS[ware] for ware in wares]
    return " ".join([card.title, card.name.replace("-", ""), *wares, *letters]).casefold()


def _searchable_text(card: Card) -> str:
    kinds = f"{card.kind} {_KIND_TITLES[card.kind]}"
    return f"{_names(card)} {kinds} {card.text} {card.solo_text}".casefold()
