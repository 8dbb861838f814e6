"""Moves and their text. There is one object for each move, so they compare by identity."""

from __future__ import annotations

import re
from typing import Final

from jambo_tui.engine.errors import IllegalMove

_BY_TEXT: Final[dict[str, Move]] = {}
_BIDS: Final[dict[int, Move]] = {}
_BID_TEXT: Final = re.compile(r"bid (0|[1-9][0-9]{0,3})")


class Move:
    """One answer to one decision. `str(move)` is its text: the `verb`, then the `subject`."""

    def __init__(
        self, verb: str, subject: str = "", card: object = None, ware: object = None
    ) -> None:
        self.verb: Final = verb
        self.subject: Final = subject
        self._text: Final = f"{verb} {subject}" if subject else verb
        # Cards and wares make their own moves, and `card_of` and `ware_of` give them back typed.
        self._card: Final = card
        self._ware: Final = ware
        self._amount: Final = int(subject) if verb == "bid" else 0

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Move {self._text}>"

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return parse_move, (self._text,)


def define(verb: str, subject: str = "", card: object = None, ware: object = None) -> Move:
    """Make a move that `parse_move` will find."""
    move = Move(verb, subject, card, ware)
    _BY_TEXT[str(move)] = move
    return move


def bid(amount: int) -> Move:
    move = _BIDS.get(amount)
    # Two threads that both miss it must still end up with one object.
    return _BIDS.setdefault(amount, Move("bid", str(amount))) if move is None else move


def parse_move(text: str) -> Move:
    move = _BY_TEXT.get(text)
    if move is not None:
        return move
    if _BID_TEXT.fullmatch(text):
        return bid(int(text[4:]))
    raise IllegalMove(f"{text[:60]!r} is not a Jambo move")


def amount_of(move: Move) -> int:
    return move._amount


DRAW: Final = define("draw")
END: Final = define("end")
FLIP: Final = define("flip")
PASS: Final = define("pass")
DONE: Final = define("done")
CHOOSE_CARDS: Final = define("choose", "cards")
CHOOSE_DISCARD: Final = define("choose", "discard")
CHOOSE_DRAW: Final = define("choose", "draw")
CHOOSE_GOLD: Final = define("choose", "gold")
CHOOSE_WARES: Final = define("choose", "wares")
