"""How good a picture is for a seat."""

import math
from typing import Final

from ai.foresight import candidates, picture_of, prospect
from ai.trader import Trader
from jambo_tui.engine.moves import Move
from jambo_tui.engine.state import State


def steepness(worth: float) -> float:
    return max(0.1, 4 * worth * (1 - worth))


class Evaluator:
    def __init__(self) -> None:
        self._trader: Final = Trader()

    def worth(self, picture: State, seat: int) -> float:
        return 0.5 + 0.5 * math.tanh((self._trader.score(picture, seat) - 15) / 30)

    def best_move(self, world: State) -> Move:
        picture = picture_of(world, world.to_move)
        moves = candidates(picture)
        worths = [self.worth(prospect(picture, move), world.to_move) for move in moves]
        return moves[worths.index(max(worths))]
