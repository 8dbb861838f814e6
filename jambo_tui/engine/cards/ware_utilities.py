"""Utilities that take, swap or return a ware."""

from typing import Final

from jambo_tui.engine.cards.utilities import DiscardCard, Utility
from jambo_tui.engine.core.card import NO_GAIN, Bounds, card_of
from jambo_tui.engine.core.moves import Move
from jambo_tui.engine.core.state import PlayerState, State
from jambo_tui.engine.core.step import Step
from jambo_tui.engine.core.wares import Ware, kinds_in, ware_of
from jambo_tui.engine.effects import dummy_effects, flow, market, piles, preconditions


class Drums(Utility):
    text = "Return one of your wares to draw a card."
    full_rule = "it returns its oldest ware, and draws a card"

    def use_obstacle(self, state: State) -> str:
        return preconditions.own_ware(state) or preconditions.card_available(state)

    def use(self, state: State) -> None:
        flow.ask(state, state.player, _DRUMS_RETURN)

    def flip_obstacle(self, state: State) -> str:
        return preconditions.dummys_ware(state)

    def flip_full(self, state: State) -> None:
        _DRUMS_RETURN.answer(state, state.player.row[0].return_move)


class DrumsReturn(Step):
    def options(self, state: State) -> list[Move]:
        return flow.returns(state.player)

    def answer(self, state: State, move: Move) -> None:
        market.return_to_supply(state, state.player, (ware_of(move),))
        piles.draw(state, state.player)
        flow.finish(state)


class Throne(Utility):
    text = "Swap one of your wares for one of your opponent's."
    solo_text = "Yours takes the other's place in its row."
    full_rule = "it swaps its oldest ware for one of yours of another kind, of your choice"

    def use_obstacle(self, state: State) -> str:
        return "" if _throne_takes(state) else "needs different wares on your stands and theirs"

    def use(self, state: State) -> None:
        flow.ask(state, state.player, _THRONE_TAKE)

    def flip_obstacle(self, state: State) -> str:
        row = state.player.row
        if row and not _throne_gives(state.opponent, row[0]):
            return f"you have no ware other than {row[0].name}"
        return preconditions.dummys_ware(state)

    def flip_full(self, state: State) -> None:
        state.chosen = state.player.row[0]
        flow.ask(state, state.opponent, _THRONE_SWAP)


def _throne_gives(giver: PlayerState, wanted: Ware) -> list[Move]:
    return [ware.give_move for ware in kinds_in(giver.wares) if ware is not wanted]


def _throne_takes(state: State) -> list[Move]:
    kinds = kinds_in(state.opponent.wares)
    return [ware.take_move for ware in kinds if _throne_gives(state.player, ware)]


class ThroneTake(Step):
    def options(self, state: State) -> list[Move]:
        return _throne_takes(state)

    def answer(self, state: State, move: Move) -> None:
        state.chosen = ware_of(move)
        flow.ask(state, state.player, _THRONE_GIVE)


class ThroneGive(Step):
    def options(self, state: State) -> list[Move]:
        assert state.chosen is not None
        return _throne_gives(state.decider, state.chosen)

    def answer(self, state: State, move: Move) -> None:
        taken, given, row = state.chosen, ware_of(move), list(state.opponent.row)
        assert taken is not None
        market.hand_over_ware(state, state.opponent, taken)
        market.hand_over_ware(state, state.player, given)
        if state.solo:
            row[row.index(taken)] = given
            state.opponent.row = tuple(row)
        flow.finish(state)


class ThroneSwap(ThroneGive):
    """The ware to give for the Dummy's oldest one. It joins the end of the Dummy's row."""

    def answer(self, state: State, move: Move) -> None:
        market.hand_over_ware(state, state.player, state.player.row[0])
        market.hand_over_ware(state, state.opponent, ware_of(move))
        flow.finish(state)


class Boat(Utility):
    text = "Discard a card to take a ware from the supply."
    dummy_rule = "boat"

    def use_obstacle(self, state: State) -> str:
        return (
            preconditions.card_in_hand(state)
            or preconditions.room(state)
            or preconditions.ware_in_supply(state)
        )

    def use(self, state: State) -> None:
        flow.ask(state, state.player, _BOAT_DISCARD)

    def flip(self, state: State) -> None:
        _trade_card_for_ware(state)
        self.play(state)

    def flip_full(self, state: State) -> None:
        _trade_card_for_ware(state)
        flow.finish(state)


def _trade_card_for_ware(state: State) -> None:
    dummy_effects.receive_last_kind(state, 1)
    piles.discard_stack_top(state, state.player)


class BoatDiscard(DiscardCard):
    def answer(self, state: State, move: Move) -> None:
        piles.discard_from_hand(state, state.player, card_of(move))
        flow.ask(state, state.player, _TAKE_WARE)


class LeopardStatue(Utility):
    text = "Pay 2 gold to take a ware from the supply."
    full_rule = "it pays 2 gold for a ware of its last kind"

    def use_obstacle(self, state: State) -> str:
        return (
            preconditions.two_gold(state)
            or preconditions.room(state, 2)
            or preconditions.ware_in_supply(state)
        )

    def use(self, state: State) -> None:
        market.pay(state, state.player, 2)
        flow.ask(state, state.player, _TAKE_WARE)

    def flip_obstacle(self, state: State) -> str:
        return preconditions.purchase_of_last_kind(state, 2)

    def flip_full(self, state: State) -> None:
        market.pay(state, state.player, 2)
        dummy_effects.receive_last_kind(state, 1)
        flow.finish(state)


_TAKE_WARE: Final = flow.TakeFromSupply(40, "take-ware", "Take a ware from the supply")
_DRUMS_RETURN: Final = DrumsReturn(14, "drums", "Return a ware, to draw a card")
_THRONE_TAKE: Final = ThroneTake(42, "throne-take", "Choose one of their wares")
_THRONE_GIVE: Final = ThroneGive(41, "throne-give", "Choose one of yours to give for it")
_THRONE_SWAP: Final = ThroneSwap(47, "throne-swap", "Give the Dummy a ware for its oldest")
_BOAT_DISCARD: Final = BoatDiscard(4, "boat", "Discard a card, to take a ware")

DRUMS: Final = Drums(21, "drums", 3, "a card for a ware", NO_GAIN)
THRONE: Final = Throne(22, "throne", 2, "swaps a ware", Bounds(gold=0, wares=1))
BOAT: Final = Boat(23, "boat", 2, "a ware for a card", Bounds(gold=0, wares=1))
LEOPARD_STATUE: Final = LeopardStatue(
    28, "leopard-statue", 2, "a ware for 2 gold", Bounds(gold=0, wares=1)
)
