"""Checks what a sentence says for or against one card, on the position alone."""

from collections import Counter
from statistics import fmean
from types import SimpleNamespace

from jambo_tui.coach.guide_figures import EARLY_BELOW, LATE_FROM, shipped
from tests.coach.line_checks import kind, lacks, price, sellable, ware_cards

SUPPLIERS = {"boat": 1, "leopard-statue": 1, "parrot": 1, "throne": 1}
SUPPLIERS |= {"basket-maker": 2, "carrier": 2, "traveling-merchant": 2, "shaman": 6}


def usual_worth(thing, line):
    gold = max(line.now.gold, line.them_now.gold)
    stages = (
        ["early"] if gold < EARLY_BELOW else ["late"] if gold >= LATE_FROM else ["early", "late"]
    )
    return fmean(shipped().figures[f"worth/{thing}/{stage}"].value for stage in stages)


def _others(card, line):
    hand, decision = list(line.now.hand), line.start.decision
    if card in hand and card not in decision.cards and not decision.is_reaction:
        hand.remove(card)
    return hand


def _stakes(card, line):
    me, them = line.now, line.them_now
    return {
        "ape": (len(_others(card, line)), len(them.hand)),
        "elephant": (len(me.wares), len(them.wares)),
        "lion": (len(me.utilities), len(them.utilities)),
        "snake": (max(0, len(me.utilities) - 1), max(0, len(them.utilities) - 1)),
    }[card]


def _gets_missing_wares(s, card, line):
    source = line.them_now.wares if card in ("parrot", "throne") else line.start.supply
    is_one_kind = len(s.wares) == 1 or card == "traveling-merchant"
    is_possible = s.wares <= Counter(source) and s.wares.total() <= SUPPLIERS[card] and is_one_kind
    assert card in ("throne", "shaman") or s.wares.total() <= _free(line)
    return s.card in line.now.hand and s.wares == lacks(s.card, line.now) and is_possible


def _is_stuck(line):
    return not sellable(line.now.hand, line.now)


def _free(line):
    return line.now.capacity - len(line.now.wares)


def _is(*names):
    return lambda s, card, a: card in names


# Each gets what was said, the card that it is said of, and the better line.
CLAUSE_CHECKS = {
    "is_ready": lambda s, card, a: not lacks(card, a.now) and s.gold == price(card),
    "has_twin": lambda s, card, a: card in _others(card, a) and s.gold == price(card),
    "is_one_short": lambda s, card, a: (
        s.wares == lacks(card, a.now) and s.wares.total() == 1 and s.gold == price(card)
    ),
    "gets_missing_wares": _gets_missing_wares,
    "stops_known_animals": lambda s, card, a: (
        card == "guard" and all(c in a.them_now.hand and kind(c) == "animal" for c in s.cards)
    ),
    "protects_utilities": lambda s, card, a: (
        card == "guard" and set(s.cards) == set(a.now.utilities)
    ),
    "has_targets": lambda s, card, a: (
        card == "crocodile" and set(s.cards) == set(a.them_now.utilities)
    ),
    "hits_them_harder": lambda s, card, a: (
        _stakes(card, a) == (s.count, s.theirs) and s.count < s.theirs
    ),
    "cuts_their_hand": lambda s, card, a: (
        card == "tribal-elder" and s.count == len(a.them_now.hand) > 3
    ),
    "takes_their_best": lambda s, card, a: card == "hyena" and s.count == len(a.them_now.hand),
    "refills": lambda s, card, a: card == "tribal-elder" and s.count == len(_others(card, a)) < 5,
    "sells_unmatched_wares": lambda s, card, a: (
        card == "dancer" and _is_stuck(a) and len(a.now.wares) >= 3 and ware_cards(a.now)
    ),
    "cashes_wares": lambda s, card, a: (
        card == "portuguese" and _is_stuck(a) and s.gold == 2 * s.count == 2 * len(a.now.wares)
    ),
    "improves_trades": lambda s, card, a: card == "wise-man" and s.count == len(ware_cards(a.now)),
    "relieves_crowding": lambda s, card, a: card == "stand" and s.held == _free(a) < 3,
    "earns_gold": lambda s, card, a: kind(card) == "ware",
    "works_every_turn": lambda s, card, a: kind(card) == "utility" and len(a.now.utilities) < 3,
    "moves_a_ware": lambda s, card, a: card == "parrot" and a.them_now.wares,
    "picks_from_deck": _is("psychic"),
    "takes_used_card": _is("rain-maker"),
    "brings_gold_or_cards": _is("cheetah"),
    "brings_wares_or_cards": _is("carrier"),
    "brings_cheap_wares": _is("basket-maker"),
    "is_distant": lambda s, card, a: s.count == lacks(card, a.now).total() > 1,
    "is_unmatched": lambda s, card, a: (
        not set(lacks(card, SimpleNamespace(wares=()))) & set(a.now.wares)
    ),
    "is_surplus": lambda s, card, a: (
        lacks(card, a.now) and s.count == sum(kind(c) == "ware" for c in _others(card, a))
    ),
    "is_copy": lambda s, card, a: card in (*a.me.hand, *a.me.utilities),
    "has_room": lambda s, card, a: card == "stand" and s.count == _free(a) >= 3,
    "needs_wares": lambda s, card, a: (
        card in ("portuguese", "dancer", "shaman", "drums", "throne")
        and s.held == len(a.now.wares) < 3
    ),
    "pays_little": _is("portuguese"),
    "needs_trades": lambda s, card, a: card == "wise-man" and s.held == len(ware_cards(a.now)) < 2,
    "has_no_slot": lambda s, card, a: kind(card) == "utility" and len(a.now.utilities) == 3,
    "has_no_utility_to_take": lambda s, card, a: card == "crocodile" and not a.them_now.utilities,
    "has_no_ware_to_take": lambda s, card, a: card in ("parrot", "throne") and not a.them_now.wares,
    "hits_you_as_hard": lambda s, card, a: (
        _stakes(card, a) == (s.count, s.theirs) and s.count >= s.theirs
    ),
    "only_auctions": _is("arabian-merchant", "traveling-merchant"),
    "changes_little": lambda s, card, a: (
        card == "tribal-elder"
        and (s.count, s.theirs) == (len(_others(card, a)), len(a.them_now.hand))
    ),
    "has_nothing_to_protect": lambda s, card, a: card == "guard" and not a.now.utilities,
    "is_weak_utility": lambda s, card, a: usual_worth(card, a) < usual_worth("card", a),
}
