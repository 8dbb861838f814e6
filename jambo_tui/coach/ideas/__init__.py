"""The idea behind a plan, beside another. It rests only on the position and on the moves shown."""

from jambo_tui.coach.ideas import (
    actions,
    answers,
    attacks,
    balance,
    cards,
    effects,
    endings,
    holdings,
)
from jambo_tui.coach.ideas.idea import Finder, Idea
from jambo_tui.coach.projection import Projection
from jambo_tui.engine.cards.catalog import CARD_BY_NAME

__all__ = ["Idea", "idea_of"]

_IN_A_LAST_TURN: tuple[Finder, ...] = (actions.sales, actions.prices, actions.drawing)
_TO_CATCH_UP: tuple[Finder, ...] = (
    actions.card_effects,
    holdings.ready_sale,
    holdings.near_sale,
    answers.lot_for_sale,
    effects.auctioned_wares,
    cards.choice,
    actions.swapping,
    actions.more_draws,
    actions.spare_actions,
)
_OF_MOVES: tuple[Finder, ...] = (*_IN_A_LAST_TURN, actions.card_effects, attacks.attack)
_OF_A_CHOICE: tuple[Finder, ...] = (actions.sales, actions.prices, balance.free_gold, cards.choice)
_WORTH_A_SALE: tuple[Finder, ...] = (
    holdings.utilities,
    effects.animals,
    holdings.known_threat,
    balance.near_the_goal,
    balance.trade_off,
    holdings.ready_sale,
    cards.better_table,
    effects.saving,
    actions.spare_actions,
)
_OF_HOLDINGS: tuple[Finder, ...] = (
    holdings.ready_sale,
    effects.auctioned_wares,
    holdings.utilities,
    holdings.purchases,
    holdings.near_sale,
    cards.choice,
    holdings.known_threat,
    holdings.stock,
    holdings.their_stock,
    effects.saving,
    cards.known_draw,
    holdings.hand,
    actions.tempo,
    actions.running_out,
    actions.swapping,
    effects.animals,
    actions.clearing,
    cards.better_table,
    holdings.nearest_sale,
    holdings.common_ware,
    effects.spare_wares,
    effects.cheetah,
    effects.carrier,
    actions.looking_first,
    holdings.idle_ware,
    balance.near_the_goal,
    actions.spare_actions,
    balance.trade_off,
    actions.more_cards,
    effects.playing,
    cards.general_choice,
    actions.more_draws,
    balance.bonus,
)


def idea_of(line: Projection, other: Projection, lot_worth: int | None) -> Idea | None:
    """The first that fits."""
    if line.comes_to_same_as(other):
        return Idea.of("same_result")
    if line.first.decision.kind == "auction" and not line.start.last_turn:
        return next(answers.bidding(line, other, lot_worth), None)
    finders = endings.ending, *_finders(line, other)
    idea = next((idea for finder in finders for idea in finder(line, other)), None)
    aside = next(actions.postponed_sale(line, other), None)
    if idea is None:
        return aside and aside.about(aside.cards[0], "waits")
    return idea if idea.kind == "draws_and_sells_later" else idea._replace(aside=aside)


def _finders(line: Projection, other: Projection) -> tuple[Finder, ...]:
    decision = line.first.decision
    if decision.kind == "reaction":
        return (answers.reaction,)
    if line.end.last_turn or other.end.last_turn:
        if line.end.active != line.seat:
            return endings.holding_back, attacks.attack, holdings.their_stock
        if line.start.last_turn:
            return *_IN_A_LAST_TURN, *_TO_CATCH_UP
        return endings.holding_back, attacks.attack, actions.looking_first
    if decision.kind == "draw":
        return actions.sales, answers.drawn_card, cards.known_draw, balance.trade_off
    # The choice of a card is explained by that card, not by what else the lines do.
    is_choice = not line.first.is_action and line.first.move.subject in CARD_BY_NAME
    if is_choice and decision.name != "crocodile-take":
        return *_OF_A_CHOICE, *_OF_MOVES, *_OF_HOLDINGS
    # A small gain is no reason for giving up a sale.
    if line.subjects("sell").total() < other.subjects("sell").total():
        return *_OF_MOVES, *_WORTH_A_SALE
    return _OF_MOVES + _OF_HOLDINGS
