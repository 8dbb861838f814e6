"""Receiving the wares of the lot, which may not all fit. The card's effect then resumes."""

from typing import Final

from jambo_tui.engine.core.moves import PASS, Move
from jambo_tui.engine.core.state import PlayerState, State
from jambo_tui.engine.core.step import Step
from jambo_tui.engine.core.wares import Ware, counts_of, ware_of
from jambo_tui.engine.effects import flow, market


def receive_lot(state: State, player: PlayerState) -> None:
    if player.is_dummy:
        dummy_receives_lot(state, player)
    elif len(state.lot) <= player.free_spaces:
        market.take_from_lot(state, player, state.lot)
    elif player.has_room():
        flow.ask(state, player, _PLACE)
        return
    market.return_lot(state)
    flow.resume(state)


def dummy_receives_lot(state: State, dummy: PlayerState) -> None:
    while state.lot and dummy.has_room():
        _place(state, dummy, state.lot[0])
    market.return_lot(state)


def _place(state: State, player: PlayerState, ware: Ware) -> None:
    market.pay_fee(state, player)
    market.take_from_lot(state, player, (ware,))


class PlaceWare(Step):
    def options(self, state: State) -> list[Move]:
        moves = flow.takes(counts_of(state.lot))
        if state.decider.free_spaces == 0:
            moves.append(PASS)
        return moves

    def describe(self, state: State, move: Move) -> str:
        return "Leave the last space empty" if move is PASS else ""

    def answer(self, state: State, move: Move) -> None:
        if move is PASS:
            market.return_lot(state)
        else:
            _place(state, state.decider, ware_of(move))
        receive_lot(state, state.decider)


class TakePair(Step):
    """Name a kind, and receive two of it."""

    leads_to_wares = True

    def options(self, state: State) -> list[Move]:
        return flow.takes(state.supply)

    def answer(self, state: State, move: Move) -> None:
        market.add_to_lot(state, ware_of(move), 2)
        receive_lot(state, state.decider)


_PLACE: Final = PlaceWare(30, "place", "Free spaces are short: place the wares one by one")
TAKE_PAIR: Final = TakePair(39, "take-pair", "Choose a kind of ware, and receive two of it")
