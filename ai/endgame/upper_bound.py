"""A bound on what the rest of a turn can earn for certain. It spares a proof most of its work."""

import math
from typing import Final

from jambo_tui.engine.cards.trade import WARE_CARDS, WISE_MAN_GOLD, WareCard
from jambo_tui.engine.cards.ware_people import DANCER, PORTUGUESE, WISE_MAN
from jambo_tui.engine.core.card import UNSEEN, Card
from jambo_tui.engine.core.state import State
from jambo_tui.engine.core.wares import shortfall

# No ware sells for more than a third of this.
_PRICE_OF_THREE: Final = max([math.ceil(3 * c.sell_price / len(c.wares)) for c in WARE_CARDS])


def greatest_lead(observation: State, actions: int) -> int:
    """The lead in gold that the active player could end with, at the very most."""
    cards = _within_reach(observation)
    ware_gain, swing = 0, 0
    for card in cards:
        ware_gain = max(ware_gain, card.bounds.wares)
        swing = max(swing, card.bounds.gold)
    gain = 0
    for sales in range(actions + 1):
        # With nothing to swing, every spare action is best spent on fetching wares.
        for fetches in range(0 if swing else actions - sales, actions - sales + 1):
            new_wares = len(observation.lot) + fetches * ware_gain
            revenue = _revenue(observation, cards, sales, new_wares)
            gain = max(gain, revenue + swing * (actions - sales - fetches))
    return observation.player.gold + gain + 1 - observation.opponent.gold


def _within_reach(observation: State) -> list[Card]:
    cards = [*observation.pool, *observation.discard[-1:]]
    for player in observation.players:
        cards.extend(player.hand)
        cards.extend(player.utilities)
    for card in reversed(observation.deck):
        if card is UNSEEN:
            break
        cards.append(card)
    if any(card.bounds.searches_discard for card in cards):
        cards.extend([card for card in observation.discard if not isinstance(card, WareCard)])
    return cards


def _revenue(observation: State, cards: list[Card], sales: int, new_wares: int) -> int:
    """The most that so many sales can bring, with so many wares yet to come."""
    if sales == 0:
        return 0
    me = observation.player
    wares = me.ware_count + new_wares
    bonus = WISE_MAN_GOLD * (observation.wise_men + cards.count(WISE_MAN))
    stock, dances = me.wares, DANCER in cards
    prices: list[int] = []
    for card in cards:
        if card is PORTUGUESE:
            prices.append(2 * min(wares, me.capacity + sum([c.spaces_added for c in cards])))
        elif isinstance(card, WareCard) and (dances or shortfall(stock, card.counts) <= new_wares):
            prices.append(card.sell_price + bonus)
    prices.sort(reverse=True)
    return min(sum(prices[:sales]), wares * (_PRICE_OF_THREE + bonus) // 3)
