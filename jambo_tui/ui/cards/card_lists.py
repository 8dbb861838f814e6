"""The lists of cards that a player can look through. In a game, only what the seat knows."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from jambo_tui.controller.scene import Scene
from jambo_tui.engine.cards.catalog import CARDS
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.core.card import Card
from jambo_tui.engine.game import information_set_of
from jambo_tui.text import notation
from jambo_tui.text.spans import plural

KIND_TITLES = {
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


def all_cards(search: str = "") -> list[CardGroup]:
    """The cards that have every word of `search`. Those that have them in their name come first."""
    words = re.findall(r"\w+", search.casefold())
    if not words:
        return [
            CardGroup(title, _with_copies(card for card in CARDS if card.kind == kind))
            for kind, title in KIND_TITLES.items()
        ]
    by_name = [card for card in CARDS if all(word in _names(card) for word in words)]
    by_text = [card for card in CARDS if all(word in _searchable_text(card) for word in words)]
    groups = [
        CardGroup("By name", _with_copies(by_name)),
        CardGroup("By text", _with_copies(card for card in by_text if card not in by_name)),
    ]
    return [group for group in groups if group.rows] or [CardGroup("Found", [], "No such card.")]


def discards(scene: Scene) -> list[CardGroup]:
    pile = scene.view.discard
    title = f"{plural(len(pile), 'card')}, from the top down"
    return [CardGroup(title, _in_order(pile), "Nothing has been discarded since the last shuffle.")]


def opponents_hand(scene: Scene) -> list[CardGroup]:
    view, hand = scene.view, scene.players[scene.far].hand
    known = [card for card in hand if card is not None]
    title = f"{scene.names[scene.far]} holds {plural(len(hand), 'card')}"
    if view.seat is None:
        return [CardGroup(title, [], "Both hands are hidden from onlookers.")]
    if known:
        title += f"; you know {'all' if len(known) == len(hand) else len(known)}"
    rows = _in_order(hand) if scene.is_dummy(scene.far) else _counted(known)
    groups = [CardGroup(title, rows, "You have seen none of them." if hand else "")]
    if on_deck := _in_order(view.deck):
        groups.append(CardGroup("The deck, from the top down", on_deck))
    unseen = information_set_of(view).unseen()
    if unseen and len(known) < len(hand):
        names = [card.name for card in unseen]
        groups.append(
            CardGroup(f"{len(unseen)} unseen: with them, or in the deck", _counted(names))
        )
    return groups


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
    kinds = f"{card.kind} {KIND_TITLES[card.kind]}"
    return f"{_names(card)} {kinds} {card.text} {card.solo_text}".casefold()
