"""Facts about winning, losing and going to the goal."""

from collections.abc import Iterator

from jambo_tui.coach.reasons.fact import Fact
from jambo_tui.coach.reasons.projection import Projection


def result(plan: Projection, rival: Projection) -> Iterator[Fact]:
    seat = plan.seat
    if plan.end.winner == seat != rival.end.winner:
        # Only a hidden card or one that is known to react can stand in the way.
        is_exposed = bool(plan.start.players[1 - seat].hand) and not plan.start.ruleset.is_solo
        animals = [step.move.subject for step in plan.steps if step.can_be_stopped and is_exposed]
        kind = "wins_unless_stopped" if animals else "wins"
        yield Fact.of(kind, 100, animals, gold=plan.me.gold, their_gold=plan.them.gold)
    elif rival.end.winner == 1 - seat and plan.end.winner is None:
        yield Fact.of("plays_on", 100, short=rival.them.gold - rival.me.gold)


def goal(plan: Projection, rival: Projection) -> Iterator[Fact]:
    if plan.starts_last_turn != rival.starts_last_turn:
        kind, leader = ("reaches_goal", plan) if plan.starts_last_turn else ("holds_back", rival)
        them = leader.them
        yield Fact.of(
            kind,
            50,
            gold=leader.me.gold,
            their_gold=them.gold,
            their_cards=len(them.hand),
            their_wares=len(them.wares),
        )
