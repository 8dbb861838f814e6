"""How good an observation is for a seat, by a network that was trained in self-play.

A *value* is the chance to win, plus a small tie-break for the lead in wealth. The chance alone is
flat in a game that is all but decided, where every move would then look alike.
"""

import math
from typing import Final

from ai.evaluation.features import Features
from ai.evaluation.inputs import ALL_INPUTS
from ai.evaluation.network import Network
from ai.observation import candidate_moves, settled_afterstate
from jambo_tui.engine.core.moves import Move
from jambo_tui.engine.core.ruleset import Ruleset
from jambo_tui.engine.core.state import NOBODY, PlayerState, State
from jambo_tui.engine.information_set import observed
from jambo_tui.engine.rules.turn import bonus_for_ending

STANDARD: Final = "standard"
SOLO: Final = "solo"
RUTHLESS: Final = "solo-ruthless"
FULL: Final = "solo-full"
# A weights file, then a slope and an offset for its logit, fitted to games of `mcts`. The standard
# network overrates a seat that is behind, and the solo ones do not know how much the search adds.
MODELS: Final = {
    STANDARD: ("master.weights", 1.01, -0.14),
    SOLO: ("solo.weights", 1.03, 0.34),
    RUTHLESS: ("solo.weights", 1.07, 0.25),
    FULL: ("solo-full.weights", 1.02, 0.28),
}

# The rivals and the levels that do not search keep this network, so that their ratings and the
# daily deal's moves hold however far the master is trained.
_LADDER_WEIGHTS: Final = "standard.weights"

TIE_BREAK: Final = 0.0003  # for each gold, which in an even game is worth about 0.02
_WARE: Final = 2.3
_CARD: Final = 1.1
_UTILITY: Final = 2.0
_USEFUL_CARDS: Final = 7
_FINISH: Final = 20.0  # makes up for the goods that stop counting at the goal
MIN_CHANCE: Final = 0.005  # nearer to 0 or 1, too few upsets were seen to tell moves apart
_MAX_LOGIT: Final = 20.0  # the logit of a finished game


def model_for(ruleset: Ruleset) -> tuple[str, float, float]:
    """A variant that is not listed has the network for its number of players, uncalibrated."""
    return MODELS.get(ruleset.name) or (MODELS[SOLO if ruleset.is_solo else STANDARD][0], 1.0, 0.0)


def ladder_weights_for(ruleset: Ruleset) -> str:
    return model_for(ruleset)[0] if ruleset.is_solo else _LADDER_WEIGHTS


def sigmoid(logit: float) -> float:
    return 1.0 / (1.0 + math.exp(-max(logit, -_MAX_LOGIT)))


def sensitivity(value: float) -> float:
    """How much a gold piece matters at this value, as a share of what it does in an even game."""
    return max(0.03, 4 * value * (1 - value))


def margin(observation: State, seat: int) -> float:
    """The lead in gold, with goods at their usual worth while there is a turn left to use them."""
    me, opponent = observation.players[seat], observation.players[1 - seat]
    lead = float(me.gold - opponent.gold)
    if observation.winner != NOBODY:
        return lead
    is_active = observation.active == seat
    if is_active:
        lead += bonus_for_ending(observation)  # the bonus is counted until it is lost
    if not (observation.last_turn or has_finished(observation, seat)):
        # A card still counts while it is drawn or played.
        lead += material(me) + (_CARD if is_active and observation.step is not None else 0.0)
    return lead if observation.last_turn and is_active else lead - material(opponent)


def has_finished(state: State, seat: int) -> bool:
    """Whether the seat is the one that reached the goal, or is at the goal in its own turn."""
    if state.last_turn:
        return state.active != seat
    return state.active == seat and state.players[seat].gold >= state.ruleset.goal


def tie_break(observation: State, seat: int) -> float:
    finish = _FINISH if has_finished(observation, seat) else 0.0
    return TIE_BREAK * (margin(observation, seat) + finish)


def material(player: PlayerState) -> float:
    cards = _CARD * float(min(len(player.hand), _USEFUL_CARDS))
    return cards + _WARE * float(player.ware_count) + _UTILITY * float(len(player.utilities))


class Evaluator:
    """It counts its work, so that a search can stop at `most_evaluations`."""

    def __init__(self, network: Network) -> None:
        self.evaluations = 0
        self.most_evaluations = math.inf
        self._network: Final = network
        self.features: Final = Features(extended=network.inputs == ALL_INPUTS)

    @property
    def is_spent(self) -> bool:
        return self.evaluations >= self.most_evaluations

    def logit(self, observation: State, seat: int) -> float:
        self.evaluations += 1
        if observation.winner != NOBODY:
            return _MAX_LOGIT if observation.winner == seat else -_MAX_LOGIT
        features = self.features
        features.encode(observation, seat)
        return self._network.logit(features.active, features.count)

    def value(self, observation: State, seat: int) -> float:
        chance = sigmoid(self.logit(observation, seat))
        if observation.winner == NOBODY:
            chance = min(chance, 1.0 - MIN_CHANCE)
            # In a lost last turn, a floor would make any move look better than `end`.
            if not (observation.last_turn and observation.active == seat):
                chance = max(chance, MIN_CHANCE)
        return chance + tie_break(observation, seat)

    def best_logit(self, observation: State) -> float:
        """How things stand for the seat to move, after the move that looks best."""
        best = -math.inf
        for move in candidate_moves(observation):
            best = max(best, self.logit(settled_afterstate(observation, move), observation.to_move))
        return best

    def best_move(self, world: State) -> Move:
        """What the seat to move would do, looking one move ahead from what it knows."""
        moves = candidate_moves(world)
        best, best_value = moves[0], -math.inf
        if len(moves) > 1:
            observation = observed(world, world.to_move)
            for move in moves:
                value = self.value(settled_afterstate(observation, move), world.to_move)
                if value > best_value:
                    best, best_value = move, value
        return best
