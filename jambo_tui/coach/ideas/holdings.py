"""Ideas about what a line leaves its player with: wares, cards and utilities."""

from collections import Counter

from jambo_tui.coach.ideas.idea import MORE_OUTS, Idea, Ideas
from jambo_tui.coach.projection import Projection, ware_cards
from jambo_tui.engine.cards.animals import HYENA
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.people import TRIBAL_ELDER
from jambo_tui.engine.cards.reactions import GUARD
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.cards.ware_people import DANCER
from jambo_tui.engine.core.card import UTILITY
from jambo_tui.engine.core.state import SMALL_STAND_SPACES
from jambo_tui.engine.match_support import lacking

_BETTER_MIX = 2  # unseen cards that would sell, with as many wares
_ONE_SALE = 12  # gold
_NEAR = 2  # wares that are missing for a sale


def ready_sale(line: Projection, other: Projection) -> Ideas:
    for card in _nearer(line, other, 0):
        is_ready_now = card.name in line.me_now.hand and not lacking(card, line.me_now.wares)
        kind = "keeps_sale" if is_ready_now else "prepares_sale"
        yield Idea.of(kind, [card.name], gold=card.sell_price)


def near_sale(line: Projection, other: Projection) -> Ideas:
    if line.subjects("sell") == other.subjects("sell") and not _nearer(other, line, 0):
        for card in _nearer(line, other, 1) if not _nearer(other, line, 1) else ():
            kind = "nears_sale" if card.name in other.hand else "keeps_near_card"
            yield Idea.of(kind, [card.name], line.lacking(card), gold=card.sell_price)
        is_swap = len(line.me.wares) == len(other.me.wares) and line.hand == other.hand
        if is_swap and not other.is_near_sale and not _nearer(other, line, _NEAR):
            yield from (_collecting(card, line, other) for card in _nearer(line, other, _NEAR))


def nearest_sale(line: Projection, other: Projection) -> Ideas:
    """Only the card that is closest to a sale counts, whatever becomes of the others."""
    card = min(line.ware_cards, key=lambda each: line.lacking(each).total(), default=None)
    if card is None or card.name not in other.hand or other.subjects("sell", "buy"):
        return
    missing = line.lacking(card)
    is_nearest = all(missing.total() < other.lacking(each).total() for each in other.ware_cards)
    if is_nearest and 0 < missing.total() <= _NEAR and line.is_settled and not _awaits_wares(other):
        yield _collecting(card, line, other)


def _collecting(card: WareCard, line: Projection, other: Projection) -> Idea:
    missing = line.lacking(card)
    if missing == lacking(card, line.me_now.wares):
        return Idea.of("keeps_needed_ware", [card.name], other.lacking(card) - missing)
    kind = "nears_sale" if missing.total() == 1 else "closer_to_sale"
    return Idea.of(kind, [card.name], missing.elements(), gold=card.sell_price)


def idle_ware(line: Projection, other: Projection) -> Ideas:
    """The other line pays for one ware more, and differs in little else."""
    extra, cost = Counter(other.me.wares) - Counter(line.me.wares), line.me.gold - other.me.gold
    is_far = not other.is_near_sale
    if extra.total() == 1 and cost > 1 and is_far and line.hand == other.hand and other.is_settled:
        yield Idea.of("avoids_idle_ware", (), extra, gold=cost)


def cards_for_last_turn(line: Projection, other: Projection) -> Ideas:
    short = line.start.ruleset.goal - line.them.gold
    has_more = len(line.me.hand) > len(other.me.hand) and line.is_settled and other.is_settled
    if 0 < short <= _ONE_SALE and has_more:
        yield Idea.of("keeps_cards_for_last_turn", short=short)


def _await_the_same_cards(line: Projection, other: Projection) -> bool:
    """Whether both stop at a Hyena or a Tribal Elder, which change no ware."""
    names = {each.end.decision and each.end.decision.card for each in (line, other)}
    return names in ({HYENA.name}, {TRIBAL_ELDER.name})


def _awaits_wares(line: Projection) -> bool:
    decision = line.end.decision
    return not line.is_settled and decision is not None and not decision.cards


def utilities(line: Projection, other: Projection) -> Ideas:
    if len(line.me.utilities) > len(other.me.utilities):
        for name in line.planned("play") & (
            Counter(line.me.utilities) - Counter(other.me.utilities)
        ):
            yield Idea.of("lays_out", [name])


def purchases(line: Projection, other: Projection) -> Ideas:
    if not (line.is_settled and other.is_settled) and not _await_the_same_cards(line, other):
        return
    is_idle = all(map(other.lacking, other.ware_cards)) and not other.new_cards
    is_idle = is_idle and DANCER.name not in other.hand
    if is_idle and other.subjects("sell") <= line.subjects("sell") and not line.subjects("buy"):
        for name in other.planned("buy") & line.hand:
            if other.steps[-1].move.verb != "sell" and not other.subjects("sell"):
                yield Idea.of("avoids_idle_purchase", [name])
    is_crowded = len(line.me.wares) + SMALL_STAND_SPACES >= other.me.capacity
    if line.me.capacity > other.me.capacity and is_crowded:
        yield Idea.of("makes_room", count=len(line.me.wares), spaces=other.me.capacity)
    if line.me.capacity < other.me.capacity and len(other.me.wares) < line.me.capacity:
        yield Idea.of("needs_no_stand", count=len(other.me.wares), spaces=line.me.capacity)
    if other.gold_from("fee") and not line.gold_from("fee") and line.me.gold > other.me.gold:
        yield Idea.of("avoids_fee", gold=-other.gold_from("fee"))


def stock(line: Projection, other: Projection) -> Ideas:
    gain, outs, other_outs = (
        len(line.me.wares) - len(other.me.wares),
        line.outs(line.me),
        line.outs(other.me),
    )
    least = MORE_OUTS if gain else _BETTER_MIX
    if gain >= 0 and outs >= other_outs + least and _are_comparable(line, other):
        yield Idea.of("widens_stock", count=outs, other_count=other_outs)


def their_stock(line: Projection, other: Projection) -> Ideas:
    if line.is_settled and other.is_settled and not line.start.ruleset.is_solo:
        known = (card for card in ware_cards(line.them.hand) if card.name in line.them_now.hand)
        for card in known:
            if lacking(card, line.them.wares) and not lacking(card, other.them.wares):
                yield Idea.of("spoils_sale", [card.name], gold=card.sell_price)
        if (outs := line.outs(line.them)) + _BETTER_MIX <= line.outs(other.them):
            yield Idea.of("spoils_stock", count=outs, other_count=line.outs(other.them))


def picks(line: Projection, other: Projection) -> Ideas:
    """One card is taken, where the other line takes another."""
    moves = line.first.move, other.first.move
    if not all(move.verb in ("take", "keep") and move.subject in CARD_BY_NAME for move in moves):
        return
    card, rather = (CARD_BY_NAME[move.subject] for move in moves)
    if line.first.decision.step.among_utilities:
        return
    if isinstance(card, WareCard):
        missing, is_shared = (
            lacking(card, line.me_now.wares).total(),
            line.first.decision.kind == "draft",
        )
        if is_shared and not lacking(card, line.them_now.wares):
            yield Idea.of("denies_sale", [card.name], gold=card.sell_price)
        if card.name in line.me_now.hand:
            yield Idea.of("keeps_twin", [card.name], gold=card.sell_price)
        if not isinstance(rather, WareCard):
            yield Idea.of("picks_ware_card")
        elif missing < (far := lacking(rather, line.me_now.wares).total()):
            yield Idea.of("picks_nearer_card", [card.name, rather.name], count=missing, far=far)
    elif card.kind == UTILITY != rather.kind and not line.end.last_turn:
        yield Idea.of("picks_utility", [card.name])


def discards(line: Projection, other: Projection) -> Ideas:
    """Which card to give up, or whether any."""
    shed, other_shed = (each.subjects("discard", "give") & line.hand_now for each in (line, other))
    spared, kept = (shed - other_shed), (other_shed - shed) & line.hand
    if not kept:
        return
    wares = line.me_now.wares
    farthest = max((lacking(card, wares).total() for card in ware_cards(kept)), default=1)
    for name in spared:
        if name in line.me_now.utilities or (name in line.hand and not ware_cards([name])):
            yield Idea.of("sheds_spare_card", [name])
    for card in ware_cards(spared):
        if (missing := lacking(card, wares).total()) > farthest:
            yield Idea.of("sheds_distant_card", [card.name], count=missing)
    if GUARD.name in kept and GUARD.name not in other.hand:
        yield from guard(line)
    has_more = len(ware_cards(line.hand.elements())) > len(ware_cards(other.hand.elements()))
    for card in ware_cards(kept) if has_more and not ware_cards(spared) else ():
        yield Idea.of("keeps_ware_card", [card.name])
    for name in kept if not ware_cards(kept) else ():
        yield Idea.of("keeps_card", [name])


def distant_discard(line: Projection, other: Projection) -> Ideas:
    """A card that is far from a sale is given up, where the other line keeps it."""
    if line.first.move.verb == "discard":
        for card in ware_cards({line.first.move.subject} & (other.hand - line.hand).keys()):
            if (missing := lacking(card, line.me_now.wares).total()) > _NEAR:
                yield Idea.of("sheds_distant_card", [card.name], count=missing)


def guard(line: Projection) -> Ideas:
    if line.me.utilities and line.faces_animals and GUARD.name in line.hand:
        yield Idea.of("keeps_guard", [GUARD.name, *dict.fromkeys(line.me.utilities)])


def hand(line: Projection, other: Projection) -> Ideas:
    is_no_richer = other.subjects("sell") <= line.subjects("sell") and other.me.gold <= line.me.gold
    for name in (line.hand - other.hand) & other.planned("play") if is_no_richer else ():
        card = CARD_BY_NAME[name]
        if card.kind != UTILITY and not card.spaces_added and other.is_over:
            yield Idea.of("saves_card", [name])


def _are_comparable(line: Projection, other: Projection) -> bool:
    """Whether both stand between two actions, or at the same point of a draft."""
    return (line.is_settled and other.is_settled) or line.first.decision.kind == "draft"


def _nearer(line: Projection, other: Projection, missing: int) -> list[WareCard]:
    """The cards that end up lacking so many wares, and that the other line is further from."""
    return [
        card
        for card in line.ware_cards
        if line.lacking(card).total() == missing and card.name not in other.subjects("sell")
        if card.name not in other.hand or other.lacking(card).total() > missing
        if _are_comparable(line, other)
    ]
