"""Games of the evaluator against itself, and the examples that they yield.

An example is an observation just after a seat's move, with its λ-return: a blend of what that seat
thought of its best move at each later decision, and of who won. What either seat gives away by
exploring is taken out again. Otherwise the network would learn to wait for the other's mistakes.
"""

import math
from typing import Final

from librt.vecs import extend, vec
from mypy_extensions import i64

from ai.evaluation.evaluator import RUTHLESS, SOLO, Evaluator, sigmoid
from ai.observation import candidate_moves, settled_afterstate
from ai.search.ismcts import Search
from ai.search.planner import Planner
from jambo_tui.engine.core.moves import Move
from jambo_tui.engine.core.rng import Rng
from jambo_tui.engine.core.state import DUMMY, NOBODY, State
from jambo_tui.engine.information_set import InformationSet, masked, observed
from jambo_tui.engine.rules import transitions
from jambo_tui.engine.rules.transitions import new_state

_TURN_LIMIT: Final = 100
_FIRST_DEAL: Final = 1 << 100  # far from any seed that a benchmark uses
_RANDOM_MOVES: Final = 8  # moves in a thousand that are made at random
_JITTER: Final = 0.04  # the most that is added to a logit, so that near-best moves are tried too
_OFF_POLICY_SAMPLES: Final = 60  # decisions in a hundred at which another move may be tried too
_WAITING_SAMPLE_EVERY: Final = 6  # one in so many of the opponent's decisions is an example as well


class TraceStep:
    def __init__(self, example: int, best: float, chosen: float) -> None:
        self.example: Final = example
        self.best: Final = best
        self.chosen: Final = chosen
        self.opponent_regret = 0.0  # what the other seat gave away before the next step


class SelfPlay:
    def __init__(
        self, evaluator: Evaluator, seed: int, trace: float, iterations: int, plans: bool = False
    ) -> None:
        self._evaluator: Final = evaluator
        self._rng: Final = Rng(seed)
        self._trace: Final = trace  # the λ
        self._iterations: Final = iterations
        self._planner: Final = Planner(evaluator) if plans else None
        self.inputs = vec[i64]()
        self.ends: Final = [0]  # where in `inputs` each example ends
        self.targets: Final[list[float]] = []
        self.turns = 0
        self.won_examples = 0  # those whose seat went on to win
        self._examples_of = [0, 0]  # in this game
        self.first_seat_wins = 0

    def play(self, variant: str) -> None:
        state = self._deal(variant)
        trajectory: list[list[TraceStep]] = [[], []]
        while state.to_move != NOBODY and state.turn < _TURN_LIMIT:
            waiting = 1 - state.to_move
            if not state.players[waiting].is_dummy and self._rng.below(_WAITING_SAMPLE_EVERY) == 0:
                self._sample_waiting(state, waiting, trajectory[waiting])
            if state.decider.is_dummy:
                transitions.apply(state, transitions.legal_moves(state)[0])
            else:
                self._decide(state, trajectory[state.to_move], trajectory[waiting])
        winner = state.winner
        if winner == NOBODY:
            winner = 0 if state.players[0].gold > state.players[1].gold else 1
        for seat in (0, 1):
            self._assign_returns(trajectory[seat], 1.0 if seat == winner else 0.0)
        self.won_examples += self._examples_of[winner]
        self._examples_of = [0, 0]
        self.turns += state.turn
        self.first_seat_wins += 1 - winner

    def _deal(self, variant: str) -> State:
        """Deal a game, at times with uneven gold: one that is always won teaches little."""
        rng = self._rng
        seed = _FIRST_DEAL + (int(rng.below(1 << 30)) << 30) + int(rng.below(1 << 30))
        if variant == SOLO:
            ruthless = rng.below(5) == 0
            state = new_state(seed, RUTHLESS if ruthless else SOLO)
            if not ruthless and rng.below(3) > 0:
                state.players[DUMMY].gold += int(rng.below(22))
            return state
        state = new_state(seed, variant)
        if state.solo:
            state.players[DUMMY].gold += int(rng.below(16)) if rng.below(2) == 0 else 0
        elif rng.below(4) == 0:
            state.players[rng.below(2)].gold += int(rng.below(25)) - 8
        return state

    def _sample_waiting(self, state: State, seat: int, trajectory: list[TraceStep]) -> None:
        if state.step is None or not state.step.is_reaction:
            observation = observed(state, seat)
            chance = sigmoid(self._evaluator.logit(observation, seat))
            trajectory.append(TraceStep(self._record(observation, seat), chance, chance))

    def _decide(self, state: State, own: list[TraceStep], others: list[TraceStep]) -> None:
        seat, moves = state.to_move, candidate_moves(state)
        observation = observed(state, seat)
        if self._planner is not None and seat == state.active:
            move, best, chosen = self._planned_move(state, moves, self._planner)
        else:
            logits = self._logits(state, observation, moves)
            choice = self._pick(logits)
            move, best, chosen = moves[choice], sigmoid(max(logits)), sigmoid(logits[choice])
        result = settled_afterstate(observation, move)
        if result.winner == NOBODY:
            own.append(TraceStep(self._record(result, seat), best, chosen))
        if others:
            others[-1].opponent_regret += best - chosen
        other = moves[self._rng.below(len(moves))]
        if other is not move and self._rng.below(100) < _OFF_POLICY_SAMPLES:
            self._sample_off_policy(state, other, settled_afterstate(observation, other))
        transitions.apply(state, move)

    def _planned_move(
        self, state: State, moves: list[Move], planner: Planner
    ) -> tuple[Move, float, float]:
        """The move to make, the chance after the best one, and the chance after this one."""
        move = planner.next_move(state, moves)
        best = sigmoid(planner.logit)
        if self._rng.below(1000) >= _RANDOM_MOVES:
            return move, best, best
        planner.forget()
        move = moves[self._rng.below(len(moves))]
        result = settled_afterstate(observed(state, state.active), move)
        return move, best, sigmoid(self._evaluator.logit(result, state.active))

    def _logits(self, state: State, observation: State, moves: list[Move]) -> list[float]:
        seat, evaluator = state.to_move, self._evaluator
        if self._iterations == 0 or len(moves) == 1:
            return [evaluator.logit(settled_afterstate(observation, move), seat) for move in moves]
        search = Search(InformationSet(masked(state, seat), seat), moves, evaluator, self._rng)
        search.run(self._iterations)
        return [_logit_of(search.chance_of(edge.value, edge.margin)) for edge in search.root.edges]

    def _sample_off_policy(self, state: State, move: Move, result: State) -> None:
        """Learn about a move that was not made, from the best move that would have followed it."""
        seat, world = state.to_move, state.copy()
        transitions.apply(world, move)
        while world.step is not None and world.to_move != seat:
            transitions.apply(world, self._evaluator.best_move(world))
        if world.to_move == seat:
            best = self._evaluator.best_logit(observed(world, seat))
            self.targets[self._record(result, seat)] = sigmoid(best)

    def _pick(self, scores: list[float]) -> int:
        rng = self._rng
        if rng.below(1000) < _RANDOM_MOVES:
            return int(rng.below(len(scores)))
        jittered = [score + _JITTER * float(rng.below(1000)) / 1000 for score in scores]
        return jittered.index(max(jittered))

    def _record(self, observation: State, seat: int) -> int:
        features = self._evaluator.features
        features.encode(observation, seat)
        inputs = extend(self.inputs, features.active[: features.count])
        self.inputs = inputs
        self.ends.append(len(inputs))
        self.targets.append(0.0)
        self._examples_of[seat] += 1
        return len(self.targets) - 1

    def _assign_returns(self, trajectory: list[TraceStep], result: float) -> None:
        target = result
        for step in reversed(trajectory):
            target -= step.opponent_regret
            self.targets[step.example] = max(0.0, min(target, 1.0))
            target = step.best + self._trace * (target - step.chosen)


def _logit_of(chance: float) -> float:
    return math.log((chance + 1e-6) / (1 - chance + 1e-6))
