"""The Dummy's turn in the solo game. How your own cards treat it is with each card."""

from typing import Final

from jambo_tui.engine.cards.animals import CROCODILE
from jambo_tui.engine.cards.people import BASKET_MAKER, BASKET_PRICE, DANCER, PORTUGUESE, WISE_MAN
from jambo_tui.engine.cards.reactions import RAIN_MAKER_REACTION, Reaction
from jambo_tui.engine.cards.trade import SMALL_STAND, WareCard
from jambo_tui.engine.cards.utilities import BOAT, as_utility
from jambo_tui.engine.core.card import UTILITY, Card
from jambo_tui.engine.core.moves import END, FLIP, Move
from jambo_tui.engine.core.state import SOLO_RUTHLESS, State
from jambo_tui.engine.core.step import Step
from jambo_tui.engine.core.wares import Ware
from jambo_tui.engine.effects import flow, market, piles, receiving, tableau
from jambo_tui.engine.events import DummyRuleApplied
from jambo_tui.engine.rules import turn

RULES: Final = {
    "sell": "it sells if it has two of the card's wares (four for All six)",
    "sell-any": "it sells if it has any two wares (four for All six)",
    "buy": "it buys if it cannot sell",
    "restock": "it restocks if it can neither sell nor buy",
    "build": "it builds a stand if it can pay",
    "basket": "it pays 2 gold for two wares of its last kind, if it can",
    "boat": "it takes a ware of its last kind and loses its next card",
    "dancer": "it sells its three oldest wares for 4 gold each",
    "portuguese": "it sells all its wares for 2 gold each",
    "wise-man": "it takes 3 gold",
    "set-aside": "it sets utilities aside and never uses them",
    "nothing": "it has no use for this card",
}


class DummyTurn(Step):
    def options(self, state: State) -> list[Move]:
        return [FLIP] if state.player.hand else [END]

    def answer(self, state: State, move: Move) -> None:
        if move is END:
            turn.end_turn(state)
            return
        card = state.player.hand[-1]
        turn.put_in_play(state, card)
        if isinstance(card, WareCard):
            _trade(state, card)
            RAIN_MAKER_REACTION.follow_trade(state, card)
        elif card.kind == UTILITY:
            _CROCODILE_REACTION.offer(state)
        elif card is SMALL_STAND:
            _build(state)
        else:
            _meet(state, card)
            flow.finish(state)


def _announce(state: State, rule: str) -> None:
    if state.events is not None and state.played is not None:
        state.events.append(DummyRuleApplied(state.played.name, rule))


def _trade(state: State, card: WareCard) -> None:
    dummy = state.player
    ruthless = state.variant == SOLO_RUTHLESS
    needed = 2 * len(card.wares) // 3
    for_sale = (dummy.row if ruthless else _within(dummy.row, card.heap))[:needed]
    if len(for_sale) == needed:
        _announce(state, "sell-any" if ruthless else "sell")
        market.return_to_supply(state, dummy, for_sale)
        market.earn(state, dummy, card.sell_price, "trade")
    elif not card.buy_obstacle(state):
        _announce(state, "buy")
        card.buy(state)
    else:
        _announce(state, "restock")
        _cash_in(state, dummy.row, 1)
        market.take_from_supply(state, dummy, _within(card.wares, state.supply))


def _within(wares: tuple[Ware, ...], heap: int) -> tuple[Ware, ...]:
    """Going down `wares`, those for which the heap still has one."""
    found: list[Ware] = []
    for ware in wares:
        if ware.count_in(heap) > 0:
            heap -= ware.one
            found.append(ware)
    return tuple(found)


def _cash_in(state: State, wares: tuple[Ware, ...], gold_each: int) -> None:
    market.return_to_supply(state, state.player, wares)
    market.earn(state, state.player, gold_each * len(wares))


def _build(state: State) -> None:
    _announce(state, "build")
    if SMALL_STAND.obstacle(state):
        flow.finish(state)
    else:
        SMALL_STAND.play(state)


def _meet(state: State, card: Card) -> None:
    dummy = state.player
    if card is BASKET_MAKER:
        _announce(state, "basket")
        in_supply = market.last_kind(state, dummy).count_in(state.supply) > 0
        if in_supply and not card.obstacle(state):
            market.pay(state, dummy, BASKET_PRICE)
            _receive_last_kind(state, 2)
    elif card is DANCER:
        _announce(state, "dancer")
        _cash_in(state, dummy.row[:3], 4)
    elif card is PORTUGUESE:
        _announce(state, "portuguese")
        _cash_in(state, dummy.row, 2)
    elif card is WISE_MAN:
        _announce(state, "wise-man")
        market.earn(state, dummy, 3)
    else:
        _announce(state, "nothing")


def _receive_last_kind(state: State, count: int) -> None:
    market.add_to_lot(state, market.last_kind(state, state.player), count)
    receiving.dummy_receives_lot(state, state.player)


class CrocodileReaction(Reaction):
    def declined(self, state: State) -> None:
        utility = as_utility(state.played)
        if utility is BOAT:
            _announce(state, "boat")
            _receive_last_kind(state, 1)
            piles.discard_stack_top(state, state.player)
        else:
            _announce(state, "set-aside")
        tableau.lay_out(state, state.player, utility)
        flow.settle(state)


DUMMY_TURN: Final = DummyTurn("flip", "The Dummy plays its stack")
_CROCODILE_REACTION: Final = CrocodileReaction(
    "crocodile-reaction", "The Dummy flips a utility", CROCODILE
)
