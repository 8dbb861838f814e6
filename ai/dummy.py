"""The Dummy of the solo game. Its rules are the engine's; it never has a choice."""

from typing import ClassVar

from jambo_tui.engine import Move, View


class Dummy:
    levels: ClassVar = {
        "": "The solo game, against an automaton that flips cards and never chooses.",
        "ruthless": "The harder solo game: the Dummy sells any two wares, whatever the card shows.",
    }

    def __init__(self, option: str | None = None) -> None:
        if option not in (None, "ruthless"):
            raise ValueError("the only thing that may follow the colon is 'ruthless'")

    def choose(self, view: View) -> Move:
        if not view.ruleset.is_solo or view.seat != 1:
            raise ValueError("the Dummy plays only seat 1 of a solo game")
        return view.legal_moves()[0]
