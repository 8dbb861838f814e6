"""Facts about gold, wares and space."""

from collections.abc import Iterator

from jambo_tui.coach.reasons.fact import Fact
from jambo_tui.coach.reasons.projection import Projection


def gold(plan: Projection, rival: Projection) -> Iterator[Fact]:
    """A cause weighs a little more than the sum that it explains."""
    lead = plan.me.gold - rival.me.gold
    if lead <= 0:
        return
    yield Fact.of("more_gold", lead, gold=lead)
    sold = plan.subjects("sell") - rival.subjects("sell")
    if plan.subjects("sell").total() > rival.subjects("sell").total():
        yield Fact.of("sells", max(lead, 5) + 1, sold.elements())
    if rival.gold_changes("fee") and not plan.gold_changes("fee"):
        fee = -sum(rival.gold_changes("fee"))
        yield Fact.of("avoids_fee", fee + 0.5, gold=fee)
    if plan.gold_changes("bonus") and not rival.gold_changes("bonus"):
        yield Fact.of("earns_bonus", 1.5, gold=sum(plan.gold_changes("bonus")))
    if (saved := _spent(rival) - _spent(plan)) > 0:
        yield Fact.of("spends_less", min(lead, saved) - 0.1, gold=saved)


def next_sale(plan: Projection, rival: Projection) -> Iterator[Fact]:
    for card in plan.ware_cards:
        missing, is_held = plan.lacking(card), card.name in rival.hand
        is_nearer = missing.total() < rival.lacking(card).total()
        if card.name in rival.subjects("sell"):
            continue
        if not missing and (is_nearer or not is_held):
            yield Fact.of("ready_to_sell", card.sell_price / 2, [card.name], gold=card.sell_price)
        elif is_held and is_nearer and missing.total() <= 2:
            weight = 3.5 / missing.total()
            yield Fact.of("nearer_sale", weight, [card.name], missing.elements())


def wares(plan: Projection, rival: Projection) -> Iterator[Fact]:
    if (lead := len(plan.me.wares) - len(rival.me.wares)) > 0:
        yield Fact.of("more_wares", 1.2 * lead, count=lead)


def space(plan: Projection, rival: Projection) -> Iterator[Fact]:
    if (built := plan.me.capacity - rival.me.capacity) > 0:
        yield Fact.of("more_spaces", 3, count=built)
    for card in plan.ware_cards:
        fits = rival.empty_spaces < len(card.wares) <= plan.empty_spaces
        if fits and card.name in rival.hand and plan.lacking(card):
            yield Fact.of("room_to_buy", 3.2 if built > 0 else 2, [card.name])


def idle_purchase(plan: Projection, rival: Projection) -> Iterator[Fact]:
    bought = [card for card in rival.subjects("buy") if card not in plan.subjects("buy")]
    can_sell = rival.subjects("sell") or not all(map(rival.lacking, rival.ware_cards))
    if bought and not can_sell and not rival.new_cards:
        yield Fact.of("avoids_idle_purchase", 6, bought)


def _spent(plan: Projection) -> int:
    return -sum(amount for amount in plan.gold_changes() if amount < 0)
