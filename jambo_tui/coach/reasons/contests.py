"""Facts about auctions, drafts and reactions, in which the opponent has a say."""

from collections.abc import Iterator

from jambo_tui.coach.reasons.fact import Fact
from jambo_tui.coach.reasons.projection import Projection
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.view_types import PlayerView


def price(plan: Projection, rival: Projection) -> Iterator[Fact]:
    first = plan.steps[0]
    if first.decision.kind != "auction":
        return
    bid, other = _amount(plan), _amount(rival)
    their_gold = plan.start.players[1 - plan.seat].gold
    if not bid:
        yield Fact.of("saves_bid", other + 0.5, gold=other)
    elif bid < other:
        yield Fact.of("bids_less", other - bid + 0.5, gold=other - bid)
    elif first.decision.is_free_bid and bid >= their_gold:
        yield Fact.of("cannot_be_outbid", 6, their_gold=their_gold)
    elif other:
        yield Fact.of("raises_price", 2, gold=bid + 1)
    elif first.decision.price or first.decision.is_free_bid:
        yield Fact.of("contests_lot", 3, gold=first.decision.price or 1)


def lot(plan: Projection, rival: Projection) -> Iterator[Fact]:
    """What a bid that is still open would bring."""
    sales = _sales_from_lot(plan)
    for card in sales:
        if card not in _sales_from_lot(rival):
            yield Fact.of("lot_brings_sale", card.sell_price / 2, [card.name])
    offer = plan.end.decision
    if offer and _is_bidding(plan) and not _is_bidding(rival) and not sales:
        cards = [card for card in offer.cards if card]
        yield Fact.of("bids_for", 2.5, cards, offer.wares, gold=offer.price)


def draft(plan: Projection, rival: Projection) -> Iterator[Fact]:
    """Only one into which the opponent puts as much as the player, or more."""
    pool, last = plan.end.decision, plan.steps[-1]
    if pool and last.is_action and plan.starts_draft and not rival.starts_draft:
        count = len(pool.cards) + len(pool.wares)
        theirs = _belongings(last.before.players[1 - plan.seat]) - _belongings(plan.them)
        if 2 * theirs >= count and not plan.start.ruleset.is_solo:
            yield Fact.of("drafts", 2 + 2 * theirs - count, theirs=theirs, count=count)


def defence(plan: Projection, rival: Projection) -> Iterator[Fact]:
    first = plan.steps[0]
    attacker = first.decision.card
    is_attack = first.decision.is_reaction and not first.decision.answers_trade
    if not is_attack or attacker is None:
        return
    if first.move.verb != "play":
        if (card := rival.steps[0].move.subject) in plan.hand and not plan.start.last_turn:
            yield Fact.of("saves_reaction", 2.6, [card])
        return
    me = plan.start.players[plan.seat]
    is_theirs = rival.end.to_move != plan.seat
    at_risk = {move.subject for move in rival.game.legal_moves() if move.verb == "take"}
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
