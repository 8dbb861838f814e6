"""Facts about drawing, and about how a turn's actions are spent."""

from collections.abc import Iterator

from jambo_tui.coach.reasons.fact import Fact
from jambo_tui.coach.reasons.projection import Projection


def actions(plan: Projection, rival: Projection) -> Iterator[Fact]:
    own, others = len(plan.actions), len(rival.actions)
    if _draws(plan) and not _draws(rival):
        if others and not rival.actions_beyond(plan.continued_like(rival)):
            yield Fact.of("draw_fits", 4.5, count=others)
        elif rival.is_over or rival.end.phase == "playing":
            yield Fact.of("draws_first", 1.7)
    if rival.is_over and own > others:
        kind = "draws_instead" if _draws(plan) else "uses_idle_actions"
        yield Fact.of(kind, 1.9, count=plan.start.actions - others)
    if rival.is_open and len(rival.actions_beyond(plan)) == 1:
        beyond = len(plan.actions_beyond(rival))
        if beyond > max(1, rival.end.actions):
            yield Fact.of("needs_actions", 3.1, count=own)
    if plan.is_open and rival.is_open and own < others:
        yield Fact.of("saves_actions", 1.2, count=others - own)


def order(plan: Projection, rival: Projection) -> Iterator[Fact]:
    sold = plan.subjects("sell") - rival.subjects("sell")
    if sold and rival.is_open and rival.continued_like(plan).subjects("sell") >= sold:
        yield Fact.of("sells_first", 2.4, sold.elements())
    for card in plan.subjects("keep", "take") & (plan.subjects("play") - rival.subjects("play")):
        yield Fact.of("plays_at_once", 2.3, [card])


def looking(plan: Projection, rival: Projection) -> Iterator[Fact]:
    if _draws(plan) and not _draws(rival):
        if not plan.ware_cards:
            yield Fact.of("seeks_ware_card", 4)
        elif len(plan.me.wares) >= 3 and all(map(plan.lacking, plan.ware_cards)):
            yield Fact.of("seeks_sale", 4)
    elif (count := _choice_of_cards(plan)) > _choice_of_cards(rival):
        yield Fact.of("picks_card", 2 + count / 2, count=count)


def _draws(plan: Projection) -> bool:
    return plan.steps[-1].move.verb == "draw"


def _choice_of_cards(plan: Projection) -> int:
    """How many cards the last move lays before the player to choose from."""
    decision, last = plan.end.decision, plan.steps[-1]
    if decision is None or plan.end.to_move != plan.seat or decision.kind != "choice":
        return 0
    return 0 if last.decision.cards else len(decision.cards)
