"""A quick best-first search of one seat's turn, for playouts and for training.

It runs on an observation, and a plan stops where a card turns up or the opponent answers. For
about twice the work of choosing one move at a time, it finds most of the combinations that the
tree search would.
"""

from __future__ import annotations

import math
from typing import Final

from ai.evaluation.evaluator import Evaluator
from ai.observation import candidate_moves, settled_afterstate, shows_unseen, state_hash
from jambo_tui.engine.cards.auctions import Bid
from jambo_tui.engine.core.moves import Move
from jambo_tui.engine.core.state import State
from jambo_tui.engine.information_set import observed

HOPELESS: Final = -5.8  # a logit: 0.3%


class Effort:
    def __init__(self, expansions: int, optimism: float) -> None:
        self.expansions: Final = expansions  # at most
        self.optimism: Final = optimism  # by how much of a logit a half-made plan may be underrated


_USUAL: Final = Effort(12, 0.1)
_LAST_TURN: Final = Effort(60, 1.1)
THOROUGH: Final = Effort(1200, 4.6)


class Branch:
    """Some moves from the start of the search, and where they lead."""

    def __init__(self, moves: list[Move], observation: State, logit: float) -> None:
        self.moves: Final = moves
        self.observation: Final = observation
        self.logit: Final = logit


class Planner:
    """Chooses for whichever seat is active, and searches anew only when its plan has run out."""

    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator: Final = evaluator
        self._plan: list[Move] = []  # the next move last
        self.logit = 0.0  # of the plan, for the active player
        self.expansions = 0

    def next_move(self, world: State, moves: list[Move]) -> Move:
        """One of the active player's `moves`, chosen from what that seat knows."""
        if not self._plan or self._plan[-1] not in moves:
            effort = _LAST_TURN if world.last_turn else _USUAL
            best = self.search(observed(world, world.active), effort)
            self._plan, self.logit = best.moves[::-1], best.logit
        return self._plan.pop()

    def forget(self) -> None:
        self._plan = []

    def search(self, observation: State, effort: Effort) -> Branch:
        expansions, optimism = effort.expansions, effort.optimism
        frontier: list[Branch] = []
        seen: set[int] = set()
        best = Branch([], observation, -math.inf)  # of the plans that can go no further
        branch = best
        while True:
            best = self._expand(branch, best, frontier, seen)
            expansions -= 1
            if not frontier:
                return best
            branch = _pop_best(frontier)
            is_spent = expansions == 0 or self._evaluator.is_spent
            if is_spent or branch.logit < max(HOPELESS, best.logit - optimism):
                return branch if branch.logit > best.logit else best

    def complete_plan(self, observation: State, expansions: int) -> Branch:
        """Like `search`, but it never gives up, and never trusts a plan that is half made."""
        frontier: list[Branch] = []
        seen: set[int] = set()
        start = Branch([], observation, -math.inf)
        best = self._expand(start, start, frontier, seen)
        while frontier and best.observation.winner != observation.active:
            expansions -= 1
            if best.moves and (expansions <= 0 or self._evaluator.is_spent):
                break
            # Past the budget, depth first is the quick way out of a question with many parts.
            branch = _pop_best(frontier) if expansions > 0 else frontier.pop()
            best = self._expand(branch, best, frontier, seen)
        return best

    def _expand(
        self, branch: Branch, best: Branch, frontier: list[Branch], seen: set[int]
    ) -> Branch:
        self.expansions += 1
        before = branch.observation
        seat, is_bidding = before.active, isinstance(before.step, Bid)
        for move in candidate_moves(before):
            after = settled_afterstate(before, move)
            key = int(state_hash(after, seat))
            if key in seen:
                continue
            seen.add(key)
            logit = self._evaluator.logit(after, seat)
            if not (is_bidding or after.to_move != seat or shows_unseen(after, seat)):
                frontier.append(Branch([*branch.moves, move], after, logit))
            elif logit > best.logit:
                best = Branch([*branch.moves, move], after, logit)
        return best


def _pop_best(frontier: list[Branch]) -> Branch:
    best = 0
    for at in range(1, len(frontier)):
        if frontier[at].logit > frontier[best].logit:
            best = at
    return frontier.pop(best)
