"""Utilities: laid out for one action, then used once a turn for one action each."""

from typing import Final

from jambo_tui.engine.core.card import (
    NO_GAIN,
    UTILITY,
    WARE_CARD,
    Bounds,
    Card,
    card_of,
    cards_of_kind,
    designs,
)
from jambo_tui.engine.core.moves import CHOOSE_GOLD, DONE, Move
from jambo_tui.engine.core.state import MAX_UTILITIES, START, State
from jambo_tui.engine.core.step import Step
from jambo_tui.engine.core.wares import Ware, kinds_in, ware_of
from jambo_tui.engine.effects import dummy_effects, flow, market, piles, preconditions, tableau
from jambo_tui.engine.events import TABLE, only


class Utility(Card):
    kind = UTILITY

    def play(self, state: State) -> None:
        if len(state.player.utilities) == MAX_UTILITIES and not state.player.is_dummy:
            flow.ask(state, state.player, _MAKE_WAY)
        else:
            tableau.lay_out(state, state.player, self)
            flow.settle(state)

    def flip(self, state: State) -> None:
        dummy_effects.announce(state, "set-aside")
        self.play(state)

    def use_obstacle(self, state: State) -> str:
        """Why the active player cannot use it, supposing that it is unused. Empty if they can."""
        raise NotImplementedError

    def use(self, state: State) -> None:
        raise NotImplementedError


def as_utility(card: Card | None) -> Utility:
    assert isinstance(card, Utility)
    return card


class MakeWay(Step):
    def options(self, state: State) -> list[Move]:
        return [card.discard_move for card in designs(list(state.player.utilities))]

    def answer(self, state: State, move: Move) -> None:
        tableau.discard_utility(state, state.player, card_of(move))
        as_utility(state.played).play(state)


class DiscardCard(Step):
    """A card from the hand is the price of a utility."""

    def __init__(self, id: int, name: str, prompt: str) -> None:
        super().__init__(id, name, prompt, from_hand=True)

    def options(self, state: State) -> list[Move]:
        return flow.discards(state.player)


class Well(Utility):
    text = "Pay 1 gold to draw a card."

    def use_obstacle(self, state: State) -> str:
        return preconditions.card_available(state) if state.player.gold >= 1 else "needs 1 gold"

    def use(self, state: State) -> None:
        market.pay(state, state.player, 1)
        piles.draw(state, state.player)
        flow.finish(state)


class Drums(Utility):
    text = "Return one of your wares to draw a card."

    def use_obstacle(self, state: State) -> str:
        return preconditions.own_ware(state) or preconditions.card_available(state)

    def use(self, state: State) -> None:
        flow.ask(state, state.player, _DRUMS_RETURN)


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

    def use_obstacle(self, state: State) -> str:
        return "" if _throne_takes(state) else "needs unlike wares on your stands and theirs"

    def use(self, state: State) -> None:
        flow.ask(state, state.player, _THRONE_TAKE)


def _throne_gives(state: State, wanted: Ware) -> list[Move]:
    return [ware.give_move for ware in kinds_in(state.player.wares) if ware is not wanted]


def _throne_takes(state: State) -> list[Move]:
    return [ware.take_move for ware in kinds_in(state.opponent.wares) if _throne_gives(state, ware)]


class ThroneTake(Step):
    def options(self, state: State) -> list[Move]:
        return _throne_takes(state)

    def answer(self, state: State, move: Move) -> None:
        state.chosen = ware_of(move)
        flow.ask(state, state.player, _THRONE_GIVE)


class ThroneGive(Step):
    def options(self, state: State) -> list[Move]:
        assert state.chosen is not None
        return _throne_gives(state, state.chosen)

    def answer(self, state: State, move: Move) -> None:
        taken, given, row = state.chosen, ware_of(move), list(state.opponent.row)
        assert taken is not None
        market.hand_over_ware(state, state.opponent, taken)
        market.hand_over_ware(state, state.player, given)
        if state.solo:
            row[row.index(taken)] = given
            state.opponent.row = tuple(row)
        flow.finish(state)


class Boat(Utility):
    text = "Discard a card to take a ware from the supply."
    spaces_needed = 1

    def use_obstacle(self, state: State) -> str:
        return (
            preconditions.card_in_hand(state)
            or preconditions.room(state)
            or preconditions.ware_in_supply(state)
        )

    def use(self, state: State) -> None:
        flow.ask(state, state.player, _BOAT_DISCARD)

    def flip(self, state: State) -> None:
        dummy_effects.announce(state, "boat")
        dummy_effects.receive_last_kind(state, 1)
        piles.discard_stack_top(state, state.player)
        self.play(state)


class BoatDiscard(DiscardCard):
    def answer(self, state: State, move: Move) -> None:
        piles.discard_from_hand(state, state.player, card_of(move))
        flow.ask(state, state.player, _TAKE_WARE)


class Scale(Utility):
    text = "Draw 2 cards: keep one and give your opponent the other."

    def use_obstacle(self, state: State) -> str:
        return "" if state.cards_available >= 2 else "needs 2 cards in the deck and discard pile"

    def use(self, state: State) -> None:
        piles.stock_deck(state, 2)
        flow.show_and_ask(state, _SCALE_KEEP)


class ScaleKeep(flow.LookAtDeck):
    def options(self, state: State) -> list[Move]:
        return [card.keep_move for card in designs(self.shown(state))]

    def audience(self, state: State, move: Move) -> int:
        return only(state.to_move)

    def answer(self, state: State, move: Move) -> None:
        piles.share_top_two(state, state.player, card_of(move))
        flow.finish(state)


class Mask(Utility):
    text = "Before you draw or play, swap a card in your hand for the top discard."

    def use_obstacle(self, state: State) -> str:
        if state.phase != START:
            return "only before you draw or play"
        return preconditions.card_in_hand(state) if state.discard else "the discard pile is empty"

    def use(self, state: State) -> None:
        flow.ask(state, state.player, _MASK_DISCARD)


class MaskDiscard(DiscardCard):
    def answer(self, state: State, move: Move) -> None:
        # In this order, a card that is swapped for its like stays known to the opponent.
        top = state.discard[-1]
        piles.discard_from_hand(state, state.player, card_of(move))
        piles.recover(state, state.player, top)
        flow.finish(state)


class Supplies(Utility):
    text = "Pay 1 gold or discard a card. Turn up cards until a ware card shows, and keep it."

    def use_obstacle(self, state: State) -> str:
        if state.player.gold < 1 and not state.player.hand:
            return "needs 1 gold or a card in your hand"
        return preconditions.card_available(state)

    def use(self, state: State) -> None:
        flow.ask(state, state.player, _SUPPLIES_PAYMENT)


class SuppliesPayment(DiscardCard):
    def options(self, state: State) -> list[Move]:
        moves = flow.discards(state.player)
        if state.player.gold >= 1:
            moves.append(CHOOSE_GOLD)
        return moves

    def describe(self, state: State, move: Move) -> str:
        return "Pay instead" if move is CHOOSE_GOLD else ""

    def answer(self, state: State, move: Move) -> None:
        if move is CHOOSE_GOLD:
            market.pay(state, state.player, 1)
        else:
            piles.discard_from_hand(state, state.player, card_of(move))
        passed_over: list[Card] = []
        while state.cards_available > 0:
            card = piles.turn_up(state)
            if card.kind == WARE_CARD:
                piles.gain(state, state.player, card, TABLE)
                break
            passed_over.append(card)
        for card in passed_over:
            piles.discard(state, card)
        flow.finish(state)


class Kettle(Utility):
    text = "Discard 1 or 2 cards, and draw as many."

    def use_obstacle(self, state: State) -> str:
        return preconditions.card_in_hand(state)

    def use(self, state: State) -> None:
        flow.ask(state, state.player, _KETTLE_DISCARD)


class KettleDiscard(DiscardCard):
    def options(self, state: State) -> list[Move]:
        moves = flow.discards(state.player)
        if state.picks > 0:
            moves.append(DONE)
        return moves

    def describe(self, state: State, move: Move) -> str:
        return "Discard no more, and draw 1" if move is DONE else ""

    def answer(self, state: State, move: Move) -> None:
        if move is not DONE:
            piles.discard_from_hand(state, state.player, card_of(move))
            state.picks += 1
        if move is DONE or state.picks == 2:
            piles.draw(state, state.player, state.picks)
            flow.finish(state)


class LeopardStatue(Utility):
    text = "Pay 2 gold to take a ware from the supply."
    spaces_needed = 1

    def use_obstacle(self, state: State) -> str:
        return (
            preconditions.two_gold(state)
            or preconditions.room(state, 2)
            or preconditions.ware_in_supply(state)
        )

    def use(self, state: State) -> None:
        market.pay(state, state.player, 2)
        flow.ask(state, state.player, _TAKE_WARE)


class Weapons(Utility):
    text = "Discard a card to take 2 gold."

    def use_obstacle(self, state: State) -> str:
        return preconditions.card_in_hand(state)

    def use(self, state: State) -> None:
        flow.ask(state, state.player, _WEAPONS_DISCARD)


class WeaponsDiscard(DiscardCard):
    def answer(self, state: State, move: Move) -> None:
        piles.discard_from_hand(state, state.player, card_of(move))
        market.earn(state, state.player, 2)
        flow.finish(state)


_MAKE_WAY: Final = MakeWay(25, "make-way", "Three utilities are the limit: discard one")
_TAKE_WARE: Final = flow.TakeFromSupply(40, "take-ware", "Take a ware from the supply")
_DRUMS_RETURN: Final = DrumsReturn(14, "drums", "Return a ware, to draw a card")
_THRONE_TAKE: Final = ThroneTake(42, "throne-take", "Choose one of their wares")
_THRONE_GIVE: Final = ThroneGive(41, "throne-give", "Choose one of yours to give for it")
_BOAT_DISCARD: Final = BoatDiscard(4, "boat", "Discard a card, to take a ware")
_SCALE_KEEP: Final = ScaleKeep(34, "scale", "Keep one card; they get the other", 2)
_MASK_DISCARD: Final = MaskDiscard(26, "mask", "Swap a card for the top discard")
_SUPPLIES_PAYMENT: Final = SuppliesPayment(38, "supplies", "Discard a card, or pay 1 gold")
_KETTLE_DISCARD: Final = KettleDiscard(22, "kettle", "Discard one or two cards, to draw as many")
_WEAPONS_DISCARD: Final = WeaponsDiscard(43, "weapons", "Discard a card, for 2 gold")

WELL: Final = Well(20, "well", 3, "a card for 1 gold", NO_GAIN)
DRUMS: Final = Drums(21, "drums", 3, "a card for a ware", NO_GAIN)
THRONE: Final = Throne(22, "throne", 2, "swaps a ware", Bounds(gold=0, wares=1))
BOAT: Final = Boat(23, "boat", 2, "a ware for a card", Bounds(gold=0, wares=1))
SCALE: Final = Scale(24, "scale", 2, "a card each", NO_GAIN)
MASK: Final = Mask(25, "mask", 2, "takes top discard", NO_GAIN)
SUPPLIES: Final = Supplies(26, "supplies", 2, "finds a ware card", NO_GAIN)
KETTLE: Final = Kettle(27, "kettle", 2, "redraws 1-2 cards", NO_GAIN)
LEOPARD_STATUE: Final = LeopardStatue(
    28, "leopard-statue", 2, "a ware for 2 gold", Bounds(gold=0, wares=1)
)
WEAPONS: Final = Weapons(29, "weapons", 2, "2 gold for a card", Bounds(gold=2, wares=0))
UTILITIES: Final = cards_of_kind(UTILITY)
