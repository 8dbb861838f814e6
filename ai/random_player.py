"""The weakest opponent there is."""

from random import Random

from jambo_tui.engine import Move, View


class RandomPlayer:
    description = "Makes any legal move. Good for trying out the cards."

    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed)

    def choose(self, view: View) -> Move:
        return self._random.choice(view.legal_moves())
