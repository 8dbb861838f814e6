"""The chance to win near the end of a game, by playing it out."""

import math
from statistics import fmean, stdev
from typing import Final

from ai.evaluation.evaluator import MIN_CHANCE, Evaluator, sigmoid
from ai.observation import mix
from ai.search.determinization import Determinizer
from ai.search.planner import THOROUGH, Planner
from ai.search.playout import Playout
from jambo_tui.engine.core.rng import Rng
from jambo_tui.engine.core.state import State
from jambo_tui.engine.information_set import InformationSet, observed

_ONE_SALE: Final = 12  # gold
# So few, as a review asks for hundreds of chances.
WORLDS: Final = 40
_LEAST_WORLDS: Final = 16
_STANDARD_ERROR: Final = 0.05


def is_ending(state: State) -> bool:
    """Whether this is the last turn, or one sale would make it the last but one."""
    return state.last_turn or state.player.gold + _ONE_SALE >= state.ruleset.goal


def played_out_chance(information_set: InformationSet, evaluator: Evaluator, seed: int) -> float:
    """The mean over dealt worlds, each played to the end of this turn and of any last turn."""
    determinizer, seat = Determinizer(information_set), information_set.seat
    own_wins = OwnWins(seat, evaluator)
    results: list[float] = []
    while len(results) < WORLDS and not _is_precise(results):
        world = determinizer.deal(Rng(seed, len(results)))
        playout = Playout(world, seat, evaluator)
        if not world.last_turn:
            playout.finish_turn()
        observation = observed(world, seat)
        if world.last_turn:
            results.append(float(own_wins.has_one(observation) or playout.winner() == seat))
        else:
            results.append(sigmoid(evaluator.logit(observation, seat)))
        if evaluator.is_spent:
            break
    return max(MIN_CHANCE, min(fmean(results), 1.0 - MIN_CHANCE))  # a sample proves nothing


def _is_precise(results: list[float]) -> bool:
    count = len(results)
    return count >= _LEAST_WORLDS and stdev(results) < _STANDARD_ERROR * math.sqrt(count)


class OwnWins:
    """Looks harder than a playout for a win with the cards that the seat holds.

    That is affordable because the worlds differ little in what matters to it.
    """

    def __init__(self, seat: int, evaluator: Evaluator) -> None:
        self._seat: Final = seat
        self._planner: Final = Planner(evaluator)
        self._known: Final[dict[int, bool]] = {}

    def has_one(self, observation: State) -> bool:
        if not observation.to_move == observation.active == self._seat:
            return False
        me = observation.player
        key = mix(mix(observation.opponent.gold, me.gold), me.wares)
        for card in [*me.hand, *me.utilities]:
            key = mix(key, card.id)
        if int(key) not in self._known:
            ending = self._planner.search(observation, THOROUGH).observation
            self._known[int(key)] = ending.winner == self._seat
        return self._known[int(key)]
