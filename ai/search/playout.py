"""Playing a dealt world on, with each seat planning its turns from what it knows."""

from collections.abc import Callable
from typing import Final

from ai.evaluation.evaluator import Evaluator, tie_break
from ai.observation import candidate_moves
from ai.search.planner import HOPELESS, Planner
from jambo_tui.engine.core.moves import Move
from jambo_tui.engine.core.state import NOBODY, State
from jambo_tui.engine.information_set import observed
from jambo_tui.engine.rules import transitions

_CARDS_FOR_A_TURN: Final = 8

_ONE_SALE: Final = 12  # gold
# So few, as a review asks for hundreds of chances.
WORLDS: Final = 40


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
