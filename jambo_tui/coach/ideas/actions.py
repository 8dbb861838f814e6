"""Ideas about what a line does with its actions: drawing, selling, and in what order."""

from collections import Counter
from collections.abc import Sequence

from jambo_tui.coach.ideas.idea import MORE_OUTS, Idea, Ideas
from jambo_tui.coach.projection import (
    FAIR_ODDS,
    Projection,
    odds,
    selling,
    unseen_cards,
    ware_cards,
)
from jambo_tui.engine import Move, match_support
from jambo_tui.engine.cards.animals import SNAKE
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.people import TRIBAL_ELDER
from jambo_tui.engine.cards.trade import WISE_MAN_GOLD, WareCard
from jambo_tui.engine.cards.ware_people import DANCER
from jambo_tui.engine.match_support import lacking
from jambo_tui.engine.rules.turn import BONUS_ACTIONS
from jambo_tui.text.plans import PlannedMove, sample_game

_FEW_CARDS = 3
_GOOD_SALE = 6  # gold
_CLEAR_SAVING = 4  # gold


def drawing(line: Projection, other: Projection) -> Ideas:
    """Whether an action is better spent on drawing."""
    if line.first.move.verb == "draw" and line.first.is_blind:
        for card in ware_cards((other.subjects("sell") - line.subjects("sell")) & line.hand):
            if not (line.lacking(card) or line.end.actions or line.end.last_turn):
                yield Idea.of("draws_and_sells_later", [card.name], gold=card.sell_price)
        if any(step.move.verb == "sell" for step in line.sequel):
            yield Idea.of("draws_before_selling")
        if line.sequel and line.new_cards == other.new_cards:
            yield Idea.of("draws_to_choose")
        yield from search(line)
        if line.sequel:
            yield Idea.of("draws_first")
        elif other.first.move.verb == "end":
            yield Idea.of(
                "draws_for_free" if line.end.actions >= BONUS_ACTIONS else "draws_instead"
            )
        elif len(other.me.hand) <= _FEW_CARDS and other.is_over:
            yield Idea.of("refills_hand", count=len(other.me.hand))
    elif other.first.move.verb == "draw":
        if line.actions == line.start.actions > 1:
            yield Idea.of("needs_every_action", count=line.actions)
        drawn = match_support.as_if_drawn(sample_game(line.start))
        if line.start.actions > 1 and line.first.move not in drawn.legal_moves():
            yield Idea.of("only_before_drawing", [line.first.move.subject])


def search(line: Projection) -> Ideas:
    """What a draw is meant to find."""
    wares, cards = line.me_now.wares, ware_cards(line.me_now.hand)
    if not cards:
        yield Idea.of("seeks_ware_card")
    elif not line.subjects("sell") and not any(map(selling(wares), cards)):
        is_likely = odds(unseen_cards(line.start), selling(wares)) >= FAIR_ODDS
        yield from [Idea.of("seeks_sale", count=len(wares))] * is_likely


def sales(line: Projection, other: Projection) -> Ideas:
    """A sale that the other line misses, and what makes it possible."""
    gained = line.planned("sell").total() - other.planned("sell").total()
    gained += not gained and line.me.gold - other.me.gold >= _CLEAR_SAVING  # by a dearer card
    extra = line.planned("sell") - other.subjects("sell")
    held = line.me_now.wares
    for place, step in enumerate(line.steps):
        card = CARD_BY_NAME.get(step.move.subject)
        if step.move.verb != "sell" or not isinstance(card, WareCard) or card.name not in extra:
            continue
        if gained <= 0 or (other.is_open and line.subjects("sell") <= other.subjects("sell")):
            continue
        price, missing = _gold_of(step), lacking(card, held)
        bought = [each for each in line.steps[:place] if each.move.verb == "buy"]
        if DANCER.name in other.subjects("play") & line.hand and line.me.gold <= other.me.gold:
            yield Idea.of("saves_seller", [DANCER.name, card.name])
        elif len(bought) == 1 and missing and not lacking(card, [*held, *_wares_on(bought[0])]):
            cards = bought[0].move.subject, card.name
            kind = "buys_to_sell" if cards[0] != card.name else "buys_twin"
            yield Idea.of(kind, cards, gold=price)
        elif missing:
            yield Idea.of("completes_sale", [card.name], missing.elements(), gold=price)
        else:
            yield Idea.of("sells_now", [card.name], gold=price, count=len(card.wares))


def postponed_sale(line: Projection, other: Projection) -> Ideas:
    """The line leaves a sale that the other makes, and keeps all that it takes: a clause."""
    is_fewer = line.subjects("sell").total() < other.subjects("sell").total()
    if not is_fewer or line.end.last_turn or other.end.last_turn:
        return
    for card in ware_cards((other.subjects("sell") - line.subjects("sell")) & line.hand):
        if not line.lacking(card):
            yield Idea.of("sale_keeps", [card.name])
        for each in ware_cards(other.subjects("buy") & (line.hand - Counter([card.name]))):
            if not lacking(card, [*line.me.wares, *(ware.name for ware in each.wares)]):
                yield Idea.of("trade_keeps", [card.name, each.name])


def prices(line: Projection, other: Projection) -> Ideas:
    (gain, card), (other_gain, other_card) = _discounts(line), _discounts(other)
    trades_more = not line.subjects("buy", "sell") <= other.subjects("buy", "sell")
    if gain > other_gain and card and not (other_card and trades_more):
        yield Idea.of("improves_prices", [card], gold=gain)
    elif other_card and other_card in line.hand - other.hand and not other.is_open:
        # Two trades are as much as it usually gets.
        if other_gain == WISE_MAN_GOLD:
            yield Idea.of("saves_better_prices", [other_card], gold=other_gain)
        elif not other_gain:
            yield Idea.of("wastes_better_prices", [other_card])
    saving, sold = line.me.gold - other.me.gold, line.planned("sell")
    if sold and sold == other.subjects("sell") and saving >= _CLEAR_SAVING:
        for name in other.planned("buy") & line.hand if not line.subjects("buy") else ():
            yield Idea.of("sells_without_buying", [name], gold=saving)


def card_effects(line: Projection, other: Projection) -> Ideas:
    """A person who sells wares or fills the hand, at the right moment."""
    yield from clearing(line, other, _GOOD_SALE)
    drawn, otherwise = _filled(line), _filled(other)
    is_as_full = len(line.me.hand) == len(other.me.hand) and not line.planned("draw")
    if drawn > otherwise > 0 and is_as_full and other.planned("draw"):
        yield Idea.of("skips_wasted_draw", [TRIBAL_ELDER.name])
    elif drawn > otherwise > 0:
        yield Idea.of("empties_hand_first", count=drawn, other_count=otherwise)
    elif drawn > 1 and not otherwise:
        yield Idea.of("fills_hand", count=drawn)
    elif not drawn and 0 < otherwise < _FEW_CARDS and TRIBAL_ELDER.name in line.hand:
        yield Idea.of("fills_later", [TRIBAL_ELDER.name], count=otherwise)


def clearing(line: Projection, other: Projection, least: int = 1) -> Ideas:
    """A person who buys wares of any kind."""
    for step in line.steps_beyond(other):
        card = step.move.subject
        answers = [each for each in line.steps if each.decision.card == card]
        gold = sum(map(_gold_of, answers))
        sold = sum(each.move.verb == "return" for each in answers)
        if step.is_action and sold and gold >= least and line.me.gold > other.me.gold:
            yield Idea.of("sells_any_wares", [card], count=sold, gold=gold)


def swapping(line: Projection, other: Projection) -> Ideas:
    source = line.steps[-1].decision.card  # of the new cards
    if any(step.move.verb == "discard" and step.decision.card != source for step in line.steps):
        return
    shed = line.planned("discard") & line.hand_now
    is_swap = shed.total() == line.new_cards > other.new_cards and not line.planned("draw")
    is_as_rich = line.me.gold >= other.me.gold - 1
    if line.is_settled and is_swap and is_as_rich and not other.planned("discard"):
        yield Idea.of("replaces_cards", count=line.new_cards)


def tempo(line: Projection, other: Projection) -> Ideas:
    if not (line.is_settled and other.is_settled):
        return
    last, other_last = line.steps[-1], other.steps[-1]
    if line.new_cards > other.new_cards:
        choice = last.after.decision
        if last.is_action and choice and choice.step.shows_deck_order and len(choice.cards) > 1:
            yield Idea.of("picks_of_many", [last.move.subject], count=len(choice.cards))
        if other.is_over and (unused := other.shown[-1].before.actions):
            yield Idea.of("uses_spare_actions", count=unused)
    is_reordered = _sorted_moves(line) == _sorted_moves(other)
    # Wares that are got first may give the card more to match.
    outs, other_outs = (line.outs(step.after.players[line.seat]) for step in (last, other_last))
    is_earlier = last.is_blind and other_last.is_blind and line.actions < other.actions
    is_before_bidding = last.is_blind and other.wins_bid and not line.planned("bid")
    if is_reordered and (is_before_bidding or (is_earlier and other_outs < outs + MORE_OUTS)):
        yield Idea.of("looks_first")
    elif is_reordered and last.is_blind and other_last.is_blind and outs >= other_outs + MORE_OUTS:
        yield Idea.of("stocks_first", count=outs, other_count=other_outs)


def more_cards(line: Projection, other: Projection) -> Ideas:
    count, otherwise = len(line.me.hand), len(other.me.hand)
    is_settled = line.is_settled and other.is_settled
    if is_settled and line.new_cards > other.new_cards and count > otherwise:
        yield Idea.of("more_cards", count=count, other_count=otherwise)


def running_out(line: Projection, other: Projection) -> Ideas:
    """The other line begins with something else, and has no action left for this one's last."""
    taken = _actions(other.shown)
    is_spent = other.is_settled and len(taken) == line.actions == line.start.actions
    is_detour = other.first.move.verb != line.first.move.verb and line.first.is_action
    if is_spent and is_detour and other.first.move not in _actions(line.shown):
        for move in _actions(line.steps)[1:][-1:]:
            if move not in taken and move.subject:
                yield Idea.of("keeps_action_for", [move.subject])


def _actions(steps: Sequence[PlannedMove]) -> list[Move]:
    return [step.move for step in steps if step.is_action and step.move.verb != "end"]


def spare_actions(line: Projection, other: Projection) -> Ideas:
    """Where both lines stop short of the turn's end, actions are what makes use of the outcome."""
    is_unfinished = line.start.active == line.seat and not (line.is_over or other.is_over)
    is_as_rich = line.me.gold >= other.me.gold and line.subjects("sell") >= other.subjects("sell")
    if is_unfinished and line.end.actions > other.end.actions:
        left = {"count": line.end.actions, "other_count": other.end.actions}
        card, other_card = line.card_in_effect, other.card_in_effect
        can_catch_up = is_as_rich or line.actions == 1
        if card and card == other_card and card in line.planned("play") and can_catch_up:
            kind = "acts_first" if _brings_something(line) else "needs_fewer_actions"
            yield Idea.of(kind, [card], (), **left)
        elif is_as_rich and line.new_cards and other.new_cards and line.actions < other.actions:
            yield Idea.of("saves_actions", (), (), **left)


def more_draws(line: Projection, other: Projection) -> Ideas:
    if line.is_settled and other.is_settled and line.new_cards > other.new_cards > 0:
        yield Idea.of("more_draws", count=line.new_cards, other_count=other.new_cards)


def looking_first(line: Projection, other: Projection) -> Ideas:
    """All that the other line begins with can still be done once the new card is known."""
    is_later = any(step.move is other.first.move for step in line.sequel)
    is_sooner = not other.steps[-1].is_blind or line.actions < other.actions
    if line.new_cards and is_later and is_sooner:
        yield Idea.of("looks_and_plays_on")


def _brings_something(line: Projection) -> bool:
    """Whether the card in effect may leave its player with things to use."""
    return line.card_in_effect not in (SNAKE.name, TRIBAL_ELDER.name)


def _sorted_moves(line: Projection) -> list[str]:
    return sorted(str(step.move) for step in line.shown if step.move.verb != "end")


def _filled(line: Projection) -> int:
    """How many cards it draws by filling the hand."""
    return sum(step.cards_turned_up for step in line.shown if str(step.move) == "choose draw")


def _gold_of(step: PlannedMove) -> int:
    seat = step.before.seat or 0
    return step.after.players[seat].gold - step.before.players[seat].gold


def _wares_on(step: PlannedMove) -> list[str]:
    card = CARD_BY_NAME[step.move.subject]
    return [ware.name for ware in card.wares] if isinstance(card, WareCard) else []


def _discounts(line: Projection) -> tuple[int, str]:
    """What a card that it plays gains on the trades after it, and that card."""
    for place, step in enumerate(line.shown):
        if step.after.wise_men > step.before.wise_men:
            trades = sum(each.move.verb in ("buy", "sell") for each in line.shown[place:])
            return WISE_MAN_GOLD * trades, step.move.subject
    return 0, ""
