"""Ideas about answers: keeping a drawn card, reacting, and bidding."""

from jambo_tui.coach.ideas import actions, attacks, cards, holdings, merits
from jambo_tui.coach.ideas.idea import Idea, Ideas
from jambo_tui.coach.projection import Projection, ware_cards
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.cards.ware_people import DANCER, PORTUGUESE
from jambo_tui.engine.match_support import lacking
from jambo_tui.engine.rules.turn import BONUS_ACTIONS


def drawn_card(line: Projection, other: Projection) -> Ideas:
    """Whether to keep the card just drawn, or to draw again."""
    name = line.first.move.subject
    if line.first.move.verb == "discard":
        yield from _redrawing(line, other) if line.planned("draw") else ()
        yield from actions.card_effects(line, other)
        return
    if name in line.planned("play") and name not in other.planned("play"):
        for finder in (actions.prices, attacks.attack, actions.card_effects):
            yield from finder(line, other)
        yield from (idea for idea in holdings.utilities(line, other) if name in idea.cards)
    yield from (idea for idea in holdings.ready_sale(line, other) if name in idea.cards)
    spent = [step for step in line.steps if str(step.move) == f"discard {name}"]
    if spent and (user := spent[0].decision.card):
        yield Idea.of("keeps_to_spend", [name, user])
    elif why := merits.merit(name, line):
        yield why.about(name, "keeps")
    if ware_cards([name]) and not ware_cards(line.me_now.hand):
        yield Idea.of("keeps_only_ware_card")
    if not other.planned("draw"):
        yield Idea.of("keeps_for_free")
    elif line.actions == line.start.actions:
        yield Idea.of("keeps_to_play_on", count=line.actions)
    elif ware_cards([name]) and not any(line.start.deck[:1]):
        yield Idea.of("keeps_ware_card_drawn")
    elif why := merits.general_merit(name, line):
        yield why.about(name, "keeps")
    if line.gold_from("bonus") and line.steps[-1].before.actions == BONUS_ACTIONS:
        yield Idea.of("keeps_for_bonus", gold=line.gold_from("bonus"))
    if _is_paid_for(line, other):
        yield Idea.of("keeps_for_action", count=line.end.actions, other_count=other.end.actions)


def _is_paid_for(line: Projection, other: Projection) -> bool:
    """Whether both stop within the turn, where the other draw shows as one action less."""
    return not (line.is_over or other.is_over) and line.end.actions > other.end.actions


def _redrawing(line: Projection, other: Projection) -> Ideas:
    name = line.first.move.subject
    yield from cards.known_draw(line, other)
    if why := merits.flaw(name, line):
        yield why.about(name, "redraws")
    yield from () if ware_cards([name]) else actions.search(line)
    is_seller = name in (PORTUGUESE.name, DANCER.name)
    if not (is_seller or name in other.subjects("sell", "buy") or _enables_sale(name, other)):
        yield Idea.of("redraws_with_spare_action", [name])


def _enables_sale(name: str, line: Projection) -> bool:
    is_ready = any(not line.lacking(card) for card in ware_cards([name]))
    return is_ready or (name in line.planned("play") and bool(line.subjects("sell")))


def reaction(line: Projection, other: Projection) -> Ideas:
    card, me = CARD_BY_NAME[line.first.decision.card or ""], line.me_now
    reacts = line.first.move.verb == "play"
    own = (line if reacts else other).first.move.subject
    if line.start.last_turn:
        if reacts and not isinstance(card, WareCard):
            yield Idea.of("reacts_at_last", [own])
    elif isinstance(card, WareCard):
        if reacts:
            if why := merits.merit(card.name, line):
                yield why.about(card.name, "takes")
            yield Idea.of("takes_ware_card", [own, card.name])
        elif (missing := lacking(card, me.wares).total()) > 1:
            yield Idea.of("waits_for_better_card", [own, card.name], count=missing)
    elif not reacts:
        if card.is_draft and not line.start.ruleset.is_solo:
            mine, theirs = attacks.stakes(line.first, line.seat)
            if theirs >= mine:
                yield Idea.of("allows_draft", [card.name], count=mine, theirs=theirs)
        yield Idea.of("saves_reaction", [own])
    elif not line.start.ruleset.is_solo:
        yield from _threat(card.name, other)


def _threat(attacker: str, allowed: Projection) -> Ideas:
    """What the animal does if it is let through."""
    me, step = allowed.me_now, allowed.first
    decision = step.after.decision
    name = None if decision is None else decision.name
    if CARD_BY_NAME[attacker].is_draft:
        mine, theirs = attacks.stakes(step, allowed.seat)
        if mine >= theirs:
            yield Idea.of("stops_draft", [attacker], count=mine, theirs=theirs)
    elif name == "parrot":
        yield Idea.of("shields_wares", [attacker])
    elif name == "hyena-take":
        yield Idea.of("shields_hand", [attacker])
    elif name == "cheetah":
        yield Idea.of("shields_gold", [attacker])
    elif name == "crocodile-take" or (name == "snake" and len(me.utilities) > 1):
        yield Idea.of("shields_utilities", [attacker, *dict.fromkeys(me.utilities)])


def bidding(line: Projection, other: Projection, worth: int | None) -> Ideas:
    decision, bid, other_bid = line.first.decision, _bid(line), _bid(other)
    their_gold = line.them_now.gold
    if not bid:
        if worth is not None and other_bid >= worth:
            yield Idea.of("lets_lot_go", gold=other_bid)
        return
    if not other_bid:
        yield from lot_for_sale(line, other)
        if worth is not None and bid <= worth:
            yield Idea.of("contests_lot" if decision.price else "opens_bidding", gold=bid)
        elif decision.is_free_bid and bid < their_gold:
            yield Idea.of("raises_price", gold=bid + 1)
    elif bid < other_bid:
        yield Idea.of("bids_low", gold=other_bid - bid)
    elif bid >= their_gold:
        yield Idea.of("cannot_be_outbid", their_gold=their_gold)
    elif worth is not None and bid <= worth:
        yield Idea.of("bids_high", gold=bid + 1)


def lot_for_sale(line: Projection, other: Projection) -> Ideas:
    is_bid = line.first.move.verb == "bid" != other.first.move.verb
    for card in line.ware_cards if is_bid and line.is_settled else ():
        is_new = card.name not in other.hand or other.lacking(card)
        if is_new and not line.lacking(card) and card.name not in other.subjects("sell"):
            yield Idea.of("lot_brings_sale", [card.name], gold=card.sell_price)


def speaks_against(line: Projection, other: Projection, worth: int, idea: Idea | None) -> bool:
    """Whether a lot's worth, which is found without a search, argues for the worse line."""
    bid, other_bid = _bid(line), _bid(other)
    if not bid:
        return other_bid < worth
    return bid > max(worth, other_bid) and (idea is None or idea.kind != "raises_price")


def _bid(line: Projection) -> int:
    return int(line.first.move.subject) if line.first.move.verb == "bid" else 0
