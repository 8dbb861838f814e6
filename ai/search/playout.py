"""Playing a dealt world on, with each seat planning its turns from what it knows."""

import math
from collections.abc import Callable
from statistics import fmean, stdev
from typing import Final

from ai.evaluation.evaluator import MIN_CHANCE, Evaluator, sigmoid, tie_break
from ai.observation import candidate_moves, mix
from ai.search.determinization import Determinizer
from ai.search.planner import HOPELESS, THOROUGH, Planner
from jambo_tui.engine.core.moves import Move
from jambo_tui.engine.core.rng import Rng
from jambo_tui.engine.core.state import NOBODY, State
from jambo_tui.engine.information_set import InformationSet, observed
from jambo_tui.engine.rules import transitions

_CARDS_FOR_A_TURN: Final = 8

_ONE_SALE: Final = 12  # gold
# So few, as a review asks for hundreds of chances.
WORLDS: Final = 40
_LEAST_WORLDS: Final = 16
_STANDARD_ERROR: Final = 0.05


class Playout:
    def __init__(self, world: State, seat: int, evaluator: Evaluator) -> None:
        self._world: Final = world
        self._planner: Final = Planner(evaluator)
        self._decisions = 0
        self._seat: Final = seat
        self._evaluator: Final = evaluator
        self._deck_size = len(world.deck)  # before this turn's draws

    @property
    def iterations(self) -> int:
        """The work so far, in steps that each cost about as much as an iteration of the tree."""
        return self._decisions + self._planner.expansions

    def follow(self, first: Move, plan: Callable[[State], Move]) -> None:
        """Finish this turn. After `first`, `plan` chooses the seat's moves from what it sees."""
        turn = self._world.turn
        transitions.apply(self._world, first)
        self._finish(turn, plan)

    def value_after_next_turn(self) -> float:
        """Play from the start of a turn to the end of the seat's own, and return its value."""
        world = self._world
        was_own = False
        while not (was_own or world.last_turn):
            was_own = world.active == self._seat
            self._finish(world.turn, None)
        return self.value()

    def value(self) -> float:
        """The seat's value just after a turn. If the last turn is next, that is played first."""
        world, seat = self._world, self._seat
        observation = observed(world, seat)
        if not world.last_turn or world.winner != NOBODY:
            return self._evaluator.value(observation, seat)
        return (1.0 if self.winner() == seat else 0.0) + tie_break(observation, seat)

    def finish_turn(self) -> None:
        self._finish(self._world.turn, None)

    def winner(self) -> int:
        """Play the rest of the last turn, unless it turns out to be hopeless."""
        world = self._world
        while world.winner == NOBODY:
            is_planned = self._is_planned()
            transitions.apply(world, self._next_move(None))
            if is_planned and self._planner.logit < HOPELESS:
                return 1 - world.active
        return world.winner

    def _finish(self, turn: int, plan: Callable[[State], Move] | None) -> None:
        world = self._world
        while world.to_move != NOBODY and world.turn == turn:
            transitions.apply(world, self._next_move(plan))
        self._cut_deck()

    def _next_move(self, plan: Callable[[State], Move] | None) -> Move:
        world = self._world
        moves = candidate_moves(world)
        if plan is None and self._is_planned():
            return self._planner.next_move(world, moves)
        if len(moves) == 1:
            return moves[0]
        self._decisions += 1
        if plan is not None and world.to_move == self._seat:
            return plan(observed(world, self._seat))
        return self._evaluator.best_move(world)

    def _is_planned(self) -> bool:
        world = self._world
        return world.to_move == world.active and not world.player.is_dummy

    def _cut_deck(self) -> None:
        """Give the next turn the same cards however many this one drew, so that luck cancels."""
        world = self._world
        deck = world.deck
        spare = _CARDS_FOR_A_TURN - (self._deck_size - len(deck))
        is_known = any(hypothesis.deck for player in world.players for hypothesis in player.memory)
        if 0 < spare <= _CARDS_FOR_A_TURN and not is_known:
            world.deck = deck[-spare:] + deck[:-spare]
        self._deck_size = len(deck)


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
    """A search, more thorough than a playout, for a win with the cards that the seat holds.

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
