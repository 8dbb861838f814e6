"""Information-set Monte Carlo tree search, to the end of the turn.

Each iteration deals a world that fits what the seat knows, and walks through it until it meets a
situation that is new. Situations are told apart only by what the seat would see, so no choice can
depend on a hidden card. The opponent answers as the evaluator would, from its own side.
"""

from typing import Final

from ai.evaluator import Evaluator, steepness
from ai.fingerprint import fingerprint
from ai.foresight import candidates, is_unseen, picture_of, prospect
from ai.tree import Edge, Node
from jambo_tui.engine import rules
from jambo_tui.engine.auction import Bid
from jambo_tui.engine.cards.reactions import GUARD_REACTION, RAIN_MAKER_REACTION
from jambo_tui.engine.knowledge import Knowledge
from jambo_tui.engine.moves import PASS, Move
from jambo_tui.engine.rng import Rng
from jambo_tui.engine.state import State

CURIOSITY: Final = 0.04
# How many sampled outcomes the evaluator's estimate of a move is worth.
TRUST_BEFORE_CARDS: Final = 16.0
TRUST_BEFORE_ANSWER: Final = 2.0


class Search:
    def __init__(
        self, knowledge: Knowledge, moves: list[Move], evaluator: Evaluator, rng: Rng
    ) -> None:
        self._knowledge: Final = knowledge
        self._seat: Final = knowledge.seat
        self._turn: Final = knowledge.state.turn
        self._moves: Final = moves
        self._evaluator: Final = evaluator
        self._rng: Final = rng
        self._nodes: Final[dict[int, Node]] = {}
        self.root: Final = self._expanded(self._deal(), moves)
        self._curiosity: Final = CURIOSITY * steepness(self.root.worth)
        self.iterations = 0

    def run(self, iterations: int, breadth: float = 1.0) -> None:
        """Search on. A `breadth` above 1 spends more of it on the first moves that look worse."""
        for _ in range(iterations):
            if not self.root.is_open:
                return
            self._descend(self.root, self._deal(), self._moves, self._curiosity * breadth)
            self.iterations += 1

    def ranking(self) -> list[Edge]:
        """The first moves, best first."""
        return sorted(self.root.edges, key=_worth_of, reverse=True)

    def _deal(self) -> State:
        return self._knowledge.deal(self._rng, remembering=True)

    def _descend(self, node: Node, world: State, moves: list[Move], curiosity: float) -> None:
        choice = node.most_promising(curiosity)
        rules.apply(world, moves[choice])
        self._let_opponent_answer(world)
        next_moves = [] if self._is_horizon(world) else candidates(world)
        key = int(fingerprint(world, self._seat)) * 64 + len(next_moves)
        reached = self._nodes.get(key)
        if reached is None:
            reached = self._expanded(world, next_moves)
            self._nodes[key] = reached
        elif reached.is_open:
            self._descend(reached, world, next_moves, self._curiosity)
        node.edges[choice].update(reached)
        node.update()

    def _let_opponent_answer(self, world: State) -> None:
        while world.step is not None and world.to_move != self._seat:
            # A Rain Maker changes nothing in this turn, so the evaluator's average will do.
            is_moot = world.step is RAIN_MAKER_REACTION
            rules.apply(world, PASS if is_moot else self._evaluator.best_move(world))

    def _is_horizon(self, state: State) -> bool:
        return state.turn != self._turn or (state.step is None and state.to_move != self._seat)

    def _expanded(self, world: State, moves: list[Move]) -> Node:
        picture = picture_of(world, self._seat)
        if not moves:
            return Node([], self._evaluator.worth(picture, self._seat))
        edges = [self._edge(picture, move) for move in moves]
        return Node(edges, max([edge.prior for edge in edges]))

    def _edge(self, picture: State, move: Move) -> Edge:
        result = prospect(picture, move)
        prior = self._evaluator.worth(result, self._seat)
        if isinstance(picture.step, Bid) and move is not PASS:
            return Edge(move, prior, 0.01, True)  # its prior assumes that the opponent gives in
        if self._is_horizon(result):
            return Edge(move, prior, 0.0, False)
        return Edge(move, prior, self._trust(result), True)

    def _trust(self, result: State) -> float:
        if result.step is GUARD_REACTION or _shows_unseen(result, self._seat):
            return TRUST_BEFORE_CARDS
        return 0.0 if result.to_move == self._seat else TRUST_BEFORE_ANSWER


def _shows_unseen(picture: State, seat: int) -> bool:
    hand = picture.players[seat].hand
    if hand and is_unseen(hand[-1]):
        return True
    if picture.step is None:
        return False
    return any(is_unseen(card) for card in [*picture.pool, *picture.step.shown(picture)])


def _worth_of(edge: Edge) -> float:
    return edge.worth
