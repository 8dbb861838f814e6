"""Facts that are true of one plan and not of another, found by playing both through."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple, Self

from jambo_tui.coach.projection import Projection
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.reactions import GUARD_REACTION
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.view_types import PlayerView


class Fact(NamedTuple):
    """One thing that is true of a plan and not of the other."""

    kind: str  # `reasons.PHRASES` says what each means
    weight: float  # roughly in gold; it only decides which facts are worth telling
    figures: Mapping[str, int]
    cards: tuple[str, ...]
    wares: tuple[str, ...]

    @classmethod
    def of(
        cls,
        kind: str,
        weight: float,
        cards: Iterable[str] = (),
        wares: Iterable[str] = (),
        **figures: int,
    ) -> Self:
        return cls(kind, weight, figures, tuple(cards), tuple(wares))


# Given a plan and the other plan, it yields facts on one topic. A reason tells one of them at most.
Finder = Callable[[Projection, Projection], Iterator[Fact]]


def result(plan: Projection, other: Projection) -> Iterator[Fact]:
    seat = plan.seat
    if plan.end.winner == seat != other.end.winner:
        # Only a hidden card or one that is known to react can stand in the way.
        is_exposed = bool(plan.start.players[1 - seat].hand) and not plan.start.ruleset.is_solo
        animals = [step.move.subject for step in plan.steps if step.can_be_stopped and is_exposed]
        kind = "wins_unless_stopped" if animals else "wins"
        yield Fact.of(kind, 100, animals, gold=plan.me.gold, their_gold=plan.them.gold)
    elif other.end.winner == 1 - seat and plan.end.winner is None:
        yield Fact.of("plays_on", 100, short=other.them.gold - other.me.gold)


def goal(plan: Projection, other: Projection) -> Iterator[Fact]:
    if plan.starts_last_turn != other.starts_last_turn:
        kind, leader = ("reaches_goal", plan) if plan.starts_last_turn else ("holds_back", other)
        them = leader.them
        yield Fact.of(
            kind,
            50,
            gold=leader.me.gold,
            their_gold=them.gold,
            their_cards=len(them.hand),
            their_wares=len(them.wares),
        )


def gold(plan: Projection, other: Projection) -> Iterator[Fact]:
    """Facts about having more gold. A cause weighs a little more than the sum that it explains."""
    lead = plan.me.gold - other.me.gold
    if lead <= 0:
        return
    yield Fact.of("more_gold", lead, gold=lead)
    sold = plan.subjects("sell") - other.subjects("sell")
    if plan.subjects("sell").total() > other.subjects("sell").total():
        yield Fact.of("sells", max(lead, 5) + 1, sold.elements())
    if other.gold_changes("fee") and not plan.gold_changes("fee"):
        fee = -sum(other.gold_changes("fee"))
        yield Fact.of("avoids_fee", fee + 0.5, gold=fee)
    if plan.gold_changes("bonus") and not other.gold_changes("bonus"):
        yield Fact.of("earns_bonus", 1.5, gold=sum(plan.gold_changes("bonus")))
    if (saved := _spent(other) - _spent(plan)) > 0:
        yield Fact.of("spends_less", min(lead, saved) - 0.1, gold=saved)


def next_sale(plan: Projection, other: Projection) -> Iterator[Fact]:
    for card in plan.ware_cards:
        missing, is_held = plan.lacking(card), card.name in other.hand
        is_nearer = missing.total() < other.lacking(card).total()
        if card.name in other.subjects("sell"):
            continue
        if not missing and (is_nearer or not is_held):
            yield Fact.of("ready_to_sell", card.sell_price / 2, [card.name], gold=card.sell_price)
        elif is_held and is_nearer and missing.total() <= 2:
            weight = 3.5 / missing.total()
            yield Fact.of("nearer_sale", weight, [card.name], missing.elements())


def wares(plan: Projection, other: Projection) -> Iterator[Fact]:
    if (lead := len(plan.me.wares) - len(other.me.wares)) > 0:
        yield Fact.of("more_wares", 1.2 * lead, count=lead)


def space(plan: Projection, other: Projection) -> Iterator[Fact]:
    if (built := plan.me.capacity - other.me.capacity) > 0:
        yield Fact.of("more_spaces", 3, count=built)
    for card in plan.ware_cards:
        fits = other.empty_spaces < len(card.wares) <= plan.empty_spaces
        if fits and card.name in other.hand and plan.lacking(card):
            yield Fact.of("room_to_buy", 3.2 if built > 0 else 2, [card.name])


def idle_purchase(plan: Projection, other: Projection) -> Iterator[Fact]:
    bought = [card for card in other.subjects("buy") if card not in plan.subjects("buy")]
    can_sell = other.subjects("sell") or not all(map(other.lacking, other.ware_cards))
    if bought and not can_sell and not other.new_cards:
        yield Fact.of("avoids_idle_purchase", 6, bought)


def _spent(plan: Projection) -> int:
    return -sum(amount for amount in plan.gold_changes() if amount < 0)


def cards_held(plan: Projection, other: Projection) -> Iterator[Fact]:
    """Facts about cards that the other plan gives up, or never gets."""
    start = plan.start
    is_calm = start.active == plan.seat and _faces_animals(plan)
    for name in plan.hand - other.hand:
        card = CARD_BY_NAME[name]
        if isinstance(card, WareCard):
            owned = len(card.wares) - plan.lacking(card).total()
            if 2 * owned > len(card.wares):
                yield Fact.of("holds_fitting_card", 3, [name], owned=owned, count=len(card.wares))
            else:
                kind = "holds_another_copy" if name in other.hand else "holds_ware_card"
                yield Fact.of(kind, 1.8, [name])
        elif card is GUARD_REACTION.card and is_calm and plan.me.utilities:
            yield Fact.of("guards_utilities", 3.4, [name, *dict.fromkeys(plan.me.utilities)])
        elif name not in other.me.utilities or name not in other.subjects("play"):
            is_old = start.players[plan.seat].hand.count(name) >= plan.hand[name]
            yield Fact.of("keeps_card" if is_old else "gains_card", 2.2, [name])


def last_defence(plan: Projection, other: Projection) -> Iterator[Fact]:
    guard = GUARD_REACTION.card.name
    if guard in plan.hand and guard not in other.hand and _faces_animals(plan):
        yield Fact.of("guards_last_turn", 4, [guard])


def cards_shed(plan: Projection, other: Projection) -> Iterator[Fact]:
    """Why a card that the other plan holds on to is little missed."""
    for name in plan.subjects("discard", "give") & (other.hand - plan.hand):
        card = CARD_BY_NAME[name]
        if isinstance(card, WareCard):
            if (count := plan.lacking(card).total()) >= 2:
                yield Fact.of("sheds_distant_card", 2.1, [name], count=count)
        elif name in plan.hand or name in plan.me.utilities:
            yield Fact.of("sheds_spare_card", 2.5, [name])


def cards_gained(plan: Projection, other: Projection) -> Iterator[Fact]:
    if (lead := plan.new_cards - other.new_cards) > 0:
        kind = "more_new_cards" if other.new_cards else "new_cards"
        yield Fact.of(kind, 2 * lead, count=lead)


def utilities(plan: Projection, other: Projection) -> Iterator[Fact]:
    for name in Counter(plan.me.utilities) - Counter(other.me.utilities):
        yield Fact.of("lays_out" if name in plan.subjects("play") else "has_utility", 3.3, [name])


def opponent(plan: Projection, other: Projection) -> Iterator[Fact]:
    them, otherwise = plan.them, other.them
    if (gold := otherwise.gold - them.gold) > 0:
        yield Fact.of("their_gold", gold, gold=gold)
    if (wares := len(otherwise.wares) - len(them.wares)) > 0:
        yield Fact.of("their_wares", 2 * wares, count=wares)
    if (cards := len(otherwise.hand) - len(them.hand)) > 0:
        yield Fact.of("their_cards", 1.5 * cards, count=cards)
    if lost := Counter(otherwise.utilities) - Counter(them.utilities):
        yield Fact.of("their_utilities", 4 * lost.total(), lost.elements())


def _faces_animals(plan: Projection) -> bool:
    dummy = plan.start.ruleset.automaton
    return dummy is None or dummy.uses_animals


def actions(plan: Projection, other: Projection) -> Iterator[Fact]:
    own, others = len(plan.actions), len(other.actions)
    if _draws(plan) and not _draws(other):
        if others and not other.actions_beyond(plan.continued_like(other)):
            yield Fact.of("draw_fits", 4.5, count=others)
        elif other.is_over or other.end.phase == "playing":
            yield Fact.of("draws_first", 1.7)
    if other.is_over and own > others:
        kind = "draws_instead" if _draws(plan) else "uses_idle_actions"
        yield Fact.of(kind, 1.9, count=plan.start.actions - others)
    if other.is_open and len(other.actions_beyond(plan)) == 1:
        beyond = len(plan.actions_beyond(other))
        if beyond > max(1, other.end.actions):
            yield Fact.of("needs_actions", 3.1, count=own)
    if plan.is_open and other.is_open and own < others:
        yield Fact.of("saves_actions", 1.2, count=others - own)


def order(plan: Projection, other: Projection) -> Iterator[Fact]:
    sold = plan.subjects("sell") - other.subjects("sell")
    if sold and other.is_open and other.continued_like(plan).subjects("sell") >= sold:
        yield Fact.of("sells_first", 2.4, sold.elements())
    for card in plan.subjects("keep", "take") & (plan.subjects("play") - other.subjects("play")):
        yield Fact.of("plays_at_once", 2.3, [card])


def looking(plan: Projection, other: Projection) -> Iterator[Fact]:
    if _draws(plan) and not _draws(other):
        if not plan.ware_cards:
            yield Fact.of("seeks_ware_card", 4)
        elif len(plan.me.wares) >= 3 and all(map(plan.lacking, plan.ware_cards)):
            yield Fact.of("seeks_sale", 4)
    elif (count := _choice_of_cards(plan)) > _choice_of_cards(other):
        yield Fact.of("picks_card", 2 + count / 2, count=count)


def _draws(plan: Projection) -> bool:
    return plan.steps[-1].move.verb == "draw"


def _choice_of_cards(plan: Projection) -> int:
    """How many cards the last move lays before the player to choose from."""
    decision, last = plan.end.decision, plan.steps[-1]
    if decision is None or plan.end.to_move != plan.seat or decision.kind != "choice":
        return 0
    return 0 if last.decision.cards else len(decision.cards)


def price(plan: Projection, other: Projection) -> Iterator[Fact]:
    first = plan.steps[0]
    if first.decision.kind != "auction":
        return
    bid, other_bid = _amount(plan), _amount(other)
    their_gold = plan.start.players[1 - plan.seat].gold
    if not bid:
        yield Fact.of("saves_bid", other_bid + 0.5, gold=other_bid)
    elif bid < other_bid:
        yield Fact.of("bids_less", other_bid - bid + 0.5, gold=other_bid - bid)
    elif first.decision.is_free_bid and bid >= their_gold:
        yield Fact.of("cannot_be_outbid", 6, their_gold=their_gold)
    elif other_bid:
        yield Fact.of("raises_price", 2, gold=bid + 1)
    elif first.decision.price or first.decision.is_free_bid:
        yield Fact.of("contests_lot", 3, gold=first.decision.price or 1)


def lot(plan: Projection, other: Projection) -> Iterator[Fact]:
    """What a bid that is still open would bring."""
    sales = _sales_from_lot(plan)
    for card in sales:
        if card not in _sales_from_lot(other):
            yield Fact.of("lot_brings_sale", card.sell_price / 2, [card.name])
    offer = plan.end.decision
    if offer and _is_bidding(plan) and not _is_bidding(other) and not sales:
        cards = [card for card in offer.cards if card]
        yield Fact.of("bids_for", 2.5, cards, offer.wares, gold=offer.price)


def draft(plan: Projection, other: Projection) -> Iterator[Fact]:
    """The fact that a plan starts a draft into which the opponent puts at least half."""
    pool, last = plan.end.decision, plan.steps[-1]
    if pool and last.is_action and plan.starts_draft and not other.starts_draft:
        count = len(pool.cards) + len(pool.wares)
        theirs = _belongings(last.before.players[1 - plan.seat]) - _belongings(plan.them)
        if 2 * theirs >= count and not plan.start.ruleset.is_solo:
            yield Fact.of("drafts", 2 + 2 * theirs - count, theirs=theirs, count=count)


def defence(plan: Projection, other: Projection) -> Iterator[Fact]:
    first = plan.steps[0]
    attacker = first.decision.card
    is_attack = first.decision.is_reaction and not first.decision.answers_trade
    if not is_attack or attacker is None:
        return
    if first.move.verb != "play":
        if (card := other.steps[0].move.subject) in plan.hand and not plan.start.last_turn:
            yield Fact.of("saves_reaction", 2.6, [card])
        return
    me = plan.start.players[plan.seat]
    is_theirs = other.end.to_move != plan.seat
    at_risk = {move.subject for move in other.game.legal_moves() if move.verb == "take"}
    if is_theirs and len(me.hand) > 1 and at_risk.issuperset(me.hand):
        yield Fact.of("shields_hand", 6, [attacker])
    elif is_theirs and me.wares and at_risk.issuperset(me.wares):
        yield Fact.of("shields_wares", 6, [attacker], count=len(me.wares))
    elif is_theirs and me.utilities and at_risk.issuperset(me.utilities):
        yield Fact.of("shields_utilities", 6, [attacker, *me.utilities])
    else:
        yield Fact.of("stops_card", 6, [attacker])


def _belongings(player: PlayerView) -> int:
    return len(player.hand) + len(player.wares) + len(player.utilities)


def _amount(plan: Projection) -> int:
    move = plan.steps[0].move
    return int(move.subject) if move.verb == "bid" else 0


def _is_bidding(plan: Projection) -> bool:
    decision = plan.end.decision
    return plan.steps[-1].move.verb == "bid" and decision is not None and decision.is_free_bid


def _sales_from_lot(plan: Projection) -> list[WareCard]:
    offer = plan.end.decision
    if offer is None or not _is_bidding(plan):
        return []
    on_offer = [CARD_BY_NAME[name] for name in offer.cards if name]
    sales = [card for card in on_offer if isinstance(card, WareCard) and not plan.lacking(card)]
    if len(offer.wares) <= plan.empty_spaces:
        wanting = [card for card in plan.ware_cards if plan.lacking(card)]
        sales += [card for card in wanting if not plan.lacking(card, offer.wares)]
    return sales


# These compare what the plans do.
OF_MOVES: tuple[Finder, ...] = (
    result,
    price,
    lot,
    draft,
    defence,
    actions,
    order,
    looking,
)
# These compare what they leave on the table. Less and less of that counts as the end nears.
OF_SCORE: tuple[Finder, ...] = (goal, gold)
OF_PROSPECTS: tuple[Finder, ...] = (
    next_sale,
    wares,
    space,
    idle_purchase,
    cards_held,
    cards_shed,
    cards_gained,
    utilities,
    opponent,
)
IN_OWN_LAST_TURN: tuple[Finder, ...] = (next_sale, cards_gained)
IN_THEIR_LAST_TURN: tuple[Finder, ...] = (opponent, last_defence)
