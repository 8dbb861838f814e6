"""The cards that a seat has not seen: what each would do for it, and the odds of drawing a sale.

All of it comes from a view, so a card in the other hand counts like one in the deck.
"""

from collections.abc import Iterable
from enum import StrEnum
from statistics import fmean

from jambo_tui.engine import View
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.core.card import ANIMAL, PERSON, STAND, UTILITY, Card
from jambo_tui.engine.core.state import State
from jambo_tui.engine.core.wares import covers, shortfall
from jambo_tui.engine.game import information_set_of


class Use(StrEnum):
    """What a card would do for a player. It has the first of these that fits."""

    SALE = "sale"
    PAIR = "pair"  # buying with it or with a card in hand lets the other sell
    NEAR = "near"  # one ware short of a sale
    OTHER_WARES = "other-wares"
    UTILITY = "utility"
    PERSON = "person"
    ANIMAL = "animal"
    REACTION = "reaction"
    STAND = "stand"


USE_TITLES = {
    Use.SALE: "Ready to sell",
    Use.PAIR: "Makes a pair",
    Use.NEAR: "One ware short",
    Use.OTHER_WARES: "Other ware cards",
    Use.UTILITY: "Utilities",
    Use.PERSON: "People",
    Use.ANIMAL: "Animals",
    Use.REACTION: "Guard, Rain Maker",
    Use.STAND: "Small stands",
}
_BY_KIND = {UTILITY: Use.UTILITY, PERSON: Use.PERSON, ANIMAL: Use.ANIMAL, STAND: Use.STAND}


def by_use(view: View, seat: int, cards: Iterable[Card]) -> dict[Use, list[Card]]:
    """These cards, grouped by what they would do for the seat as things stand."""
    state = information_set_of(view).state.copy()
    if state.active != seat:
        state.active, state.wise_men = seat, 0
    hand = [CARD_BY_NAME[name] for name in view.players[seat].hand if name is not None]
    held = [card for card in hand if isinstance(card, WareCard)]
    groups: dict[Use, list[Card]] = {use: [] for use in Use}
    for card in cards:
        groups[_use_of(card, held, state)].append(card)
    return groups


def sale_odds(view: View) -> float:
    """The chance that the next card drawn is one whose wares the view's seat has."""
    known = information_set_of(view)
    wares = known.state.players[known.seat].wares

    def share(cards: list[Card]) -> float:
        return fmean(isinstance(card, WareCard) and covers(wares, card.counts) for card in cards)

    if not known.state.deck:  # the discards are shuffled first
        return share(known.state.discard)
    guesses = zip(known.hypotheses, known.unplaced, strict=True)
    return fmean(share(hypothesis.deck[:1] or unplaced) for hypothesis, unplaced in guesses)


def _use_of(card: Card, held: list[WareCard], state: State) -> Use:
    if not isinstance(card, WareCard):
        return Use.REACTION if card.is_reaction else _BY_KIND[card.kind]
    if not card.sell_obstacle(state):
        return Use.SALE
    if any(_completes(card, each, state) or _completes(each, card, state) for each in held):
        return Use.PAIR
    return Use.NEAR if shortfall(state.player.wares, card.counts) == 1 else Use.OTHER_WARES


def _completes(bought: WareCard, sold: WareCard, state: State) -> bool:
    """Whether the one can be bought now, and brings all that the other still lacks."""
    if bought.buy_obstacle(state) or not sold.sell_obstacle(state):
        return False
    return covers(state.player.wares + bought.counts, sold.counts)
