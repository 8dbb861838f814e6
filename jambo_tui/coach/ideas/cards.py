"""Ideas about one card's merits, for when neither a sale nor the holdings tell two lines apart."""

from jambo_tui.coach import guide_figures
from jambo_tui.coach.ideas import actions, holdings
from jambo_tui.coach.ideas.idea import Idea, Ideas
from jambo_tui.coach.projection import Projection, ware_cards
from jambo_tui.engine import View
from jambo_tui.engine.cards.animals import CHEETAH, CROCODILE, HYENA, SNAKE
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.drafts import APE
from jambo_tui.engine.cards.people import TRIBAL_ELDER
from jambo_tui.engine.cards.reactions import GUARD
from jambo_tui.engine.core.card import UTILITY
from jambo_tui.engine.match_support import lacking

_SMALL_HAND = 2
_FULL_HAND = 5


def animals(line: Projection, other: Projection) -> Ideas:
    if line.start.ruleset.is_solo:
        return
    for step in line.steps:
        if step.move.subject in other.subjects("play"):
            continue
        mine, theirs = (
            len(step.before.players[seat].utilities[1:]) for seat in (line.seat, 1 - line.seat)
        )
        if step.move is SNAKE.play_move and theirs > mine:
            yield Idea.of("thins_utilities", [SNAKE.name], count=mine, theirs=theirs)
        elif step.move is CHEETAH.play_move:
            yield Idea.of("gains_either_way", [CHEETAH.name])
        elif step.move is HYENA.play_move and len(line.them.hand) > 1:
            yield Idea.of("swaps_card", [HYENA.name], count=len(line.them.hand))


def cheetah(line: Projection, other: Projection) -> Ideas:
    """What to give them."""
    if line.first.decision.name == "cheetah" and not line.start.ruleset.is_solo:
        held = len(line.them_now.hand)
        if line.me.gold > other.me.gold and held >= _FULL_HAND:
            yield Idea.of("lets_them_draw", count=held)
        elif line.me.gold < other.me.gold and held < _FULL_HAND:
            yield Idea.of("pays_them_off", count=held)


def even_draft(line: Projection, other: Projection) -> Ideas:
    for step in other.steps if not line.start.ruleset.is_solo else ():
        if step.is_action and step.move.subject in line.hand and actions.starts_draft(step):
            mine, theirs = (actions.staked(step, seat) for seat in (line.seat, 1 - line.seat))
            if mine >= theirs:
                yield Idea.of("avoids_even_draft", [step.move.subject], count=mine, theirs=theirs)


def auctions(line: Projection, other: Projection) -> Ideas:
    """The other line starts one, with a card that this line keeps."""
    for step in other.steps if line.is_settled and not line.start.ruleset.is_solo else ():
        card = step.move.subject
        asked = [each.after.decision for each in other.steps]
        is_auction = any(each and each.card == card and each.kind == "auction" for each in asked)
        if step.is_action and is_auction and card in line.hand:
            yield Idea.of("avoids_auction", [card])


def spare_wares(line: Projection, other: Projection) -> Ideas:
    """Whether to sell one more to a person who buys any."""
    is_far = not other.is_near_sale
    is_extra = line.subjects("return") > other.subjects("return")
    if line.first.move.verb == "return" and is_extra and line.me.gold > other.me.gold and is_far:
        yield Idea.of("sells_spare_wares")


def picks(line: Projection, other: Projection) -> Ideas:
    """One card is taken for what it will do."""
    move, rather = line.first.move, other.first.move
    if not all(each.verb in ("take", "keep") for each in (move, rather)) or line.end.last_turn:
        return
    pool, mine, theirs = line.first.decision.cards, len(line.me_now.hand), len(line.them.hand)
    if move.subject == TRIBAL_ELDER.name and mine <= _SMALL_HAND:
        yield Idea.of("picks_refill", [move.subject], count=mine)
    has_rival = not line.start.ruleset.is_solo
    if move.subject == APE.name and theirs > mine + 1 and has_rival:
        yield Idea.of("picks_draft", [move.subject], count=mine, theirs=theirs)
    if move.subject == GUARD.name:
        yield from holdings.guard(line)
    if move.subject == CROCODILE.name and line.them.utilities:
        yield Idea.of("keeps_threat", [move.subject, *dict.fromkeys(line.them.utilities)])
    is_draft = line.first.decision.kind == "draft" and has_rival
    if is_draft and pool.count(move.subject) == 1 < pool.count(rather.subject):
        yield Idea.of("picks_only_copy", [move.subject, rather.subject])
    yield from _stronger_utility(line.start, move.subject, rather.subject)
    for card in () if ware_cards([move.subject]) else ware_cards([rather.subject]):
        if (missing := lacking(card, line.me_now.wares).total()) > 1:
            yield Idea.of("picks_effect", [move.subject, card.name], count=missing)


def making_way(line: Projection, other: Projection) -> Ideas:
    """Which utility a fourth replaces."""
    shed, kept = line.first.move.subject, other.first.move.subject
    if shed in line.first.after.players[line.seat].utilities:
        yield Idea.of("sheds_spare_card", [shed])
    yield from _stronger_utility(line.start, kept, shed)


def _stronger_utility(view: View, name: str, rather: str) -> Ideas:
    """By the guide's figures. Between its two stages, both must agree."""
    if not all(
        each in CARD_BY_NAME and CARD_BY_NAME[each].kind == UTILITY for each in (name, rather)
    ):
        return
    gold, figures = max(each.gold for each in view.players), guide_figures.shipped().figures
    stages = ["early"] * (gold < guide_figures.LATE_FROM)
    stages += ["late"] * (gold >= guide_figures.EARLY_BELOW)
    pairs = [(figures[f"worth/{name}/{at}"], figures[f"worth/{rather}/{at}"]) for at in stages]
    is_clear = all(a.value - a.margin > b.value + b.margin for a, b in pairs)
    if is_clear and not view.ruleset.is_solo:
        yield Idea.of("stronger_utility", [name, rather])
