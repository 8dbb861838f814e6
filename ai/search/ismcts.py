"""Information-set Monte Carlo tree search, to the end of the turn.

Each iteration deals a world that fits what the seat knows, and walks through it until it meets a
situation that is new. Situations are told apart only by what the seat would see, so no choice can
depend on a hidden card. The opponent answers as the evaluator would, from its own side. If
the turn ends at the goal, the opponent's last turn is played out in the same way.
"""

from __future__ import annotations

import math
from typing import Final

from ai.evaluation.evaluator import TIE_BREAK, Evaluator, margin, sensitivity, tie_break
from ai.observation import candidate_moves, mix, settled_afterstate, shows_unseen, state_hash
from ai.search.determinization import Determinizer
from ai.search.playout import Playout
from jambo_tui.engine.cards.auctions import Bid
from jambo_tui.engine.cards.reactions import GUARD_REACTION, RAIN_MAKER_REACTION
from jambo_tui.engine.core.card import card_of, names_card
from jambo_tui.engine.core.moves import PASS, Move
from jambo_tui.engine.core.rng import Rng
from jambo_tui.engine.core.state import NOBODY, State
from jambo_tui.engine.information_set import InformationSet, observed
from jambo_tui.engine.rules import transitions

_PRIOR_WEIGHT: Final = 12.0  # how many playouts the evaluator's estimate is worth
_MOST_PLAYOUTS: Final = 250

EXPLORATION: Final = 0.04
EXPLORATION_WITH_PLAYOUTS: Final = 0.12  # their results are noisier than the evaluator's
# How many sampled outcomes the evaluator's estimate of a move is worth.
PRIOR_WEIGHT_BEFORE_CARDS: Final = 16.0
PRIOR_WEIGHT_BEFORE_ANSWER: Final = 2.0


class Node:
    """A situation as the searching seat sees it. With no edges, the search ends here."""

    def __init__(
        self, edges: list[Edge], value: float, margin: float, wants_playouts: bool
    ) -> None:
        self.edges: Final = edges
        self.first_value: Final = value  # before any search
        self.value = value
        self.margin = margin  # the expected lead in gold, after the best move
        self.visits = 0
        self.is_open = wants_playouts or any(edge.is_open for edge in edges)

    def select_ucb(self, exploration: float) -> int:
        """Which open edge has the highest upper confidence bound."""
        scale = exploration * math.sqrt(math.log(self.visits + 2.0))
        best, best_bound = 0, -math.inf
        for at, edge in enumerate(self.edges):
            bound = edge.value + scale / math.sqrt(edge.visits + 1.0)
            if edge.is_open and bound > best_bound:
                best, best_bound = at, bound
        return best

    def add_playout(self, value: float) -> None:
        self.visits += 1
        self.value += (value - self.value) / (_PRIOR_WEIGHT + self.visits)
        self.is_open = self.visits < _MOST_PLAYOUTS

    def update(self) -> None:
        self.visits += 1
        self.value = -math.inf
        self.is_open = False
        for edge in self.edges:
            if edge.value > self.value:
                self.value, self.margin = edge.value, edge.margin
            self.is_open = self.is_open or edge.is_open


class Successor:
    """A node that a move has led to, and how often."""

    def __init__(self, node: Node) -> None:
        self.node: Final = node
        self.count = 0.0


class Edge:
    """A move. It has several outcomes if it turns up cards or the opponent answers it."""

    def __init__(
        self, move: Move, prior: float, margin: float, prior_weight: float, is_open: bool
    ) -> None:
        self.move: Final = move
        self.prior: Final = prior  # the evaluator's one-move estimate
        self.prior_weight: Final = prior_weight  # in samples; 0 if nothing can surprise
        self.value = prior
        self.margin = margin
        self.visits = 0
        self.is_open = is_open  # more search could change its value
        self.successors: Final[list[Successor]] = []

    def update(self, reached: Node) -> None:
        self.visits += 1
        self._successor(reached).count += 1.0
        searched, unsearched, margins = 0.0, 0.0, 0.0
        for successor in self.successors:
            searched += successor.count * successor.node.value
            unsearched += successor.count * successor.node.first_value
            margins += successor.count * successor.node.margin
        self.margin = margins / self.visits
        # The prior covers all successors, so it tells how lucky the few samples so far have been.
        luck = unsearched / self.visits - self.prior
        weight = self.prior_weight
        self.value = searched / self.visits - luck * weight / (weight + self.visits)
        self.is_open = self.prior_weight > 0 or reached.is_open or len(self.successors) > 1

    def _successor(self, node: Node) -> Successor:
        for successor in self.successors:
            if successor.node is node:
                return successor
        self.successors.append(Successor(node))
        return self.successors[-1]


class Search:
    def __init__(
        self, information_set: InformationSet, moves: list[Move], evaluator: Evaluator, rng: Rng
    ) -> None:
        self.information_set: Final = information_set
        self.determinizer: Final = Determinizer(information_set)
        self._seat: Final = information_set.seat
        self._turn: Final = information_set.state.turn
        self.evaluator: Final = evaluator
        self._rng: Final = rng
        self._nodes: Final[dict[int, Node]] = {}
        observation = observed(self.determinizer.deal(rng), self._seat)
        self._tie_break: Final = tie_break(observation, self._seat)
        self._margin: Final = margin(observation, self._seat)
        self.root: Final = self._node(observation, moves)
        self._exploration = EXPLORATION * sensitivity(self.root.value)
        self._round_robin = 0
        self.iterations = 0

    def run(self, iterations: int) -> None:
        goal = self.iterations + iterations
        while self.root.is_open and self.iterations < goal:
            self.try_move(self.root.select_ucb(self._exploration))

    def try_move(self, choice: int) -> None:
        """One iteration that begins with `root.edges[choice]`."""
        self._descend(self.root, choice, self.determinizer.deal(self._rng))
        self.iterations += 1

    def run_round_robin(self) -> None:
        """One iteration for the next first move in turn, however bad it looks, and a usual one.

        Without it, the worse moves are left with poor plans, and look worse than they are.
        """
        edges = self.root.edges
        for _ in edges:
            choice = self._round_robin
            self._round_robin = (choice + 1) % len(edges)
            if edges[choice].is_open:
                self.try_move(choice)
                break
        self.run(1)

    def ranking(self) -> list[Edge]:
        """The first moves, best first."""
        return sorted(self.root.edges, key=_value_of, reverse=True)

    def chance_of(self, value: float, margin: float) -> float:
        """A move's value without its tie-break."""
        chance = value - self._tie_break - TIE_BREAK * (margin - self._margin)
        return max(0.0, min(chance, 1.0))

    def lead(self) -> float:
        """How far the best move is ahead of the next, in the value of an even game."""
        best, second = self.ranking()[:2]
        return (best.value - second.value) / sensitivity(best.value)

    def best_move_at(self, observation: State) -> Move:
        """What to do in a later situation of this turn, even one that the search never met."""
        moves = candidate_moves(observation)
        node = self._nodes.get(self._key(observation, moves))
        if node is None:
            node = self._node(observation, moves)
        return max(node.edges, key=_value_of).move

    def _descend(self, node: Node, choice: int, world: State) -> None:
        edge = node.edges[choice]
        transitions.apply(world, edge.move)
        self._let_opponent_answer(world)
        moves = [] if self._is_horizon(world) else candidate_moves(world)
        key = self._key(world, moves)
        reached = self._nodes.get(key)
        if reached is None:
            reached = self._node(observed(world, self._seat), moves)
            self._nodes[key] = reached
        elif reached.is_open and not moves:
            reached.add_playout(self._play_out(world))
        elif reached.is_open:
            self._descend(reached, reached.select_ucb(self._exploration), world)
        edge.update(reached)
        node.update()

    def _play_out(self, world: State) -> float:
        """The value of one way in which the opponent's last turn may go."""
        self._exploration = EXPLORATION_WITH_PLAYOUTS * sensitivity(self.root.value)
        playout = Playout(world, self._seat, self.evaluator)
        value = playout.value()
        self.iterations += playout.iterations
        return value

    def _awaits_last_turn(self, state: State) -> bool:
        return state.last_turn and state.active != self._seat and state.winner == NOBODY

    def _key(self, state: State, moves: list[Move]) -> int:
        # The state hash leaves out the discards, on which a few moves depend.
        code = state_hash(state, self._seat)
        for move in moves:
            code = mix(code, card_of(move).id if names_card(move) else 0)
        return int(code)

    def _let_opponent_answer(self, world: State) -> None:
        while world.step is not None and world.to_move != self._seat:
            # A Rain Maker changes nothing in this turn, so the evaluator's average will do.
            is_moot = world.step is RAIN_MAKER_REACTION
            transitions.apply(world, PASS if is_moot else self.evaluator.best_move(world))

    def _is_horizon(self, state: State) -> bool:
        return state.turn != self._turn or (state.step is None and state.to_move != self._seat)

    def _node(self, observation: State, moves: list[Move]) -> Node:
        if not moves:
            value = self.evaluator.value(observation, self._seat)
            lead = margin(observation, self._seat)
            return Node([], value, lead, self._awaits_last_turn(observation))
        edges = [self._edge(observation, move) for move in moves]
        best = edges[0]
        for edge in edges:
            if edge.prior > best.prior:
                best = edge
        return Node(edges, best.prior, best.margin, False)

    def _edge(self, observation: State, move: Move) -> Edge:
        result = settled_afterstate(observation, move)
        prior, lead = self.evaluator.value(result, self._seat), margin(result, self._seat)
        if isinstance(observation.step, Bid) and move is not PASS:
            # Its prior assumes that the opponent gives in.
            return Edge(move, prior, lead, 0.01, True)
        if self._is_horizon(result):
            return Edge(move, prior, lead, 0.0, self._awaits_last_turn(result))
        return Edge(move, prior, lead, self._prior_weight(result), True)

    def _prior_weight(self, result: State) -> float:
        if result.step is GUARD_REACTION or shows_unseen(result, self._seat):
            return PRIOR_WEIGHT_BEFORE_CARDS
        return 0.0 if result.to_move == self._seat else PRIOR_WEIGHT_BEFORE_ANSWER


def _value_of(edge: Edge) -> float:
    return edge.value
