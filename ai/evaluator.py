"""How good a picture is for a seat, by a network that was trained in self-play.

A *worth* is the chance to win, tilted a little by the network's logit. The chance alone is flat in
a game that is all but decided, where every move would then look alike.
"""

import math
from typing import Final

from ai.features import Features
from ai.foresight import candidates, picture_of, prospect
from ai.inputs import ALL_INPUTS, BASIC_INPUTS
from ai.network import Network
from jambo_tui.engine.moves import Move
from jambo_tui.engine.state import NOBODY, State

_TILT: Final = 0.004
_SURE: Final = 14.0  # no estimate goes beyond this logit, and a finished game does
_PER_GOLD: Final = 0.05  # a finished game's logit grows with the margin


def sigmoid(logit: float) -> float:
    return 1.0 / (1.0 + math.exp(-logit))


def worth_of(logit: float) -> float:
    return sigmoid(logit) + _TILT * logit


def logit_of(worth: float) -> float:
    """The inverse of `worth_of`."""
    low, high = -64.0, 64.0
    for _ in range(24):
        middle = (low + high) / 2
        if worth_of(middle) < worth:
            low = middle
        else:
            high = middle
    return (low + high) / 2


def steepness(worth: float) -> float:
    """How much a gold piece matters at this worth, as a share of what it does in an even game."""
    return max(0.04, 4 * worth * (1 - worth))


class Evaluator:
    def __init__(self, network: Network) -> None:
        if network.inputs not in (BASIC_INPUTS, ALL_INPUTS):
            raise ValueError("the weights were trained for other inputs")
        self._network: Final = network
        self.features: Final = Features(rich=network.inputs == ALL_INPUTS)

    def logit(self, picture: State, seat: int) -> float:
        if picture.winner != NOBODY:
            lead = picture.players[seat].gold - picture.players[1 - seat].gold
            return (_SURE if picture.winner == seat else -_SURE) + _PER_GOLD * float(lead)
        features = self.features
        features.describe(picture, seat)
        logit = self._network.logit(features.active, features.count)
        return logit if abs(logit) < 8 else _softly_capped(logit)

    def worth(self, picture: State, seat: int) -> float:
        return worth_of(self.logit(picture, seat))

    def best_logit(self, picture: State) -> float:
        """How things stand for the seat to move, after the move that looks best."""
        best = -math.inf
        for move in candidates(picture):
            best = max(best, self.logit(prospect(picture, move), picture.to_move))
        return best

    def best_move(self, world: State) -> Move:
        """What the seat to move would do, looking one move ahead from what it knows."""
        moves = candidates(world)
        best, best_logit = moves[0], -math.inf
        if len(moves) > 1:
            picture = picture_of(world, world.to_move)
            for move in moves:
                logit = self.logit(prospect(picture, move), world.to_move)
                if logit > best_logit:
                    best, best_logit = move, logit
        return best


def _softly_capped(logit: float) -> float:
    excess = abs(logit) - 8
    return math.copysign(8 + (_SURE - 8) * excess / (excess + _SURE - 8), logit)
