"""A bound on what the rest of a turn can earn for certain. It spares a proof most of its work."""

from typing import Final

from ai.heaps import shortfall
from jambo_tui.engine.cards.people import DANCER, PORTUGUESE, WISE_MAN
from jambo_tui.engine.cards.trade import SMALL_STAND, WISE_MAN_GOLD, WareCard
from jambo_tui.engine.core.card import UNSEEN, Card
from jambo_tui.engine.core.state import State

# The most by which each card changes the difference in gold, without a sale.
_SWINGS: Final = {"arabian-merchant": 2, "cheetah": 4, "traveling-merchant": 3, "weapons": 2}
# The cards that can make money in a turn's last action, other than by being sold.
EARNERS: Final = {*_SWINGS, "crocodile", "dancer", "portuguese"}
# The most wares that each can bring, or change into others. A ware card brings its own.
_WARE_GAINS: Final = {
    "basket-maker": 2,
    "boat": 1,
    "carrier": 2,
    "elephant": 21,
    "leopard-statue": 1,
    "parrot": 1,
    "shaman": 6,
    "throne": 1,
    "traveling-merchant": 2,
}
_PRICE_OF_THREE: Final = 12  # no ware sells for more than a third of this


def greatest_lead(observation: State, actions: int) -> int:
    """The lead in gold that the active player could end with, at the very most."""
    cards = _within_reach(observation)
    ware_gain, swing = 0, 0
    for card in cards:
        if isinstance(card, WareCard):
            ware_gain = max(ware_gain, len(card.wares))
        else:
            ware_gain = max(ware_gain, _WARE_GAINS.get(card.name, 0))
            swing = max(swing, _SWINGS.get(card.name, 0))
    gain = 0
    for sales in range(actions + 1):
        # With nothing to swing, every spare action is best spent on fetching wares.
        for fetches in range(0 if swing else actions - sales, actions - sales + 1):
            revenue = _revenue(
                observation, cards, sales, len(observation.lot) + fetches * ware_gain
            )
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
    if any(card.name == "drummer" for card in cards):
        cards.extend([card for card in observation.discard if not isinstance(card, WareCard)])
    return cards


def _revenue(observation: State, cards: list[Card], sales: int, new_wares: int) -> int:
    """The most that so many sales can bring, with so many wares yet to come."""
    if sales == 0:
        return 0
    me = observation.player
    wares = me.ware_count + new_wares
    bonus = WISE_MAN_GOLD * (observation.wise_men + cards.count(WISE_MAN))
    can_dance = DANCER in cards
    prices: list[int] = []
    for card in cards:
        if card is PORTUGUESE:
            prices.append(2 * min(wares, me.capacity + 3 * cards.count(SMALL_STAND)))
        elif isinstance(card, WareCard) and (
            can_dance or shortfall(me.wares, card.heap) <= new_wares
        ):
            prices.append(card.sell_price + bonus)
    prices.sort(reverse=True)
    return min(sum(prices[:sales]), wares * (_PRICE_OF_THREE + bonus) // 3)
