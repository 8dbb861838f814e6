"""Ideas about which card to take, keep or give up."""

from collections import Counter
from itertools import takewhile

from jambo_tui.coach import guide_figures
from jambo_tui.coach.ideas.idea import Idea, Ideas
from jambo_tui.coach.ideas.merits import flaw, general_merit, merit
from jambo_tui.coach.projection import Projection, ware_cards
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.drafts import ELEPHANT
from jambo_tui.engine.core.card import UTILITY
from jambo_tui.engine.match_support import lacking

_GIVING_UP = ("discard", "give")
# By the name of the decision.
_SPENDING = {
    "kettle": "swaps_for_card",
    "supplies": "swaps_for_card",
    "boat": "swaps_for_ware",
    "weapons": "swaps_for_gold",
}


def choice(line: Projection, other: Projection) -> Ideas:
    """The position speaks for a card that the line has, or against one that it does without."""
    chosen, spared = _preferred(line, other), _preferred(other, line)
    yield from _in_a_draft(line, other)
    for name in chosen:
        why = merit(name, line)
        if why and all(_differs(why, merit(each, line)) for each in spared):
            yield why.about(name, _frame_for_having(name, line))
    yield from _nearer_card(line, chosen, spared)
    for name in spared:
        why = flaw(name, line)
        if why and all(_differs(why, flaw(each, other)) for each in chosen):
            yield why.about(name, _frame_for_sparing(name, line))
    if len(chosen) == len(spared) == 1:
        yield from _stronger_utility(line, *chosen, *spared)


def general_choice(line: Projection, other: Projection) -> Ideas:
    """Nothing in the position tells the cards apart, but one is good in most."""
    spared = _preferred(other, line)
    for name in _preferred(line, other):
        is_swap = len(ware_cards(line.hand.elements())) <= len(ware_cards(other.hand.elements()))
        why = None if is_swap and ware_cards([name]) else general_merit(name, line)
        if why and all(_differs(why, general_merit(each, line)) for each in spared):
            yield why.about(name, _frame_for_having(name, line))


def _preferred(line: Projection, other: Projection) -> list[str]:
    """The cards in sight that it takes or spares with its first action, and the other does not."""
    (taken, shed), (other_taken, other_shed) = _opening(line), _opening(other)
    had = line.hand + Counter(line.me.utilities) + line.subjects("play", "buy", "sell")
    held = line.hand_now + Counter(line.me_now.utilities)
    in_all = other.subjects(*_GIVING_UP) - line.subjects(*_GIVING_UP)
    kept = (other_shed - shed) & in_all & held & had
    return list(kept if line.first.is_action else taken - other_taken + kept)


def _opening(line: Projection) -> tuple[Counter[str], Counter[str]]:
    """The cards that it takes and those that it gives up, until its next action."""
    steps = [line.first, *takewhile(lambda step: not step.is_action, line.steps[1:])]
    moves = [
        step.move
        for step in steps
        if step.move.subject in CARD_BY_NAME and step.decision.name != "crocodile-take"
        if step is line.first or step.decision.name != "make-way"
    ]
    taken = Counter(move.subject for move in moves if move.verb in ("take", "keep"))
    return taken, Counter(move.subject for move in moves if move.verb in _GIVING_UP)


def _differs(why: Idea, other: Idea | None) -> bool:
    """Whether the clause is not as true of the other card."""
    if other is None:
        return True
    if {why.kind, other.kind} <= {"is_distant", "is_unmatched"}:
        return int(why.figures["count"]) > int(other.figures["count"])
    return why.kind != other.kind and (why.kind, other.kind) != ("is_one_short", "is_ready")


def _frame_for_having(name: str, line: Projection) -> str:
    return "takes" if name in line.planned("take") else "keeps"


def _frame_for_sparing(name: str, line: Projection) -> str:
    """An action is explained by what the card buys, too."""
    steps = [step for step in line.steps if step.move.subject == name]
    user = next((step.decision.name for step in steps if step.move.verb in _GIVING_UP), None)
    if user is None:
        return "leaves"
    return _SPENDING.get(user, "spares") if line.first.is_action else "spares"


def _in_a_draft(line: Projection, other: Projection) -> Ideas:
    decision, name, rather = line.first.decision, line.first.move.subject, other.first.move.subject
    if decision.kind != "draft" or line.start.ruleset.is_solo:
        return
    for card in ware_cards([name]):
        if not lacking(card, line.them_now.wares):
            yield Idea.of("denies_sale", [name], gold=card.sell_price)
    if name == ELEPHANT.name and (mine := len(line.me_now.wares)) > len(line.them_now.wares):
        yield Idea.of("denies_draft", [name], count=mine, theirs=len(line.them_now.wares))
    if decision.cards.count(name) == 1 < decision.cards.count(rather):
        yield Idea.of("picks_only_copy", [name, rather])


def _nearer_card(line: Projection, chosen: list[str], spared: list[str]) -> Ideas:
    for card, rather in zip(ware_cards(chosen), ware_cards(spared), strict=False):
        near, far = (lacking(each, line.me_now.wares).total() for each in (card, rather))
        if near < far:
            yield Idea.of("picks_nearer_card", [card.name, rather.name], count=near, far=far)


def _stronger_utility(line: Projection, name: str, rather: str) -> Ideas:
    are_utilities = CARD_BY_NAME[name].kind == CARD_BY_NAME[rather].kind == UTILITY
    if are_utilities and guide_figures.is_less(rather, name, line.start):
        yield Idea.of("stronger_utility", [name, rather])


def better_table(line: Projection, other: Projection) -> Ideas:
    """Both end with as many utilities, but not the same."""
    ours, theirs = Counter(line.me.utilities), Counter(other.me.utilities)
    if ours.total() == theirs.total() and line.first.decision.kind != "draft":
        for name, rather in zip(ours - theirs, theirs - ours, strict=False):
            yield from _stronger_utility(line, name, rather)
    if ours.total() >= theirs.total():
        for name in other.planned("play") & line.hand:
            if CARD_BY_NAME[name].kind == UTILITY and any(
                step.decision.name == "make-way" for step in other.steps
            ):
                yield Idea.of("keeps_table", [name])


def known_draw(line: Projection, other: Projection) -> Ideas:
    """It gets a card that its player has seen in the deck."""
    for name in line.hand - line.hand_now - other.hand:
        is_unasked = name in line.start.deck and name not in line.first.decision.cards
        if is_unasked and line.new_cards <= other.new_cards:
            yield Idea.of("draws_known_card", [name])
