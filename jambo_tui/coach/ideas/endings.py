"""Ideas about winning, and about when to finish the game."""

from jambo_tui.coach.ideas.idea import Idea, Ideas
from jambo_tui.coach.projection import Projection
from jambo_tui.engine.cards.reactions import GUARD
from jambo_tui.engine.rules.turn import BONUS_ACTIONS

_WITHIN_REACH = 25  # gold, in one turn


def ending(line: Projection, other: Projection) -> Ideas:
    seat, them = line.seat, line.them
    animals, other_animals = _stoppable(line), _stoppable(other)
    if line.end.winner == seat != other.end.winner:
        kind = "wins_unless_stopped" if animals else "wins"
        yield Idea.of(kind, animals, gold=line.me.gold, their_gold=them.gold)
    if line.end.winner == seat == other.end.winner and not animals:
        yield Idea.of("wins_more_surely" if other_animals else "wins_either_way", other_animals)
    if other.end.winner == 1 - seat and line.end.winner is None and line.new_cards:
        yield Idea.of("long_shot", short=other.them.gold - other.me.gold)
    if line.starts_last_turn and other.starts_last_turn:
        if _need(line) > _need(other):
            yield Idea.of("raises_target", need=_need(line), other_need=_need(other))
        if GUARD.name in line.hand - other.hand and line.faces_animals:
            yield Idea.of("guards_last_turn", [GUARD.name])
    elif _is_spent(line) and (finish := line if line.starts_last_turn else other).starts_last_turn:
        kind, left = "reaches_goal" if finish is line else "holds_back", finish.them
        if finish is line and other.me.gold >= line.start.ruleset.goal:
            if _need(line) > _need(other) and other.end.actions < BONUS_ACTIONS:
                yield Idea.of("raises_target", need=_need(line), other_need=_need(other))
        elif _need(finish) > 0 and (finish is line or _need(finish) <= _WITHIN_REACH):
            cards, wares = len(left.hand), len(left.wares)
            yield Idea.of(kind, need=_need(finish), their_cards=cards, their_wares=wares)


def holding_back(line: Projection, other: Projection) -> Ideas:
    """The other line finishes, and this one goes on from below the goal."""
    if other.starts_last_turn and line.me.gold < line.start.ruleset.goal and _need(other) > 0:
        cards, wares = len(other.them.hand), len(other.them.wares)
        yield Idea.of("plays_on", need=_need(other), their_cards=cards, their_wares=wares)


def _stoppable(line: Projection) -> list[str]:
    """The animals that it plays, if the opponent might have a Guard."""
    is_exposed = bool(line.them_now.hand) and not line.start.ruleset.is_solo
    return [step.move.subject for step in line.shown if step.can_be_stopped and is_exposed]


def _is_spent(line: Projection) -> bool:
    """Whether it is over, or stops at a new card with no action left and short of the goal."""
    is_short = line.me.gold < line.start.ruleset.goal
    return line.is_over or (line.is_open and not line.end.actions and is_short)


def _need(line: Projection) -> int:
    """The gold that the opponent must gain in their last turn."""
    return line.me.gold - line.them.gold
