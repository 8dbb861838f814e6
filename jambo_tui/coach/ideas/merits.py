"""What makes one card worth having on this table, or easy to spare: a clause for a sentence."""

from collections import Counter

from jambo_tui.coach import guide_figures
from jambo_tui.coach.ideas.idea import Idea, Ideas
from jambo_tui.coach.lines import utilities
from jambo_tui.coach.projection import Projection, ware_cards
from jambo_tui.engine.cards.animals import CHEETAH, CROCODILE, HYENA, PARROT, SNAKE
from jambo_tui.engine.cards.auctions import ARABIAN_MERCHANT, TRAVELING_MERCHANT
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.drafts import APE, ELEPHANT, LION
from jambo_tui.engine.cards.people import (
    CARRIER,
    ELDER_DRAWS_TO,
    ELDER_LEAVES,
    PSYCHIC,
    TRIBAL_ELDER,
)
from jambo_tui.engine.cards.reactions import GUARD, RAIN_MAKER
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.cards.ware_people import (
    BASKET_MAKER,
    DANCER,
    DANCER_WARES,
    PORTUGUESE,
    SHAMAN,
    WISE_MAN,
)
from jambo_tui.engine.cards.ware_utilities import BOAT, DRUMS, LEOPARD_STATUE, THRONE
from jambo_tui.engine.core.card import ANIMAL, UTILITY, Card
from jambo_tui.engine.core.state import MAX_UTILITIES
from jambo_tui.engine.match_support import lacking
from jambo_tui.text.spans import plural

_SMALL_HAND = 2
_MANY_WARES = 4
_MANY_WARE_CARDS = 4
_WARES_NEEDED = {PORTUGUESE: 3, DANCER: DANCER_WARES, SHAMAN: 1, DRUMS: 1, THRONE: 1}
_WORKS_ANYWHERE = {
    PSYCHIC: "picks_from_deck",
    RAIN_MAKER: "takes_used_card",
    CHEETAH: "brings_gold_or_cards",
    CARRIER: "brings_wares_or_cards",
    BASKET_MAKER: "brings_cheap_wares",
}


def merit(name: str, line: Projection) -> Idea | None:
    """The weightiest that comes from the position."""
    card = CARD_BY_NAME[name]
    if isinstance(card, WareCard):
        return next(_fit(card, line), None)
    rivalry = () if line.start.ruleset.is_solo else _against_them(card, line)
    return next(iter([*_supplies(card, line), *rivalry, *_for_me(card, line)]), None)


def general_merit(name: str, line: Projection) -> Idea | None:
    """What a card is good for in most positions."""
    card = CARD_BY_NAME[name]
    if isinstance(card, WareCard):
        return Idea.of("earns_gold")
    has_slot = len(line.me.utilities) - (name in line.planned("play")) < MAX_UTILITIES
    has_slot = has_slot and len(line.me_now.utilities) < MAX_UTILITIES
    if card.kind == UTILITY and has_slot and not _is_on_table(card, line):
        return Idea.of("works_every_turn")
    if card is PARROT and line.them_now.wares:
        return Idea.of("moves_a_ware")
    return Idea.of(_WORKS_ANYWHERE[card]) if card in _WORKS_ANYWHERE else None


def flaw(name: str, line: Projection) -> Idea | None:
    """The line is the one that does without the card."""
    card = CARD_BY_NAME[name]
    if isinstance(card, WareCard):
        return next(_misfit(card, line), None)
    rivalry = () if line.start.ruleset.is_solo else _misses_them(card, line)
    return next(iter([*_idle(card, line), *rivalry]), None)


def _fit(card: WareCard, line: Projection) -> Ideas:
    missing = lacking(card, line.me_now.wares)
    if card.name in line.hand and line.lacking(card).total() > missing.total():
        return  # the line gives those wares up
    if not missing:
        yield Idea.of("is_ready", gold=card.sell_price)
    elif card.name in _other_cards(card, line):
        yield Idea.of("has_twin", gold=card.sell_price)
    elif missing.total() == 1:
        yield Idea.of("is_one_short", (), missing, gold=card.sell_price)


def _misfit(card: WareCard, line: Projection) -> Ideas:
    if (missing := lacking(card, line.me_now.wares).total()) > 1:
        yield Idea.of("is_unmatched" if missing == len(card.wares) else "is_distant", count=missing)
    elif missing and (count := len(ware_cards(_other_cards(card, line)))) >= _MANY_WARE_CARDS:
        yield Idea.of("is_surplus", count=count)


def _supplies(card: Card, line: Projection) -> Ideas:
    """The wares that a card in hand lacks, now and after the line."""
    for wanted in ware_cards(line.hand & line.hand_now):
        missing = lacking(wanted, line.me_now.wares)
        if missing and missing == line.lacking(wanted) and _can_get(card, missing, wanted, line):
            yield Idea.of("gets_missing_wares", [wanted.name], missing.elements())


def _can_get(card: Card, missing: Counter[str], wanted: WareCard, line: Projection) -> bool:
    spare = Counter(line.me_now.wares) - Counter(ware.name for ware in wanted.wares)
    count, is_one_kind = missing.total(), len(missing) == 1
    if card not in (THRONE, SHAMAN) and len(line.me_now.wares) + count > line.me_now.capacity:
        return False
    if card in (PARROT, THRONE):
        is_theirs = count == 1 and missing <= Counter(line.them_now.wares)
        return is_theirs and (card is PARROT or bool(spare))
    if not missing <= Counter(line.start.supply):
        return False
    stock = line.start.supply[min(missing)]
    if card is SHAMAN:
        kinds = [held for ware, held in spare.items() if held == line.me_now.wares.count(ware)]
        return is_one_kind and any(count <= held <= stock for held in kinds)
    if card in (BASKET_MAKER, CARRIER):
        return is_one_kind and count <= 2 <= stock
    return count <= {BOAT: 1, LEOPARD_STATUE: 1, TRAVELING_MERCHANT: 2}.get(card, 0)


def _against_them(card: Card, line: Projection) -> Ideas:
    me, them = line.me_now, line.them_now
    if card is GUARD:
        if animals := [name for name in them.hand if name and CARD_BY_NAME[name].kind == ANIMAL]:
            yield Idea.of("stops_known_animals", dict.fromkeys(animals))
        if me.utilities:
            yield Idea.of("protects_utilities", dict.fromkeys(me.utilities))
    if card is CROCODILE and them.utilities:
        yield Idea.of("has_targets", dict.fromkeys(them.utilities))
    if (stakes := _stakes(card, line)) and stakes[1] > stakes[0]:
        yield Idea.of("hits_them_harder", count=stakes[0], theirs=_things(card, stakes[1]))
    if not _is_draft(line):
        if card is TRIBAL_ELDER and len(them.hand) > ELDER_LEAVES + 1:
            yield Idea.of("cuts_their_hand", count=len(them.hand))
        if card is HYENA and len(them.hand) > 1:
            yield Idea.of("takes_their_best", count=len(them.hand))


def _for_me(card: Card, line: Projection) -> Ideas:
    wares, others = line.me_now.wares, _other_cards(card, line)
    trades = ware_cards(others)
    is_stuck = all(lacking(each, wares) for each in trades)
    if card is TRIBAL_ELDER and len(others) <= _SMALL_HAND and not _is_draft(line):
        yield Idea.of("refills", count=len(others))
    has_price = any(len(each.wares) == DANCER_WARES for each in trades)
    if card is DANCER and len(wares) >= DANCER_WARES and has_price and is_stuck:
        yield Idea.of("sells_unmatched_wares")
    if card is PORTUGUESE and len(wares) >= _MANY_WARES and is_stuck:
        yield Idea.of("cashes_wares", count=len(wares), gold=2 * len(wares))
    if card is WISE_MAN and len(trades) > 1:
        yield Idea.of("improves_trades", count=len(trades))
    if card.spaces_added and (free := line.me_now.capacity - len(wares)) < card.spaces_added:
        yield Idea.of("relieves_crowding", held=_only(free, "free space"))


def _idle(card: Card, line: Projection) -> Ideas:
    me = line.me_now
    is_held = card.name in _other_cards(card, line) or card.name in me.utilities
    if is_held and card.name in (*line.hand, *line.me.utilities):
        yield Idea.of("is_copy")
    if card.spaces_added and (free := me.capacity - len(me.wares)) >= card.spaces_added:
        yield Idea.of("has_room", count=free)
    if len(me.wares) < _WARES_NEEDED.get(card, 0):
        yield Idea.of("needs_wares", held=_only(len(me.wares), "ware"))
    if card is PORTUGUESE:
        yield Idea.of("pays_little")
    if card is WISE_MAN and (trades := len(ware_cards(me.hand))) < 2 and not _is_draft(line):
        yield Idea.of("needs_trades", held=_only(trades, "ware card"))
    if card.kind == UTILITY and len(me.utilities) == MAX_UTILITIES and not _is_on_table(card, line):
        yield Idea.of("has_no_slot")


def _misses_them(card: Card, line: Projection) -> Ideas:
    me, them = line.me_now, line.them_now
    if card is CROCODILE and not them.utilities:
        yield Idea.of("has_no_utility_to_take")
    if card in (PARROT, THRONE) and not them.wares:
        yield Idea.of("has_no_ware_to_take")
    if (stakes := _stakes(card, line)) and stakes[0] >= stakes[1]:
        yield Idea.of("hits_you_as_hard", count=_things(card, stakes[0]), theirs=stakes[1])
    if card in (ARABIAN_MERCHANT, TRAVELING_MERCHANT) and not merit(card.name, line):
        yield Idea.of("only_auctions")
    is_full = len(_other_cards(card, line)) >= ELDER_DRAWS_TO - 1
    if card is TRIBAL_ELDER and is_full and len(them.hand) <= ELDER_LEAVES + 1:
        yield Idea.of("changes_little", count=len(_other_cards(card, line)), theirs=len(them.hand))
    if card is GUARD and not me.utilities and not merit(card.name, line):
        yield Idea.of("has_nothing_to_protect")
    if card.kind == UTILITY and guide_figures.is_less(card.name, "card", line.start):
        yield Idea.of("is_weak_utility")


def _stakes(card: Card, line: Projection) -> tuple[int, int] | None:
    """What each side has of the things that an animal takes from both."""
    me, them = line.me_now, line.them_now
    if card is APE and not _is_draft(line):
        return len(_other_cards(card, line)), len(them.hand)
    if card is ELEPHANT:
        return len(me.wares), len(them.wares)
    if card is SNAKE:
        return len(me.utilities[1:]), len(them.utilities[1:])
    return (len(me.utilities), len(them.utilities)) if card is LION else None


def _things(animal: Card, count: int) -> str:
    if animal in (SNAKE, LION):
        return utilities(count)
    return plural(count, "card" if animal is APE else "ware")


def _only(count: int, noun: str) -> str:
    return f"only {plural(count, noun)}" if count else f"no {noun}s"


def _is_on_table(card: Card, line: Projection) -> bool:
    """Whether the choice is among the player's own utilities in play."""
    return line.first.decision.name in ("make-way", "snake") or (
        card.name in line.me_now.utilities
        and card.name not in (*line.hand_now, *line.first.decision.cards)
    )


def _other_cards(card: Card, line: Projection) -> list[str]:
    """The hand without it. One that is on offer is not in the hand yet."""
    decision = line.first.decision
    is_offered = card.name in decision.cards or decision.is_reaction
    return list((line.hand_now - Counter([] if is_offered else [card.name])).elements())


def _is_draft(line: Projection) -> bool:
    """Whether the hands are only partly picked, so that their sizes say nothing."""
    return line.first.decision.kind == "draft"
