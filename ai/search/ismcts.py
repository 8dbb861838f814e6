"""Information-set Monte Carlo tree search, to the end of the turn.

Each iteration deals a world that fits what the seat knows, and walks through it until it meets a
situation that is new. Situations are told apart only by what the seat would see, so no choice can
depend on a hidden card. The opponent answers as the evaluator would, from its own side. If
the turn ends at 60 gold, the opponent's last turn is played out in the same way.
"""

from typing import Final

from ai.evaluation.evaluator import Evaluator, steepness, tilt
from ai.observation import candidates, picture_of, prospect, shows_unseen
from ai.search.determinization import Dealer
from ai.search.playout import Playout
from ai.search.tree import Edge, Node
from ai.state_hash import fingerprint, mix
from jambo_tui.engine.cards.reactions import GUARD_REACTION, RAIN_MAKER_REACTION
from jambo_tui.engine.core.moves import PASS, Move, card_of, names_card
from jambo_tui.engine.core.rng import Rng
from jambo_tui.engine.core.state import NOBODY, State
from jambo_tui.engine.effects.auction import Bid
from jambo_tui.engine.information_set import InformationSet
from jambo_tui.engine.rules import transitions

CURIOSITY: Final = 0.04
CURIOSITY_WITH_PLAYOUTS: Final = 0.12  # their results are noisier than the evaluator's
# How many sampled outcomes the evaluator's estimate of a move is worth.
TRUST_BEFORE_CARDS: Final = 16.0
TRUST_BEFORE_ANSWER: Final = 2.0


class Search:
    def __init__(
        self, knowledge: InformationSet, moves: list[Move], evaluator: Evaluator, rng: Rng
    ) -> None:
        self._dealer: Final = Dealer(knowledge)
        self._seat: Final = knowledge.seat
        self._turn: Final = knowledge.state.turn
        self._evaluator: Final = evaluator
        self._rng: Final = rng
        self._nodes: Final[dict[int, Node]] = {}
        picture = picture_of(self._dealer.deal(rng), self._seat)
        self._tilt: Final = tilt(picture, self._seat)
        self.root: Final = self._node(picture, moves)
        self._curiosity = CURIOSITY * steepness(self.root.worth)
        self._rota = 0
        self.iterations = 0

    def run(self, iterations: int) -> None:
        goal = self.iterations + iterations
        while self.root.is_open and self.iterations < goal:
            self.try_move(self.root.most_promising(self._curiosity))

    def try_move(self, choice: int) -> None:
        """One iteration that begins with `root.edges[choice]`."""
        self._descend(self.root, choice, self._dealer.deal(self._rng))
        self.iterations += 1

    def broaden(self) -> None:
        """One iteration for the next first move in turn, however bad it looks, and a usual one.

        Without it, the worse moves are left with poor plans, and look worse than they are.
        """
        edges = self.root.edges
        for _ in edges:
            choice = self._rota
            self._rota = (choice + 1) % len(edges)
            if edges[choice].is_open:
                self.try_move(choice)
                break
        self.run(1)

    def ranking(self) -> list[Edge]:
        """The first moves, best first."""
        return sorted(self.root.edges, key=_worth_of, reverse=True)

    def chance_of(self, worth: float) -> float:
        return max(0.0, min(worth - self._tilt, 1.0))

    def lead(self) -> float:
        """How far the best move is ahead of the next, in the worth of an even game."""
        best, second = self.ranking()[:2]
        return (best.worth - second.worth) / steepness(best.worth)

    def best_move_at(self, picture: State) -> Move:
        """What to do in a later situation of this turn, even one that the search never met."""
        moves = candidates(picture)
        node = self._nodes.get(self._key(picture, moves))
        if node is None:
            node = self._node(picture, moves)
        return max(node.edges, key=_worth_of).move

    def _descend(self, node: Node, choice: int, world: State) -> None:
        edge = node.edges[choice]
        transitions.apply(world, edge.move)
        self._let_opponent_answer(world)
        moves = [] if self._is_horizon(world) else candidates(world)
        key = self._key(world, moves)
        reached = self._nodes.get(key)
        if reached is None:
            reached = self._node(picture_of(world, self._seat), moves)
            self._nodes[key] = reached
        elif reached.is_open and not moves:
            reached.add_playout(self._play_out(world))
        elif reached.is_open:
            self._descend(reached, reached.most_promising(self._curiosity), world)
        edge.update(reached)
        node.update()

    def _play_out(self, world: State) -> float:
        """The worth of one way in which the opponent's last turn may go."""
        self._curiosity = CURIOSITY_WITH_PLAYOUTS * steepness(self.root.worth)
        playout = Playout(world, self._seat, self._evaluator)
        worth = playout.worth()
        self.iterations += playout.decisions
        return worth

    def _awaits_last_turn(self, state: State) -> bool:
        return state.last_turn and state.active != self._seat and state.winner == NOBODY

    def _key(self, state: State, moves: list[Move]) -> int:
        # The fingerprint leaves out the discards, on which a few moves depend.
        code = fingerprint(state, self._seat)
        for move in moves:
            code = mix(code, card_of(move).index if names_card(move) else 0)
        return int(code)

    def _let_opponent_answer(self, world: State) -> None:
        while world.step is not None and world.to_move != self._seat:
            # A Rain Maker changes nothing in this turn, so the evaluator's average will do.
            is_moot = world.step is RAIN_MAKER_REACTION
            transitions.apply(world, PASS if is_moot else self._evaluator.best_move(world))

    def _is_horizon(self, state: State) -> bool:
        return state.turn != self._turn or (state.step is None and state.to_move != self._seat)

    def _node(self, picture: State, moves: list[Move]) -> Node:
        if not moves:
            worth = self._evaluator.worth(picture, self._seat)
            return Node([], worth, self._awaits_last_turn(picture))
        edges = [self._edge(picture, move) for move in moves]
        return Node(edges, max([edge.prior for edge in edges]), False)

    def _edge(self, picture: State, move: Move) -> Edge:
        result = prospect(picture, move)
        prior = self._evaluator.worth(result, self._seat)
        if isinstance(picture.step, Bid) and move is not PASS:
            return Edge(move, prior, 0.01, True)  # its prior assumes that the opponent gives in
        if self._is_horizon(result):
            return Edge(move, prior, 0.0, self._awaits_last_turn(result))
        return Edge(move, prior, self._trust(result), True)

    def _trust(self, result: State) -> float:
        if result.step is GUARD_REACTION or shows_unseen(result, self._seat):
            return TRUST_BEFORE_CARDS
        return 0.0 if result.to_move == self._seat else TRUST_BEFORE_ANSWER


def _worth_of(edge: Edge) -> float:
    return edge.worth
