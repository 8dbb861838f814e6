"""The idea behind a plan, beside another. It rests only on the position and on the moves shown."""

from jambo_tui.coach.ideas import actions, answers, cards, holdings
from jambo_tui.coach.ideas.idea import Finder, Idea
from jambo_tui.coach.projection import Projection

__all__ = ["Idea", "idea_of"]

_IN_A_LAST_TURN: tuple[Finder, ...] = (actions.sales, actions.prices, actions.drawing)
_OF_MOVES: tuple[Finder, ...] = (*_IN_A_LAST_TURN, actions.card_effects, actions.attack)
_OF_HOLDINGS: tuple[Finder, ...] = (
    holdings.ready_sale,
    holdings.utilities,
    holdings.purchases,
    holdings.near_sale,
    holdings.picks,
    cards.picks,
    holdings.discards,
    holdings.stock,
    holdings.their_stock,
    holdings.hand,
    actions.swapping,
    actions.tempo,
    cards.animals,
    actions.clearing,
    actions.spare_actions,
    holdings.nearest_sale,
    holdings.distant_discard,
    actions.more_draws,
    cards.spare_wares,
    cards.auctions,
    cards.cheetah,
    cards.even_draft,
    actions.looking_first,
    holdings.cards_for_last_turn,
    holdings.idle_ware,
)


def idea_of(line: Projection, other: Projection, lot_worth: int | None) -> Idea | None:
    """The first that fits."""
    if line.comes_to_same_as(other):
        return Idea.of("same_result")
    if line.first.decision.kind == "auction" and not line.start.last_turn:
        return next(answers.bidding(line, other, lot_worth), None)
    finders = actions.ending, *_finders(line, other)
    return next((idea for finder in finders for idea in finder(line, other)), None)


def _finders(line: Projection, other: Projection) -> tuple[Finder, ...]:
    kind = line.first.decision.kind
    if kind == "reaction":
        return (answers.reaction,)
    if line.end.last_turn or other.end.last_turn:
        if line.end.active != line.seat:
            return actions.attack, holdings.their_stock
        if line.start.last_turn:
            return *_IN_A_LAST_TURN, actions.card_effects, actions.swapping, actions.more_draws
        return (actions.attack,)
    if kind == "draw":
        return actions.sales, answers.drawn_card
    if line.first.decision.name == "make-way":
        return actions.sales, cards.making_way, *_OF_MOVES, *_OF_HOLDINGS
    # A small gain is no reason for giving up a sale.
    if line.subjects("sell").total() < other.subjects("sell").total():
        return (
            actions.postponed_sale,
            *_OF_MOVES,
            holdings.ready_sale,
            holdings.utilities,
            cards.animals,
            holdings.cards_for_last_turn,
        )
    return _OF_MOVES + _OF_HOLDINGS
