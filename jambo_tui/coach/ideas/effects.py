"""Ideas about playing an animal or a person, or saving it, and about the choices that it brings."""

from jambo_tui.coach.ideas import attacks
from jambo_tui.coach.ideas.idea import Idea, Ideas
from jambo_tui.coach.ideas.merits import flaw, general_merit
from jambo_tui.coach.projection import Projection
from jambo_tui.engine.cards.animals import CHEETAH, PARROT, SNAKE
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.core.card import UTILITY
from jambo_tui.engine.match_support import lacking

_FULL_HAND = 5


def animals(line: Projection, other: Projection) -> Ideas:
    if line.start.ruleset.is_solo:
        return
    removed = len(other.them_now.utilities) - len(other.them.utilities)
    for step in line.steps:
        if step.move.subject in other.subjects("play") or not (step is line.first or other.is_over):
            continue
        mine, theirs = (
            len(step.before.players[seat].utilities[1:]) for seat in (line.seat, 1 - line.seat)
        )
        if step.move is SNAKE.play_move and theirs > mine + removed:
            yield Idea.of("thins_utilities", [SNAKE.name], count=mine, theirs=theirs)
        elif step.move is CHEETAH.play_move:
            yield Idea.of("gains_either_way", [CHEETAH.name])
        elif step.move is PARROT.play_move and len(line.me.wares) > len(other.me.wares):
            yield Idea.of("steals_ware", [PARROT.name])


def playing(line: Projection, other: Projection) -> Ideas:
    """It begins with a card that the other line leaves in the hand."""
    name = line.first.move.subject
    if line.first.move.verb == "play" and name in other.hand - line.hand and other.is_over:
        why = general_merit(name, line)
        yield from [why.about(name, "plays")] if why else ()


def saving(line: Projection, other: Projection) -> Ideas:
    """The other line plays a card at a poor moment."""
    for step in other.steps if not line.start.ruleset.is_solo else ():
        name = step.move.subject
        if step.move.verb != "play" or name not in line.hand - other.hand:
            continue
        if step.starts_draft:
            mine, theirs = attacks.stakes(step, line.seat)
            if mine >= theirs:
                yield Idea.of("avoids_even_draft", [name], count=mine, theirs=theirs)
        asked = [each.after.decision for each in other.steps]
        if any(each and each.card == name and each.kind == "auction" for each in asked):
            yield Idea.of("avoids_auction", [name])
        elif step is other.first and CARD_BY_NAME[name].kind != UTILITY:
            why = flaw(name, line)
            yield from [why.about(name, "saves")] if why and why.kind != "is_copy" else ()


def auctioned_wares(line: Projection, other: Projection) -> Ideas:
    """It auctions what a card lacks, and stops before the wares are placed."""
    lot, other_lot = (
        [step.move.subject for step in each.steps if step.move.verb == "offer"]
        for each in (line, other)
    )
    for card in line.ware_cards if lot and line.first.decision.kind != "auction" else ():
        missing = lacking(card, line.me_now.wares)
        is_completed, is_otherwise = (
            not lacking(card, [*line.me_now.wares, *each]) for each in (lot, other_lot)
        )
        has_room = len(line.me.wares) + missing.total() <= line.me.capacity
        if is_completed and has_room and not is_otherwise and other.lacking(card):
            yield Idea.of("auctions_missing_wares", [card.name], missing.elements())


def spare_wares(line: Projection, other: Projection) -> Ideas:
    """Whether to sell one more to a person who buys any."""
    near = [card for card in other.ware_cards if other.lacking(card).total() <= 1]
    is_far = all(line.lacking(card) == other.lacking(card) for card in near)
    is_extra = line.subjects("return") > other.subjects("return")
    if line.first.move.verb == "return" and is_extra and line.me.gold > other.me.gold and is_far:
        yield Idea.of("sells_spare_wares")


def cheetah(line: Projection, other: Projection) -> Ideas:
    """What to give them."""
    if line.first.decision.name == "cheetah" and not line.start.ruleset.is_solo:
        held = len(line.them_now.hand)
        if line.them.gold < line.start.ruleset.goal <= other.them.gold:
            yield Idea.of("denies_goal", gold=other.them.gold)
        elif line.me.gold > other.me.gold and held >= _FULL_HAND:
            yield Idea.of("lets_them_draw", count=held)
        elif line.me.gold < other.me.gold and held < _FULL_HAND:
            yield Idea.of("pays_them_off", count=held)


def carrier(line: Projection, other: Projection) -> Ideas:
    if line.first.decision.name == "carrier" and not line.start.ruleset.is_solo:
        if line.new_cards > other.new_cards:
            yield Idea.of("prefers_cards")
        elif len(line.me.wares) > len(other.me.wares):
            yield Idea.of("prefers_wares", count=len(line.me_now.hand))
