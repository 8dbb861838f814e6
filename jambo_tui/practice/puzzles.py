"""The puzzles that ship with the game, and their file."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgpack

from jambo_tui.engine import Game
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.core.card import CARD_BY_ID
from jambo_tui.engine.core.wares import WARE_BY_NAME, WARES


class PuzzleTheme(NamedTuple):
    title: str
    idea: str  # the first step of a hint


SEVERAL_WAYS = "several-ways"  # for a puzzle whose solutions share no theme
# The most telling first.
THEMES = {
    "discard-pile": PuzzleTheme("Discard pile", "What you need has been discarded."),
    "any-card": PuzzleTheme("Any card will do", "You need a card, whichever it is."),
    "animal": PuzzleTheme("Animal", "No Guard can spoil an animal's work."),
    "space": PuzzleTheme("Space", "One more space is worth its price."),
    "swap": PuzzleTheme("Swap", "Change wares of the wrong kind."),
    "prices": PuzzleTheme("Better prices", "Improve your prices before you trade."),
    "missing-ware": PuzzleTheme("Missing ware", "A card can fetch what a sale lacks."),
    "other-gold": PuzzleTheme("Other gold", "A sale is not the only way to earn."),
    "buy-to-sell": PuzzleTheme("Buy to sell", "Spend gold first, to earn more."),
    "tempting-sale": PuzzleTheme("Tempting sale", "A sale that you can make at once loses."),
    "two-sales": PuzzleTheme("Two sales", "One sale is not enough."),
    "bonus": PuzzleTheme("The bonus", "Two unused actions are worth 1 gold."),
    SEVERAL_WAYS: PuzzleTheme("Several ways", "Quite different plans win."),
}


Position = dict[str, Any]

SHIPPED = Path(__file__).with_name("shipped.puzzles")
SOLVER = 0  # the seat that is to win


class Puzzle(NamedTuple):
    """The start of a last turn that the solver can win for certain."""

    id: str
    difficulty: int  # on the scale of the ratings
    themes: Sequence[str]  # those that every solution needs, the most telling first
    solution: Sequence[str]  # one winning line, with the other seat's answers
    packed_position: bytes
    spare_gold: int = 0  # by which that line wins; a tie is the solver's

    @property
    def position(self) -> Position:
        players, deck, discard = msgpack.unpackb(self.packed_position)
        return {
            "active": SOLVER,
            "last_turn": True,
            "players": [_unpack_player(*player) for player in players],
            "deck": _unpack_cards(deck),
            "discard": _unpack_cards(discard),
        }

    def game(self) -> Game:
        return Game.from_position(self.position, seed=0)

    def as_data(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "position": self.game().position(),
            "difficulty": self.difficulty,
            "themes": self.themes,
            "solution": self.solution,
        }


@functools.cache
def shipped() -> Mapping[str, Puzzle]:
    """By id, the easiest first."""
    return read(SHIPPED)


def varied(puzzles: Sequence[Puzzle], number: int) -> Sequence[Puzzle]:
    """Those to pick a player's next from. Most end in a tie, so every other one should not."""
    return [each for each in puzzles if each.spare_gold and number % 2] or puzzles


def read(path: Path) -> dict[str, Puzzle]:
    records = msgpack.unpackb(path.read_bytes(), use_list=False)
    return {record[0]: Puzzle(*record) for record in records}


def pack(puzzles: Iterable[Puzzle]) -> bytes:
    packed: bytes = msgpack.packb(sorted(puzzles, key=lambda each: (each.difficulty, each.id)))
    return packed


def pack_position(position: Position) -> bytes:
    """A byte for each card and ware, by the engine's fixed ids."""
    players = [_pack_player(player) for player in position["players"]]
    piles = [_pack_cards(position[pile]) for pile in ("deck", "discard")]
    packed: bytes = msgpack.packb([players, *piles])
    return packed


def _pack_player(player: Mapping[str, Any]) -> list[object]:
    wares = bytes(WARE_BY_NAME[name].index for name in player["wares"])
    cards = [_pack_cards(player[pile]) for pile in ("hand", "utilities")]
    return [player["gold"], player["stands"], wares, *cards]


def _unpack_player(
    gold: int, stands: int, wares: bytes, hand: bytes, utilities: bytes
) -> dict[str, Any]:
    return {
        "gold": gold,
        "stands": stands,
        "wares": [WARES[index].name for index in wares],
        "hand": _unpack_cards(hand),
        "utilities": _unpack_cards(utilities),
    }


def _pack_cards(names: Iterable[str]) -> bytes:
    return bytes(CARD_BY_NAME[name].id for name in names)


def _unpack_cards(ids: bytes) -> list[str]:
    return [CARD_BY_ID[id].name for id in ids]
