"""How good a picture is for a seat, by a network that was trained in self-play.

A *worth* is the chance to win, tilted a little by the lead in wealth. The chance alone is flat in a
game that is all but decided, where every move would then look alike.
"""

import math
from typing import Final

from ai.evaluation.features import Features
from ai.evaluation.inputs import ALL_INPUTS, BASIC_INPUTS
from ai.evaluation.network import Network
from ai.observation import candidates, picture_of, prospect
from jambo_tui.engine.core.moves import Move
from jambo_tui.engine.core.state import NOBODY, PlayerState, State
from jambo_tui.engine.rules.turn import BONUS_ACTIONS

_TILT: Final = 0.0003  # for each gold, which in an even game is worth about 0.02
_WARE: Final = 2.3
_CARD: Final = 1.1
_UTILITY: Final = 2.0
_USEFUL_CARDS: Final = 7
_LONG_ODDS: Final = 0.005
_CERTAIN: Final = 20.0  # the logit of a finished game


def sigmoid(logit: float) -> float:
    return 1.0 / (1.0 + math.exp(-max(logit, -_CERTAIN)))


def bounded(chance: float) -> float:
    """Nearer to 0 or 1, the network has seen too few upsets to tell one move from another."""
    return max(_LONG_ODDS, min(chance, 1.0 - _LONG_ODDS))


def steepness(worth: float) -> float:
    """How much a gold piece matters at this worth, as a share of what it does in an even game."""
    return max(0.03, 4 * worth * (1 - worth))


def tilt(picture: State, seat: int) -> float:
    me, foe = picture.players[seat], picture.players[1 - seat]
    lead = float(me.gold - foe.gold)
    if picture.active == seat and picture.winner == NOBODY:
        # The bonus is counted until it is lost, and so is a card while it is drawn or played.
        lead += 1.0 if picture.actions >= BONUS_ACTIONS else 0.0
        lead += 0.0 if picture.step is None or picture.last_turn else _CARD
    if not picture.last_turn or (picture.active != seat and picture.winner == NOBODY):
        lead += _goods(me) - _goods(foe)
    return _TILT * lead


def _goods(player: PlayerState) -> float:
    cards = _CARD * float(min(len(player.hand), _USEFUL_CARDS))
    return cards + _WARE * float(player.ware_count) + _UTILITY * float(len(player.utilities))


class Evaluator:
    def __init__(self, network: Network) -> None:
        if network.inputs not in (BASIC_INPUTS, ALL_INPUTS):
            raise ValueError("the weights were trained for other inputs")
        self._network: Final = network
        self.features: Final = Features(rich=network.inputs == ALL_INPUTS)

    def logit(self, picture: State, seat: int) -> float:
        if picture.winner != NOBODY:
            return _CERTAIN if picture.winner == seat else -_CERTAIN
        features = self.features
        features.describe(picture, seat)
        return self._network.logit(features.active, features.count)

    def worth(self, picture: State, seat: int) -> float:
        chance = sigmoid(self.logit(picture, seat))
        return (bounded(chance) if picture.winner == NOBODY else chance) + tilt(picture, seat)

    def best_logit(self, picture: State) -> float:
        """How things stand for the seat to move, after the move that looks best."""
        best = -math.inf
        for move in candidates(picture):
            best = max(best, self.logit(prospect(picture, move), picture.to_move))
        return best

    def best_move(self, world: State) -> Move:
        """What the seat to move would do, looking one move ahead from what it knows."""
        moves = candidates(world)
        best, best_worth = moves[0], -math.inf
        if len(moves) > 1:
            picture = picture_of(world, world.to_move)
            for move in moves:
                worth = self.worth(prospect(picture, move), world.to_move)
                if worth > best_worth:
                    best, best_worth = move, worth
        return best
