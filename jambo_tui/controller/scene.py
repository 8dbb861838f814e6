"""What the table shows at one moment, and the keys of its cards."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from jambo_tui.controller import keymap
from jambo_tui.engine import Game, View
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.events import HAND, CardMoved, Event, GoldChanged, MoveMade, WaresMoved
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
    """The keys that select cards. A card keeps its key for a turn, until another needs it."""

    keys: Sequence[str]  # the shortest first
    owners: Mapping[str, _Copy] = field(default_factory=dict)

    def including(self, cards: Iterable[str]) -> "KeyMap":
        present, keyed = _copies(cards), set(self.owners.values())
        if not (newcomers := [copy for copy in present if copy not in keyed]):
            return self
        owners = dict(self.owners)
        enough = self.keys[: len(owners) + len(newcomers)]
        vacant = [key for key in enough if owners.get(key) not in present]
        vacant.sort(key=lambda key: (len(key), key in owners))
        owners.update(zip(vacant, newcomers, strict=False))
        return KeyMap(self.keys, owners)

    def keyed(self, cards: Iterable[str]) -> dict[str, str]:
        """These cards by their keys, in the order of the keys."""
        present, owners = _copies(cards), self.owners
        return {
            key: owners[key][0] for key in self.keys if key in owners and owners[key] in present
        }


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
    held = list(cards)
    return [(card, copy) for card in dict.fromkeys(held) for copy in range(held.count(card))]


@dataclass(frozen=True, eq=False)
class Scene:
    view: View
    names: Sequence[str]  # by seat
    near: int  # the seat at the bottom, whose hand is laid out
    you: int | None = None  # the seat that is called You
    events: Sequence[Event] = ()  # what has just happened, already filtered; it is marked
    fresh: frozenset[str] = frozenset()  # cards that have just joined the near hand
    earlier_keys: CardKeys = field(default_factory=CardKeys)  # a moment ago, in the same turn
    recent: Sequence[Event] = ()  # since the near seat last ended a turn, already filtered

    @cached_property
    def players(self) -> tuple[PlayerView, PlayerView]:
        return self.view.players

    @cached_property
    def decision(self) -> Decision | None:
        return self.view.decision

    @cached_property
    def sample(self) -> Game:
        """A game consistent with the view, with made-up hidden cards. Try moves on a copy."""
        return self.view.sample(0)

    @cached_property
    def keys(self) -> CardKeys:
        return self.earlier_keys.after(self.players[self.near], self.decision)

    @property
    def far(self) -> int:
        return 1 - self.near

    @property
    def is_between_actions(self) -> bool:
        return self.decision is not None and self.decision.kind == "action"

    @property
    def deck(self) -> Sequence[str | None]:
        """Without a drawn card, which the engine leaves on it until it is kept or discarded."""
        drawn = self.decision.cards if self.decision and self.decision.kind == "draw" else ()
        return self.view.deck[len(drawn) :]

    @property
    def just_arrived(self) -> set[str | None]:
        """Those of the fresh cards that came with the latest move."""
        return {event.card for event in self.events if isinstance(event, CardMoved)} & self.fresh

    def name(self, seat: int) -> str:
        return "You" if seat == self.you else self.names[seat]

    def is_dummy(self, seat: int) -> bool:
        return seat not in self.view.ruleset.player_seats

    def gold_change(self, seat: int) -> int:
        changes = [event for event in self.events if isinstance(event, GoldChanged)]
        return sum(change.amount for change in changes if change.seat == seat)

    def wares_gained(self, seat: int) -> list[str]:
        moves = [event for event in self.events if isinstance(event, WaresMoved)]
        return [ware for move in moves if move.target.seat == seat for ware in move.wares]


class SceneBuilder:
    """Takes the events of each move, as filtered for the viewer, and keeps what a scene marks."""

    def __init__(self, names: Sequence[str], near: int, you: int | None = None) -> None:
        self.events: list[Event] = []  # of the latest move that could be seen
        self._names, self._near, self._you = names, near, you
        self._fresh: set[str] = set()

    def add(self, events: Sequence[Event]) -> MoveMade | None:
        """Returns the move that they begin with, if any."""
        move = events[0] if events and isinstance(events[0], MoveMade) else None
        if move is not None and not move.silent:
            self.events = []
            if move.seat == self._near and move.verb == "end":
                self._fresh.clear()
        self.events += events
        for event in events:
            if isinstance(event, CardMoved) and event.card is not None:
                if event.target == HAND[self._near]:
                    self._fresh.add(event.card)
                elif event.source == HAND[self._near]:
                    self._fresh.discard(event.card)
        return move

    def build(self, view: View) -> Scene:
        events, fresh = tuple(self.events), frozenset(self._fresh)
        return Scene(view, self._names, self._near, self._you, events, fresh)
