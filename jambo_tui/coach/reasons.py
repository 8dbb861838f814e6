"""Why one plan is better than another: choosing the facts to tell, and putting them in words.

Like advice, a reason needs only a view. In its words, "you" is whoever had the choice.
"""

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Literal, NamedTuple

from jambo_tui.coach.advice import Hint, Plan, Verdict
from jambo_tui.coach.facts import (
    IN_OWN_LAST_TURN,
    IN_THEIR_LAST_TURN,
    OF_MOVES,
    OF_PROSPECTS,
    OF_SCORE,
    Fact,
    Finder,
)
from jambo_tui.coach.projection import Projection
from jambo_tui.engine import View
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.text.markup import fill
from jambo_tui.text.narration import Mention, Part
from jambo_tui.text.plans import listed

# What sets the plan ahead: its chance to win, only its expected gold, or nothing. With `moot`, no
# other move differs either.
Margin = Literal["chance", "gold", "none", "moot"]

_MOST_FACTS = 2
_MINOR_SHARE = 0.05  # of the first fact's weight; a lighter one is not told beside it
_DRAWBACK_SHARE = 0.5  # the same, for a drawback
_LEAST_DRAWBACK = 2
_LASTING_SHARE = 0.8  # of its weight, that a fact must keep when both plans are played on

# The facts that read well of the other plan too.
_DRAWBACKS = {"more_gold", "sells", "ready_to_sell", "more_wares", "new_cards", "their_utilities"}

_SHARED_START = "leaves you "  # said once for two facts
_THEIR_TABLE = "while they have <their_gold> gold, <their_cards:card> and <their_wares:ware>"

# What each kind of fact says of a plan, in `markup`. <card> is the first of its cards, <gist> what
# that does, and <rest> its other cards.
PHRASES = {
    # The ending
    "wins": "wins the game, with <gold> gold to <their_gold>",
    "wins_unless_stopped": "wins with <gold> gold to <their_gold>, unless they stop your <things>",
    "plays_on": "plays on, where <other> loses the game by <short> gold",
    "reaches_goal": f"goes to <gold> and starts the last turn {_THEIR_TABLE}",
    "holds_back": f"avoids starting the last turn at <gold> {_THEIR_TABLE}",
    # Gold, wares and space
    "more_gold": "leaves you <gold> more gold",
    "sells": "gets <things> sold this turn",
    "avoids_fee": "avoids the <gold> gold fee for the last space",
    "earns_bonus": "earns the <gold> gold for unused actions",
    "spends_less": "spends <gold> gold less",
    "ready_to_sell": "sets up a sale of <card> for <gold>",
    "nearer_sale": "gets you closer to selling <card> (only <wares> to go)",
    "more_wares": "leaves you <count:more ware>",
    "more_spaces": "gives you <count:more space>",
    "room_to_buy": "leaves room to buy <card>",
    "avoids_idle_purchase": "avoids buying <things>, after which no card of yours could sell",
    # Cards
    "holds_fitting_card": "leaves you <card> with <owned> of its <count> wares",
    "holds_ware_card": "leaves you <card> to trade with",
    "holds_another_copy": "leaves you another <card> to trade with",
    "guards_utilities": "keeps a <card> for your <rest>",
    "guards_last_turn": "keeps a <card> for their last turn",
    "keeps_card": "keeps your <card> (<gist>)",
    "gains_card": "adds <card> (<gist>) to your hand",
    "sheds_distant_card": "drops <card>, for which you lack <count:ware>",
    "sheds_spare_card": "drops <card>, of which you have another",
    "new_cards": "brings you <count:new card>",
    "more_new_cards": "brings you <count:more new card>",
    "lays_out": "gives you <card> (<gist>) to use every turn",
    "has_utility": "leaves <card> (<gist>) on your table",
    "their_gold": "leaves them <gold> gold less",
    "their_wares": "leaves them <count:ware> fewer",
    "their_cards": "leaves them <count:card> fewer",
    "their_utilities": "leaves them without their <things>",
    # Actions and drawing
    "draw_fits": "looks at a new card, with time left for the <count:action> of <other>",
    "uses_idle_actions": "puts more actions to work, where <other> leaves <count> unused",
    "draws_instead": "looks for a useful card, where <other> leaves <count:action> unused",
    "needs_actions": "takes <count:action>, which would no longer fit after <other>",
    "plays_at_once": "gets <card> (<gist>) into play at once",
    "saves_actions": "leaves you <count:more action>",
    "seeks_ware_card": "looks for a ware card, as you hold none",
    "seeks_sale": "looks for a card that sells your wares, as none of yours does",
    "draws_first": "draws while you still may",
    "sells_first": "makes sure of selling <things>, which <other> puts off",
    "picks_card": "gives you the pick of <count:card>",
    # Auctions, drafts and reactions
    "saves_bid": "saves the <gold> gold that <other> bids",
    "bids_less": "offers <gold> gold less for the same lot",
    "cannot_be_outbid": "cannot be outbid, as they have only <their_gold> gold",
    "raises_price": "makes them pay at least <gold> to outbid you",
    "contests_lot": "keeps them from getting the lot for <gold> gold",
    "lot_brings_sale": "bids for a lot that would let you sell <card>",
    "bids_for": "may get you <things> for <gold> gold",
    "drafts": "gives you first pick of <count> things, of which <theirs> were theirs",
    "shields_hand": "shields your hand from their <card>",
    "shields_wares": "shields your <count:ware> from their <card>",
    "shields_utilities": "shields your <rest> from their <card>",
    "saves_reaction": "saves your <card> for later",
    "stops_card": "stops their <card> (<gist>)",
}


class Reason(NamedTuple):
    other: Plan  # what the plan is compared with
    margin: Margin
    gold: int  # by how much its expected gold is higher, if that is the margin
    facts: tuple[Fact, ...]  # the weightiest first; there may be none
    drawback: Fact | None  # the weightiest one for the other plan


def explain(view: View, plan: Plan, other: Plan) -> Reason:
    ours, theirs = Projection.of(view, plan.moves), Projection.of(view, other.moves)
    facts = _telling([*_weightiest(OF_MOVES, ours, theirs), *_lasting(ours, theirs)])
    drawback = _drawback(ours, theirs, facts[0]) if facts else None
    if not plan.is_as_good_as(other):
        return Reason(other, "chance", 0, facts, drawback)
    gold = max(0, round(plan.gold_above(other)))
    return Reason(other, "gold" if gold else "none", gold, facts, drawback)


def explain_hint(view: View, hint: Hint) -> Reason | None:
    """The best plan against the next. There is no reason for the only move."""
    if len(hint.plans) < 2:
        return None
    reason = explain(view, *hint.plans[:2])
    return reason._replace(margin="moot") if hint.is_moot and reason.margin == "none" else reason


def explain_verdict(view: View, verdict: Verdict) -> Reason | None:
    """The best plan against the one played; or if that was the best, against its alternative."""
    other = verdict.alternative if verdict.is_best else verdict.played
    return None if other is None else explain(view, verdict.best, other)


def _drawback(plan: Projection, other: Projection, first: Fact) -> Fact | None:
    least = max(_LEAST_DRAWBACK, _DRAWBACK_SHARE * first.weight)
    facts = [fact for fact in _lasting(other, plan) if fact.kind in _DRAWBACKS]
    return next((fact for fact in _heaviest(facts) if fact.weight >= least), None)


def _lasting(plan: Projection, other: Projection) -> Iterator[Fact]:
    """The facts that hold when both plans are played on. What one only puts off is left out."""
    later = plan.continued_like(other) if other.is_over else plan, other.continued_like(plan)
    for finder in OF_SCORE + _still_relevant(plan, other):
        weights = {(fact.kind, fact.cards): fact.weight for fact in finder(*later)}
        yield from _heaviest(
            fact
            for fact in finder(plan, other)
            if weights.get((fact.kind, fact.cards), 0) >= _LASTING_SHARE * fact.weight
        )


def _still_relevant(plan: Projection, other: Projection) -> tuple[Finder, ...]:
    if plan.end.winner is not None or plan.starts_draft != other.starts_draft:
        return ()
    if not plan.end.last_turn:
        return OF_PROSPECTS
    if plan.end.active != plan.seat:
        return IN_THEIR_LAST_TURN
    return IN_OWN_LAST_TURN if plan.end.actions else ()


def _weightiest(finders: Iterable[Finder], plan: Projection, other: Projection) -> list[Fact]:
    return [fact for finder in finders for fact in _heaviest(finder(plan, other))]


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


def wordings(reason: Reason, other: str, subject: str = "It") -> Iterator[list[Part]]:
    """The reason in full, and then ever shorter. `subject` and `other` name the two plans."""
    if reason.drawback is not None:
        though = [f", though {other} ", *_phrase(reason.drawback, "it")]
        yield _sentences(reason, reason.facts, subject, other, though)
    for count in range(len(reason.facts), 0, -1):
        yield _sentences(reason, reason.facts[:count], subject, other)
    if not reason.facts or reason.margin != "chance":
        yield _sentences(reason, (), subject, other)


def in_words(reason: Reason, other: str, subject: str = "It") -> str:
    return "".join(map(str, next(wordings(reason, other, subject))))


def name_of_other_plan(verdict: Verdict) -> str:
    """What to call the plan that a verdict's best one is compared with."""
    if not verdict.is_best:
        return "the move played"
    return "the obvious move" if verdict.is_hard_to_find else "the next best"


def _sentences(
    reason: Reason, facts: Sequence[Fact], subject: str, other: str, though: Sequence[Part] = ()
) -> list[Part]:
    margin = {
        "chance": "",
        "gold": f"Much the same chance, but worth about {reason.gold} gold more.",
        "none": f"About as good as {other}.",
        "moot": "The choice hardly matters.",
    }[reason.margin]
    if not facts:
        return [margin or f"{subject} did better when the coach played on, for no single reason."]
    told, previous = _phrase(facts[0], other), PHRASES[facts[0].kind]
    for fact in facts[1:]:
        start, *rest = _phrase(fact, other)
        if previous.startswith(_SHARED_START) and "<card>" not in previous:
            start = str(start).removeprefix(_SHARED_START)
        told += [", and " if "," in previous else " and ", start, *rest]
    return [f"{margin} {subject} ".lstrip(), *told, *though, "."]


def _phrase(fact: Fact, other: str) -> list[Part]:
    cards = [Mention("card", name) for name in fact.cards]
    wares = [Mention("ware", name) for name in fact.wares]
    fields: dict[str, Sequence[Part]] = {
        "other": [other],
        "things": listed([*cards, *wares]),
        "card": cards[:1],
        "gist": [CARD_BY_NAME[name].gist for name in fact.cards[:1]],
        "rest": listed(cards[1:]),
        "wares": listed(wares),
    }
    return fill(PHRASES[fact.kind], {**fields, **fact.figures})
