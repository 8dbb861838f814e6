"""The searching opponent, and its levels."""

import time
from typing import ClassVar

from ai.evaluator import Evaluator
from ai.foresight import candidates, picture_in
from ai.search import Search
from jambo_tui.engine import Move, View
from jambo_tui.engine.game import knowledge_of
from jambo_tui.engine.rng import Rng

_ITERATIONS = {"easy": 8, "normal": 40, "hard": 200, "master": 1000}


class Mcts:
    levels: ClassVar = {
        "easy": "A beginner: trades sensibly, but overlooks many of its cards.",
        "normal": "A regular player: knows every card, and misjudges now and then.",
        "hard": "A strong player: sound judgement, with little planning.",
        "master": "Full strength: plans its whole turn and remembers every card it has seen.",
    }

    def __init__(self, seed: int = 0, option: str = "normal") -> None:
        if option not in _ITERATIONS and not (option.isdecimal() and int(option) > 0):
            raise ValueError(f"choose from {', '.join(_ITERATIONS)}, or give iterations")
        self._seed = seed
        self._iterations = _ITERATIONS.get(option) or int(option)

    def choose(self, view: View, deadline: float | None = None) -> Move:
        moves = candidates(picture_in(view))
        if len(moves) == 1:
            return moves[0]
        search = Search(knowledge_of(view), moves, Evaluator(), Rng(self._seed))
        for _ in range(self._iterations):
            if deadline is not None and time.monotonic() > deadline - 0.05:
                break
            search.run(1)
        return search.ranking()[0].move
