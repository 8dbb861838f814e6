"""Choosing the facts that best tell a plan from its rival. Like advice, it needs only a view."""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import Literal, NamedTuple

from jambo_tui.coach.advice import Hint, Plan, Verdict
from jambo_tui.coach.reasons import contests, ending, holdings, tempo, trading
from jambo_tui.coach.reasons.fact import Fact, Finder
from jambo_tui.coach.reasons.projection import Projection
from jambo_tui.engine import View

# What sets the plan ahead: its chance to win, only its expected gold, or nothing. With `moot`, no
# other move differs either.
Margin = Literal["chance", "gold", "none", "moot"]

_MOST_FACTS = 2
_MINOR_SHARE = 0.05  # of the first fact's weight; a lighter one is not told beside it
_DRAWBACK_SHARE = 0.5  # the same, for a drawback
_LEAST_DRAWBACK = 2
_LASTING_SHARE = 0.8  # of its weight, that a fact must keep when both plans are played on

# These compare what the plans do.
_OF_MOVES: tuple[Finder, ...] = (
    ending.result,
    contests.price,
    contests.lot,
    contests.draft,
    contests.defence,
    tempo.actions,
    tempo.order,
    tempo.looking,
)
# These compare what they leave on the table. Less and less of that counts as the end nears.
_OF_SCORE: tuple[Finder, ...] = (ending.goal, trading.gold)
_OF_PROSPECTS: tuple[Finder, ...] = (
    trading.next_sale,
    trading.wares,
    trading.space,
    trading.idle_purchase,
    holdings.cards_held,
    holdings.cards_shed,
    holdings.cards_gained,
    holdings.utilities,
    holdings.opponent,
)
_IN_OWN_LAST_TURN: tuple[Finder, ...] = (trading.next_sale, holdings.cards_gained)
_IN_THEIR_LAST_TURN: tuple[Finder, ...] = (holdings.opponent, holdings.last_defence)
# The facts that read well of the rival too.
_DRAWBACKS = {"more_gold", "sells", "ready_to_sell", "more_wares", "new_cards", "their_utilities"}


class Reason(NamedTuple):
    rival: Plan  # what the plan is compared with
    margin: Margin
    gold: int  # by how much its expected gold is higher, if that is the margin
    facts: tuple[Fact, ...]  # the weightiest first; there may be none
    drawback: Fact | None  # the weightiest one for the rival


def explain(view: View, plan: Plan, rival: Plan) -> Reason:
    ours, theirs = Projection.of(view, plan.moves), Projection.of(view, rival.moves)
    facts = _telling([*_weightiest(_OF_MOVES, ours, theirs), *_lasting(ours, theirs)])
    drawback = _drawback(ours, theirs, facts[0]) if facts else None
    if not plan.is_as_good_as(rival):
        return Reason(rival, "chance", 0, facts, drawback)
    gold = max(0, round(plan.gold_above(rival)))
    return Reason(rival, "gold" if gold else "none", gold, facts, drawback)


def explain_hint(view: View, hint: Hint) -> Reason | None:
    """The best plan against the next. There is no reason for the only move."""
    if len(hint.plans) < 2:
        return None
    reason = explain(view, *hint.plans[:2])
    return reason._replace(margin="moot") if hint.is_moot and reason.margin == "none" else reason


def explain_verdict(view: View, verdict: Verdict) -> Reason | None:
    """The best plan against the one played; or if that was the best, against its alternative."""
    rival = verdict.alternative if verdict.is_best else verdict.played
    return None if rival is None else explain(view, verdict.best, rival)


def _drawback(plan: Projection, rival: Projection, first: Fact) -> Fact | None:
    least = max(_LEAST_DRAWBACK, _DRAWBACK_SHARE * first.weight)
    facts = [fact for fact in _lasting(rival, plan) if fact.kind in _DRAWBACKS]
    return next((fact for fact in _heaviest(facts) if fact.weight >= least), None)


def _lasting(plan: Projection, rival: Projection) -> Iterator[Fact]:
    """Plans stop at different points of the turn, so what one merely puts off is no difference."""
    later = plan.continued_like(rival) if rival.is_over else plan, rival.continued_like(plan)
    for finder in _OF_SCORE + _still_relevant(plan, rival):
        weights = {(fact.kind, fact.cards): fact.weight for fact in finder(*later)}
        yield from _heaviest(
            fact
            for fact in finder(plan, rival)
            if weights.get((fact.kind, fact.cards), 0) >= _LASTING_SHARE * fact.weight
        )


def _still_relevant(plan: Projection, rival: Projection) -> tuple[Finder, ...]:
    if plan.end.winner is not None or plan.starts_draft != rival.starts_draft:
        return ()
    if not plan.end.last_turn:
        return _OF_PROSPECTS
    if plan.end.active != plan.seat:
        return _IN_THEIR_LAST_TURN
    return _IN_OWN_LAST_TURN if plan.end.actions else ()


def _weightiest(finders: Iterable[Finder], plan: Projection, rival: Projection) -> list[Fact]:
    return [fact for finder in finders for fact in _heaviest(finder(plan, rival))]


def _heaviest(facts: Iterable[Fact]) -> list[Fact]:
    return sorted(facts, key=attrgetter("weight"), reverse=True)[:1]


def _telling(facts: Iterable[Fact]) -> tuple[Fact, ...]:
    """The weightiest few, with no two about the same card."""
    told: list[Fact] = []
    for fact in sorted(facts, key=attrgetter("weight"), reverse=True):
        is_repeat = any(card in other.cards for other in told for card in fact.cards)
        if not is_repeat and (not told or fact.weight >= _MINOR_SHARE * told[0].weight):
            told.append(fact)
    return tuple(told[:_MOST_FACTS])
