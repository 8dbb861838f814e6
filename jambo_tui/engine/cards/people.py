"""People who bring cards. Others are in `ware_people`, `auctions` and `reactions`."""

from typing import Final

from jambo_tui.engine.cards.bases import Person
from jambo_tui.engine.core.card import NO_GAIN, UTILITY, Bounds, card_of, designs
from jambo_tui.engine.core.moves import (
    CHOOSE_CARDS,
    CHOOSE_DISCARD,
    CHOOSE_DRAW,
    CHOOSE_WARES,
    Move,
)
from jambo_tui.engine.core.state import State
from jambo_tui.engine.core.step import Step
from jambo_tui.engine.effects import flow, market, piles, preconditions
from jambo_tui.engine.events import only


class Psychic(Person):
    text = "Look at the deck's top 6 cards and take one. The rest stay in order."
    full_rule = "it discards its whole stack, for 2 gold a card"

    def obstacle(self, state: State) -> str:
        return preconditions.card_available(state)

    def play(self, state: State) -> None:
        piles.stock_deck(state)
        flow.show_and_ask(state, _PSYCHIC_TAKE)

    def flip_obstacle(self, state: State) -> str:
        return "" if state.player.hand else "its stack is empty"

    def flip_full(self, state: State) -> None:
        dummy = state.player
        count = len(dummy.hand)
        for _ in range(count):
            piles.discard_stack_top(state, dummy)
        market.earn(state, dummy, 2 * count)
        flow.finish(state)


class PsychicTake(flow.LookAtDeck):
    note = "From the top of the deck down. The others stay in this order."
    shows_deck_order = True

    def options(self, state: State) -> list[Move]:
        return [card.take_move for card in designs(self.shown(state))]

    def audience(self, state: State, move: Move) -> int:
        return only(state.to_move)

    def answer(self, state: State, move: Move) -> None:
        piles.pick_from_deck(state, state.player, card_of(move), self.depth)
        flow.finish(state)


ELDER_DRAWS_TO: Final = 5
ELDER_LEAVES: Final = 3


class TribalElder(Person):
    text = "Draw until you hold 5 cards, or make your opponent discard down to 3."
    solo_text = "It discards from the top of its stack."
    full_rule = "you discard down to 3 cards if you hold more; if not, it draws up to a stack of 5"

    def obstacle(self, state: State) -> str:
        if _elder_choices(state, len(state.player.hand) - 1):
            return ""
        return "you would draw nothing, and they would discard nothing"

    def play(self, state: State) -> None:
        flow.ask(state, state.player, _ELDER_CHOICE)

    def flip_obstacle(self, state: State) -> str:
        if _elder_choices(state, len(state.player.hand)):
            return ""
        return preconditions.card_in_deck(state) or "its stack has 5 cards or more"

    def flip_full(self, state: State) -> None:
        holds_many = len(state.opponent.hand) > ELDER_LEAVES
        _ELDER_CHOICE.answer(state, CHOOSE_DISCARD if holds_many else CHOOSE_DRAW)


def _elder_choices(state: State, hand_size: int) -> list[Move]:
    moves = [CHOOSE_DRAW] if hand_size < ELDER_DRAWS_TO and state.cards_available > 0 else []
    if len(state.opponent.hand) > ELDER_LEAVES:
        moves.append(CHOOSE_DISCARD)
    return moves


class ElderChoice(Step):
    def options(self, state: State) -> list[Move]:
        return _elder_choices(state, len(state.player.hand))

    def describe(self, state: State, move: Move) -> str:
        if move is CHOOSE_DRAW:
            return f"Draw {ELDER_DRAWS_TO - len(state.player.hand)}, to hold 5"
        return f"They discard {len(state.opponent.hand) - ELDER_LEAVES}, to hold 3"

    def answer(self, state: State, move: Move) -> None:
        opponent = state.opponent
        if move is CHOOSE_DRAW:
            piles.draw(state, state.player, ELDER_DRAWS_TO - len(state.player.hand))
            flow.finish(state)
        elif opponent.is_dummy:
            while len(opponent.hand) > ELDER_LEAVES:
                piles.discard_stack_top(state, opponent)
            flow.finish(state)
        else:
            flow.ask(state, opponent, _ELDER_DISCARD)


class ElderDiscard(Step):
    repeats = True

    def options(self, state: State) -> list[Move]:
        return flow.discards(state.decider)

    def answer(self, state: State, move: Move) -> None:
        piles.discard_from_hand(state, state.decider, card_of(move))
        if len(state.decider.hand) == ELDER_LEAVES:
            flow.finish(state)


class Carrier(Person):
    text = "Take 2 wares of one kind, or draw 2 cards. Your opponent gets the other."
    solo_text = "Its wares are of its last kind."
    full_rule = "it takes two wares of its last kind, and you draw 2 cards"

    def play(self, state: State) -> None:
        flow.ask(state, state.player, _CARRIER_CHOICE)

    def resume(self, state: State) -> None:
        if state.picks == 0:
            piles.draw(state, state.opponent, 2)
        flow.finish(state)

    def flip_full(self, state: State) -> None:
        _CARRIER_CHOICE.answer(state, CHOOSE_WARES)


class CarrierChoice(Step):
    leads_to_wares = True

    def options(self, state: State) -> list[Move]:
        return [CHOOSE_WARES, CHOOSE_CARDS]

    def describe(self, state: State, move: Move) -> str:
        if move is CHOOSE_WARES:
            return "Take 2 wares; they draw 2 cards"
        return "Draw 2 cards; they take 2 wares"

    def answer(self, state: State, move: Move) -> None:
        receiver = state.player
        if move is CHOOSE_CARDS:
            piles.draw(state, state.player, 2)
            state.picks = 1  # tells `resume` that the cards have been drawn
            receiver = state.opponent
        if receiver.is_dummy:
            market.add_to_lot(state, market.last_kind(state, receiver), 2)
            flow.receive_lot(state, receiver)
        elif receiver.has_room() and state.supply != 0:
            flow.ask(state, receiver, flow.TAKE_PAIR)
        else:
            flow.resume(state)


class Drummer(Person):
    text = "Take a utility from the discard pile into your hand."
    full_rule = "it stacks the discard pile's topmost utility"

    def obstacle(self, state: State) -> str:
        if piles.top_discarded_utility(state) is not None:
            return ""
        return "needs a utility in the discard pile"

    def play(self, state: State) -> None:
        flow.ask(state, state.player, _DRUMMER_TAKE)

    def flip_obstacle(self, state: State) -> str:
        return "the discard pile has no utility" if self.obstacle(state) else ""

    def flip_full(self, state: State) -> None:
        utility = piles.top_discarded_utility(state)
        assert utility is not None
        piles.recover(state, state.player, utility)
        flow.finish(state)


class DrummerTake(Step):
    def options(self, state: State) -> list[Move]:
        return [card.take_move for card in designs(state.discard) if card.kind == UTILITY]

    def answer(self, state: State, move: Move) -> None:
        piles.recover(state, state.player, card_of(move))
        flow.finish(state)


_PSYCHIC_TAKE: Final = PsychicTake(32, "psychic", "Take one of the deck's top cards", 6)
_ELDER_CHOICE: Final = ElderChoice(15, "elder-choice", "Draw cards, or make them discard")
_ELDER_DISCARD: Final = ElderDiscard(16, "elder-discard", "Discard until you hold 3 cards", True)
_CARRIER_CHOICE: Final = CarrierChoice(5, "carrier", "Choose what you get")
_DRUMMER_TAKE: Final = DrummerTake(13, "drummer", "Take a utility from the discard pile")

PSYCHIC: Final = Psychic(31, "psychic", 2, "best of 6 cards", NO_GAIN)
TRIBAL_ELDER: Final = TribalElder(32, "tribal-elder", 2, "fill or cut a hand", NO_GAIN)
CARRIER: Final = Carrier(39, "carrier", 1, "2 wares or 2 cards", Bounds(gold=0, wares=2))
DRUMMER: Final = Drummer(
    40, "drummer", 1, "fetches a utility", Bounds(gold=0, wares=0, searches_discard=True)
)
