"""Ideas about what a line leaves its player with: wares, cards and utilities."""

from collections import Counter

from jambo_tui.coach.ideas.idea import MORE_OUTS, Idea, Ideas
from jambo_tui.coach.projection import Projection, ware_cards
from jambo_tui.engine.cards.animals import HYENA
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.drafts import APE, ELEPHANT, LION
from jambo_tui.engine.cards.people import TRIBAL_ELDER
from jambo_tui.engine.cards.reactions import GUARD
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.cards.ware_people import DANCER
from jambo_tui.engine.cards.ware_utilities import BOAT, LEOPARD_STATUE
from jambo_tui.engine.core.card import UTILITY
from jambo_tui.engine.core.state import SMALL_STAND_SPACES
from jambo_tui.engine.match_support import lacking

_BETTER_MIX = 2  # unseen cards that would sell, with as many wares
_LAST_GOLD = 4  # that the opponent lacks; a utility then has few turns left to work
_NEAR = 2  # wares that are missing for a sale


def ready_sale(line: Projection, other: Projection) -> Ideas:
    for card in _nearer(line, other, 0) if not _nearer(other, line, 0) else ():
        is_ready_now = card.name in line.me_now.hand and not lacking(card, line.me_now.wares)
        kind = "keeps_sale" if is_ready_now else "prepares_sale"
        yield Idea.of(kind, [card.name], gold=card.sell_price)


def near_sale(line: Projection, other: Projection) -> Ideas:
    if line.subjects("sell") == other.subjects("sell") and not _nearer(other, line, 0):
        for card in _nearer(line, other, 1) if not _nearer(other, line, 1) else ():
            kind = "nears_sale" if card.name in other.hand else "keeps_near_card"
            kind = "nears_another_sale" if other.is_near_sale else kind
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


def _await_the_same_cards(line: Projection, other: Projection) -> bool:
    """Whether both stop at a Hyena or a Tribal Elder, which change no ware."""
    names = {each.end.decision and each.end.decision.card for each in (line, other)}
    return names in ({HYENA.name}, {TRIBAL_ELDER.name})


def _awaits_wares(line: Projection) -> bool:
    decision = line.end.decision
    return not line.is_settled and decision is not None and not decision.cards


def utilities(line: Projection, other: Projection) -> Ideas:
    is_ending = line.start.ruleset.goal - line.them.gold <= _LAST_GOLD
    if len(line.me.utilities) > len(other.me.utilities) and not is_ending:
        for name in line.planned("play") & (
            Counter(line.me.utilities) - Counter(other.me.utilities)
        ):
            yield Idea.of("lays_out", [name])


def purchases(line: Projection, other: Projection) -> Ideas:
    if not (line.is_settled and other.is_settled) and not _await_the_same_cards(line, other):
        return
    is_idle = all(map(other.lacking, other.ware_cards)) and not other.new_cards
    can_complete = other.is_near_sale and {BOAT.name, LEOPARD_STATUE.name} & {*other.me.utilities}
    is_idle = is_idle and DANCER.name not in other.hand and not can_complete
    if is_idle and other.subjects("sell") <= line.subjects("sell") and not line.subjects("buy"):
        for name in other.planned("buy") & line.hand:
            if other.steps[-1].move.verb != "sell" and not other.subjects("sell"):
                yield Idea.of("avoids_idle_purchase", [name])
    is_crowded = len(line.me.wares) + SMALL_STAND_SPACES >= other.me.capacity
    if line.me.capacity > other.me.capacity and is_crowded:
        yield Idea.of("makes_room", count=len(line.me.wares), spaces=other.me.capacity)
    if line.me.capacity < other.me.capacity and len(other.me.wares) < line.me.capacity:
        yield Idea.of(
            "needs_no_stand", count=line.me.capacity - len(other.me.wares), spaces=line.me.capacity
        )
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


def common_ware(line: Projection, other: Projection) -> Ideas:
    """One ware in place of another, for the cards in hand."""
    ours, theirs = Counter(line.me.wares), Counter(other.me.wares)
    swapped = [*(ours - theirs), *(theirs - ours)]
    if ours.total() == theirs.total() and len(swapped) == 2 and line.hand == other.hand:
        cards = ware_cards(line.hand.elements())
        nearer = sum(line.lacking(card).total() < other.lacking(card).total() for card in cards)
        farther = sum(line.lacking(card).total() > other.lacking(card).total() for card in cards)
        if nearer > farther and _are_comparable(line, other):
            yield Idea.of("suits_more_cards", (), swapped[:1], count=nearer, other_count=farther)


def known_threat(line: Projection, other: Projection) -> Ideas:
    """It holds less of what an animal that they are known to have would share out."""
    exposed = {
        ELEPHANT: (line.me.wares, other.me.wares),
        APE: (line.me.hand, other.me.hand),
        LION: (line.me.utilities, other.me.utilities),
    }
    for card, (ours, theirs) in exposed.items():
        is_known = card.name in line.them_now.hand and card.name in line.them.hand
        is_open = is_known and GUARD.name not in line.hand and line.faces_animals
        if is_open and line.stops_like(other) and len(ours) < len(theirs):
            yield Idea.of("risks_less", [card.name], count=len(ours), other_count=len(theirs))


def their_stock(line: Projection, other: Projection) -> Ideas:
    if line.is_settled and other.is_settled and not line.start.ruleset.is_solo:
        known = (card for card in ware_cards(line.them.hand) if card.name in line.them_now.hand)
        for card in known:
            if lacking(card, line.them.wares) and not lacking(card, other.them.wares):
                yield Idea.of("spoils_sale", [card.name], gold=card.sell_price)
        if (outs := line.outs(line.them)) + _BETTER_MIX <= line.outs(other.them):
            yield Idea.of("spoils_stock", count=outs, other_count=line.outs(other.them))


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
