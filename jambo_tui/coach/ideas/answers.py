"""Ideas about answers: keeping a drawn card, reacting, and bidding."""

from jambo_tui.coach.ideas import actions, holdings
from jambo_tui.coach.ideas.idea import Idea, Ideas
from jambo_tui.coach.projection import Projection, ware_cards
from jambo_tui.engine.cards.animals import CROCODILE
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.reactions import GUARD
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.core.card import UTILITY
from jambo_tui.engine.match_support import lacking
from jambo_tui.engine.rules.turn import BONUS_ACTIONS
from jambo_tui.engine.view_types import PlayerView


def drawn_card(line: Projection, other: Projection) -> Ideas:
    """Whether to keep the card just drawn, or to draw again."""
    card, me = CARD_BY_NAME[line.first.move.subject], line.me_now
    if line.first.move.verb == "discard":
        yield from _redrawing(line, other) if line.planned("draw") else ()
        return
    for finder in (actions.prices, actions.attack, actions.card_effects, holdings.utilities):
        yield from finder(line, other) if card.name in line.planned("play") else ()
    if isinstance(card, WareCard):
        yield from (idea for idea in holdings.ready_sale(line, other) if card.name in idea.cards)
        if card.name in line.hand:
            yield from _fit(card, me)
        if not ware_cards(me.hand):
            yield Idea.of("keeps_only_ware_card")
    if not other.planned("draw"):
        yield Idea.of("keeps_for_free")
    elif line.actions == line.start.actions:
        yield Idea.of("keeps_to_play_on", count=line.actions)
    elif card.name not in line.hand:
        return
    elif isinstance(card, WareCard):
        yield Idea.of("keeps_ware_card_drawn")
    elif card is GUARD:
        yield from holdings.guard(line)
    elif card is CROCODILE and line.them.utilities:
        yield Idea.of("keeps_threat", [card.name, *dict.fromkeys(line.them.utilities)])
    if line.gold_from("bonus") and line.steps[-1].before.actions == BONUS_ACTIONS:
        yield Idea.of("keeps_for_bonus", gold=line.gold_from("bonus"))
    if card.name in line.hand:
        yield Idea.of("keeps_useful_card", [card.name])


def _redrawing(line: Projection, other: Projection) -> Ideas:
    card = CARD_BY_NAME[line.first.move.subject]
    if not isinstance(card, WareCard):
        me = line.me_now
        yield from actions.search(line)
        if card.spaces_added and (free := me.capacity - len(me.wares)) >= card.spaces_added:
            yield Idea.of("redraws_stand", [card.name], count=free)
        if card.kind == UTILITY and card.name in (*me.hand, *me.utilities):
            yield Idea.of("redraws_copy", [card.name])
        brings_sale = other.subjects("sell").total() > line.subjects("sell").total()
        if other.actions < line.start.actions and not brings_sale:
            yield Idea.of("redraws_with_spare_action", [card.name])
    elif (missing := lacking(card, line.me_now.wares).total()) > 1:
        yield Idea.of("redraws_distant_card", [card.name], count=missing)


def _fit(card: WareCard, me: PlayerView) -> Ideas:
    missing = lacking(card, me.wares)
    if not missing:
        yield Idea.of("fits_wares", [card.name], gold=card.sell_price)
    elif card.name in me.hand:
        yield Idea.of("keeps_twin", [card.name], gold=card.sell_price)
    elif missing.total() == 1:
        yield Idea.of("takes_near_card", [card.name], missing, gold=card.sell_price)


def reaction(line: Projection, other: Projection) -> Ideas:
    card, me = CARD_BY_NAME[line.first.decision.card or ""], line.me_now
    reacts = line.first.move.verb == "play"
    own = (line if reacts else other).first.move.subject
    if line.start.last_turn:
        if reacts and not isinstance(card, WareCard):
            yield Idea.of("reacts_at_last", [own])
    elif isinstance(card, WareCard):
        if reacts:
            yield from _fit(card, me)
            yield Idea.of("takes_ware_card", [own, card.name])
        elif (missing := lacking(card, me.wares).total()) > 1:
            yield Idea.of("waits_for_better_card", [own, card.name], count=missing)
    elif not reacts:
        yield Idea.of("saves_reaction", [own])
    elif not line.start.ruleset.is_solo:
        yield from _threat(card.name, other)


def _threat(attacker: str, allowed: Projection) -> Ideas:
    """What the animal does if it is let through."""
    me, step = allowed.me_now, allowed.first
    decision = step.after.decision
    name = None if decision is None else decision.name
    if CARD_BY_NAME[attacker].is_draft:
        mine, theirs = (actions.staked(step, seat) for seat in (allowed.seat, 1 - allowed.seat))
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
        for card in line.ware_cards if line.is_settled else ():
            is_new = card.name not in other.hand or other.lacking(card)
            if is_new and not line.lacking(card) and card.name not in other.subjects("sell"):
                yield Idea.of("lot_brings_sale", [card.name], gold=card.sell_price)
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


def speaks_against(line: Projection, other: Projection, worth: int, idea: Idea | None) -> bool:
    """Whether a lot's worth, which is found without a search, argues for the worse line."""
    bid, other_bid = _bid(line), _bid(other)
    if not bid:
        return other_bid < worth
    return bid > max(worth, other_bid) and (idea is None or idea.kind != "raises_price")


def _bid(line: Projection) -> int:
    return int(line.first.move.subject) if line.first.move.verb == "bid" else 0
