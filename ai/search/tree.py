"""The search's graph: decisions of one seat, and the moves that lead from one to the next."""

from __future__ import annotations

import math
from typing import Final

from jambo_tui.engine.core.moves import Move

_PRIOR_WEIGHT: Final = 12.0  # how many of them the evaluator's estimate is worth
_MOST_PLAYOUTS: Final = 250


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
