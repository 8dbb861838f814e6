"""The Dummy of the solo game. Its rules are the engine's; it never has a choice."""

from typing import ClassVar

from jambo_tui.engine import Move, View


class Dummy:
    # The shares are from benchmarks/dummy_strength.py.
    levels: ClassVar = {
        "": "The easiest solo game, against an automaton that flips cards and never chooses. "
        "Greedy wins 7 games in 10, and the master, Imani, nearly all.",
        "ruthless": "The hardest solo game: the Dummy sells any two wares, whatever the card "
        "shows. Greedy wins 2 games in 10, and the master, Imani, 8.",
        "full": "Our reconstruction of a Dummy that uses all of its cards, in a race to 50. "
        "Greedy wins 4 games in 10, and the master, Imani, 8.",
    }

    def __init__(self, option: str | None = None) -> None:
        options = [level for level in self.levels if level]
        if option is not None and option not in options:
            raise ValueError(f"choose from dummy, dummy:{', dummy:'.join(options)}")

    def choose(self, view: View) -> Move:
        if not view.ruleset.is_solo or view.seat != 1:
            raise ValueError("the Dummy plays only seat 1 of a solo game")
        return view.legal_moves()[0]
