"""Going from one decision to the next, and the steps that several cards share."""

from typing import Final

from jambo_tui.engine.core import memory
from jambo_tui.engine.core.card import Card, designs
from jambo_tui.engine.core.moves import PASS, Move
from jambo_tui.engine.core.state import PlayerState, State
from jambo_tui.engine.core.step import Step
from jambo_tui.engine.core.wares import Ware, counts_of, kinds_in, ware_of
from jambo_tui.engine.effects import market, piles
from jambo_tui.engine.events import DECK, CardsShown, Place


def ask(state: State, player: PlayerState, step: Step) -> None:
    state.step = step
    state.to_move = player.seat


def show_and_ask(state: State, step: Step, place: Place = DECK) -> None:
    """Ask the active player something for which they get to see hidden cards."""
    ask(state, state.player, step)
    step.remind(state)
    if state.events is not None:
        names = tuple([card.name for card in step.shown(state)])
        state.events.append(CardsShown(state.active, names, place))


def resume(state: State) -> None:
    assert state.effect is not None
    state.effect.resume(state)


def finish(state: State) -> None:
    """End an effect: discard what was played."""
    if state.borrowed is not None:
        piles.discard(state, state.borrowed)
    if state.played is not None:
        piles.discard(state, state.played)
    settle(state)


def settle(state: State) -> None:
    """Return to the choice of an action. What was played has found its place."""
    state.step = None
    state.to_move = state.active
    state.played = None
    state.borrowed = None
    state.effect = None
    state.chosen = None
    state.picks = 0
    state.price = 0


def discards(player: PlayerState) -> list[Move]:
    return [card.discard_move for card in designs(player.hand)]


def takes(counts: int) -> list[Move]:
    return [ware.take_move for ware in kinds_in(counts)]


def returns(player: PlayerState) -> list[Move]:
    return [ware.return_move for ware in kinds_in(player.wares)]


class LookAtDeck(Step):
    """A choice among the deck's top cards, which stay on it until the choice is made."""

    among_seen_cards = True

    def __init__(self, id: int, name: str, prompt: str, depth: int) -> None:
        super().__init__(id, name, prompt)
        self.depth = depth

    def shown(self, state: State) -> list[Card]:
        return piles.deck_top(state, self.depth)

    def remind(self, state: State) -> None:
        player = state.decider
        if player.memory:
            player.memory = memory.saw_deck(player.memory, self.shown(state))


class TakeFromSupply(Step):
    """One ware of the player's choice ends the effect."""

    def options(self, state: State) -> list[Move]:
        return takes(state.supply)

    def answer(self, state: State, move: Move) -> None:
        market.pay_fee(state, state.player)
        market.take_from_supply(state, state.player, (ware_of(move),))
        finish(state)


def receive_lot(state: State, player: PlayerState) -> None:
    if player.is_dummy:
        dummy_receives_lot(state, player)
    elif len(state.lot) <= player.free_spaces:
        market.take_from_lot(state, player, state.lot)
    elif player.has_room():
        ask(state, player, _PLACE)
        return
    market.return_lot(state)
    resume(state)


def dummy_receives_lot(state: State, dummy: PlayerState) -> None:
    while state.lot and dummy.has_room():
        _place(state, dummy, state.lot[0])
    market.return_lot(state)


def _place(state: State, player: PlayerState, ware: Ware) -> None:
    market.pay_fee(state, player)
    market.take_from_lot(state, player, (ware,))


class PlaceWare(Step):
    def options(self, state: State) -> list[Move]:
        moves = takes(counts_of(state.lot))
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
        return takes(state.supply)

    def answer(self, state: State, move: Move) -> None:
        market.add_to_lot(state, ware_of(move), 2)
        receive_lot(state, state.decider)


_PLACE: Final = PlaceWare(30, "place", "You are short of space: place the wares one by one")
TAKE_PAIR: Final = TakePair(39, "take-pair", "Choose a kind of ware, and receive two of it")
