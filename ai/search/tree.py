"""The search's graph: decisions of one seat, and the moves that lead from one to the next."""

from __future__ import annotations

import math
from typing import Final

from jambo_tui.engine.core.moves import Move

_TRUST_BEFORE_PLAYOUTS: Final = 12.0  # how many of them the evaluator's estimate is worth
_MOST_PLAYOUTS: Final = 250


class Node:
    """A situation as the searching seat sees it. With no edges, the search ends here."""

    def __init__(self, edges: list[Edge], worth: float, wants_playouts: bool) -> None:
        self.edges: Final = edges
        self.first_worth: Final = worth  # before any search
        self.worth = worth
        self.visits = 0
        self.is_open = wants_playouts or any(edge.is_open for edge in edges)

    def most_promising(self, curiosity: float) -> int:
        """Which open edge has the highest upper confidence bound."""
        reach = curiosity * math.sqrt(math.log(self.visits + 2.0))
        best, best_bound = 0, -math.inf
        for at, edge in enumerate(self.edges):
            bound = edge.worth + reach / math.sqrt(edge.visits + 1.0)
            if edge.is_open and bound > best_bound:
                best, best_bound = at, bound
        return best

    def add_playout(self, worth: float) -> None:
        self.visits += 1
        self.worth += (worth - self.worth) / (_TRUST_BEFORE_PLAYOUTS + self.visits)
        self.is_open = self.visits < _MOST_PLAYOUTS

    def update(self) -> None:
        self.visits += 1
        self.worth = -math.inf
        self.is_open = False
        for edge in self.edges:
            self.worth = max(self.worth, edge.worth)
            self.is_open = self.is_open or edge.is_open


class Outcome:
    """A node that a move has led to, and how often."""

    def __init__(self, node: Node) -> None:
        self.node: Final = node
        self.count = 0.0


class Edge:
    """A move. It has several outcomes if it turns up cards or the opponent answers it."""

    def __init__(self, move: Move, prior: float, trust: float, is_open: bool) -> None:
        self.move: Final = move
        self.prior: Final = prior  # the evaluator's one-move estimate
        self.trust: Final = trust  # how many samples the prior is worth; 0 if nothing can surprise
        self.worth = prior
        self.visits = 0
        self.is_open = is_open  # more search could change its worth
        self.outcomes: Final[list[Outcome]] = []

    def update(self, reached: Node) -> None:
        self.visits += 1
        self._outcome(reached).count += 1.0
        searched, unsearched = 0.0, 0.0
        for outcome in self.outcomes:
            searched += outcome.count * outcome.node.worth
            unsearched += outcome.count * outcome.node.first_worth
        # The prior covers all outcomes, so it tells how lucky the few samples so far have been.
        luck = unsearched / self.visits - self.prior
        self.worth = searched / self.visits - luck * self.trust / (self.trust + self.visits)
        self.is_open = self.trust > 0 or reached.is_open or len(self.outcomes) > 1

    def _outcome(self, node: Node) -> Outcome:
        for outcome in self.outcomes:
            if outcome.node is node:
                return outcome
        self.outcomes.append(Outcome(node))
        return self.outcomes[-1]
