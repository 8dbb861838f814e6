"""The keys that select cards. A card keeps its key for a turn, whatever comes and goes."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from jambo_tui.controller import keymap
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.view_types import Decision, PlayerView

# Enough for every design. Past the tenth, a digit is pressed more than once.
NUMBER_KEYS = tuple(
    digit * presses
    for presses in range(1, len(CARD_BY_NAME) // len(keymap.NUMBER.keys) + 2)
    for digit in keymap.NUMBER.keys
)

_Copy = tuple[str, int]  # a card, and which of its copies


@dataclass(frozen=True)
class KeyMap:
    """Which card has which key. A card that has left keeps its key until another needs it."""

    keys: Sequence[str]
    owners: Mapping[str, _Copy] = field(default_factory=dict)

    def including(self, cards: Iterable[str]) -> "KeyMap":
        present, owners = _copies(cards), dict(self.owners)
        if newcomers := [copy for copy in present if copy not in owners.values()]:
            vacant = [key for key in self.keys if owners.get(key) not in present]
            vacant.sort(key=lambda key: (len(key), key in owners))
            owners.update(zip(vacant, newcomers, strict=False))
        return KeyMap(self.keys, owners)

    def keyed(self, cards: Iterable[str]) -> dict[str, str]:
        """These cards by their keys, in the order of the keys."""
        present = _copies(cards)
        return {key: self.owners[key][0] for key in self.keys if self.owners.get(key) in present}


class CardKeys(NamedTuple):
    hand: KeyMap = KeyMap(NUMBER_KEYS)
    utilities: KeyMap = KeyMap(keymap.UTILITY.keys)
    draft: KeyMap = KeyMap(NUMBER_KEYS)

    def after(self, player: PlayerView, decision: Decision | None) -> "CardKeys":
        """The keys at the turn's next moment."""
        draft = KeyMap(NUMBER_KEYS)
        if decision is not None and decision.kind == "draft":
            draft = self.draft.including(designs(decision.cards))
        hand = self.hand.including(designs(player.hand))
        return CardKeys(hand, self.utilities.including(player.utilities), draft)


def designs(cards: Iterable[str | None]) -> list[str]:
    """Each visible card once, since its copies share a key."""
    return [card for card in dict.fromkeys(cards) if card is not None]


def _copies(cards: Iterable[str]) -> list[_Copy]:
    return [(card, copy) for card, count in Counter(cards).items() for copy in range(count)]
