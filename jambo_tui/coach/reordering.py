"""Plans that come to the same thing. The search rates each on its own, so their chances differ."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from jambo_tui.coach.projection import Projection, on_the_table
from jambo_tui.engine import Move, View
from jambo_tui.opponents import RatedMove

_NOTICEABLE = 0.01  # of the chance to win


def levelled(view: View, ranking: list[RatedMove], moves: Collection[str]) -> list[RatedMove]:
    """Each of these moves is rated as the best one is, if it can do the same in another order."""
    best, *others = ranking
    lower = [
        each
        for each in others
        if str(each.move) in moves and each.chance < best.chance - _NOTICEABLE
    ]
    if not lower:
        return ranking
    goal = _projected(view, best.line)
    equals = {
        rated.move: replace(best, move=rated.move, line=line)
        for rated in lower
        if (line := _way_to(goal, rated))
    }
    return [best, *equals.values(), *(each for each in others if each.move not in equals)]


def _way_to(goal: Projection, rated: RatedMove) -> tuple[Move, ...]:
    """The move's own plan, or else the goal's with that move brought forward, if either will do."""
    own, steps = _projected(goal.start, rated.line), goal.steps
    if own.comes_to_same_as(goal) or _catches_up(own, goal):
        return rated.line
    for start in (place for place, step in enumerate(steps) if step.move is rated.move):
        stop = start + 1  # an action takes its answers with it
        while steps[start].is_action and stop < len(steps) and not steps[stop].is_action:
            stop += 1
        plan = tuple(step.move for step in (*steps[start:stop], *steps[:start], *steps[stop:]))
        line = _projected(goal.start, plan)
        if len(line.steps) == len(plan) and line.comes_to_same_as(goal):
            return plan
    return ()


def _catches_up(line: Projection, goal: Projection) -> bool:
    """Whether it sees a new card no later, and can then still do all that the goal does.

    In a last turn, the order of two draws can decide the game.
    """
    if line.start.last_turn or not line.steps[-1].is_blind or line.actions > goal.actions:
        return False
    ours, theirs = line.followed_by(goal), goal.followed_by(line)
    missed = Counter(step.move for step in theirs.shown) - Counter(s.move for s in ours.shown)
    is_as_far = ours.is_over if theirs.is_over else ours.end.actions == theirs.end.actions
    return (
        is_as_far
        and not missed
        and ours.is_settled
        and ours.hand >= theirs.hand
        and ours.new_cards >= theirs.new_cards
        and on_the_table(ours.me) == on_the_table(theirs.me)
        and on_the_table(ours.them) == on_the_table(theirs.them)
        and len(ours.them.hand) == len(theirs.them.hand)
    )


def _projected(view: View, plan: tuple[Move, ...]) -> Projection:
    return Projection.of(view, list(map(str, plan)))
