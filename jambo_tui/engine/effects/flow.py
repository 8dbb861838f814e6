"""Going from one decision to the next, and the steps that several cards share."""

from jambo_tui.engine.core import memory
from jambo_tui.engine.core.card import Card, designs
from jambo_tui.engine.core.moves import Move
from jambo_tui.engine.core.state import PlayerState, State
from jambo_tui.engine.core.step import Step
from jambo_tui.engine.core.wares import kinds_in, ware_of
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
