"""Facts about the cards in hand, the utilities, and what the opponent is left with."""

from collections import Counter
from collections.abc import Iterator

from jambo_tui.coach.reasons.fact import Fact
from jambo_tui.coach.reasons.projection import Projection
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.reactions import GUARD_REACTION
from jambo_tui.engine.cards.trade import WareCard


def cards_held(plan: Projection, rival: Projection) -> Iterator[Fact]:
    """Those that the rival gives up, or never gets."""
    start = plan.start
    is_calm = start.active == plan.seat and _faces_animals(plan)
    for name in plan.hand - rival.hand:
        card = CARD_BY_NAME[name]
        if isinstance(card, WareCard):
            owned = len(card.wares) - plan.lacking(card).total()
            if 2 * owned > len(card.wares):
                yield Fact.of("holds_fitting_card", 3, [name], owned=owned, count=len(card.wares))
            else:
                kind = "holds_another_copy" if name in rival.hand else "holds_ware_card"
                yield Fact.of(kind, 1.8, [name])
        elif card is GUARD_REACTION.card and is_calm and plan.me.utilities:
            yield Fact.of("guards_utilities", 3.4, [name, *dict.fromkeys(plan.me.utilities)])
        elif name not in rival.me.utilities or name not in rival.subjects("play"):
            is_old = start.players[plan.seat].hand.count(name) >= plan.hand[name]
            yield Fact.of("keeps_card" if is_old else "gains_card", 2.2, [name])


def last_defence(plan: Projection, rival: Projection) -> Iterator[Fact]:
    guard = GUARD_REACTION.card.name
    if guard in plan.hand and guard not in rival.hand and _faces_animals(plan):
        yield Fact.of("guards_last_turn", 4, [guard])


def cards_shed(plan: Projection, rival: Projection) -> Iterator[Fact]:
    """Why a card that the rival holds on to is little missed."""
    for name in plan.subjects("discard", "give") & (rival.hand - plan.hand):
        card = CARD_BY_NAME[name]
        if isinstance(card, WareCard):
            if (count := plan.lacking(card).total()) >= 2:
                yield Fact.of("sheds_distant_card", 2.1, [name], count=count)
        elif name in plan.hand or name in plan.me.utilities:
            yield Fact.of("sheds_spare_card", 2.5, [name])


def cards_gained(plan: Projection, rival: Projection) -> Iterator[Fact]:
    if (lead := plan.new_cards - rival.new_cards) > 0:
        kind = "more_new_cards" if rival.new_cards else "new_cards"
        yield Fact.of(kind, 2 * lead, count=lead)


def utilities(plan: Projection, rival: Projection) -> Iterator[Fact]:
    for name in Counter(plan.me.utilities) - Counter(rival.me.utilities):
        yield Fact.of("lays_out" if name in plan.subjects("play") else "has_utility", 3.3, [name])


def opponent(plan: Projection, rival: Projection) -> Iterator[Fact]:
    them, otherwise = plan.them, rival.them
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
