"""Utilities: laid out for one action, then used once a turn for one action each.

These deal in cards. The others are in `ware_utilities`.
"""

from typing import Final

from jambo_tui.engine.core.card import NO_GAIN, UTILITY, WARE_CARD, Bounds, Card, card_of, designs
from jambo_tui.engine.core.moves import CHOOSE_GOLD, DONE, Move
from jambo_tui.engine.core.state import MAX_UTILITIES, START, PlayerState, State
from jambo_tui.engine.core.step import Step
from jambo_tui.engine.effects import dummy_effects, flow, market, piles, preconditions
from jambo_tui.engine.events import TABLE, only


class Utility(Card):
    kind = UTILITY
    dummy_rule = "set-aside"

    def play(self, state: State) -> None:
        if len(state.player.utilities) == MAX_UTILITIES and not state.player.is_dummy:
            flow.ask(state, state.player, _MAKE_WAY)
        else:
            piles.lay_out(state, state.player, self)
            flow.settle(state)

    def flip(self, state: State) -> None:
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
    among_utilities = True
    among_own_utilities = True

    def options(self, state: State) -> list[Move]:
        return [card.discard_move for card in designs(list(state.player.utilities))]

    def answer(self, state: State, move: Move) -> None:
        piles.discard_utility(state, state.player, card_of(move))
        as_utility(state.played).play(state)


class DiscardCard(Step):
    """A card from the hand is the price of a utility."""

    def __init__(self, id: int, name: str, prompt: str) -> None:
        super().__init__(id, name, prompt, from_hand=True)

    def options(self, state: State) -> list[Move]:
        return flow.discards(state.player)


class Well(Utility):
    text = "Pay 1 gold to draw a card."
    full_rule = "it draws a card"

    def use_obstacle(self, state: State) -> str:
        return preconditions.card_available(state) if state.player.gold >= 1 else "needs 1 gold"

    def use(self, state: State) -> None:
        market.pay(state, state.player, 1)
        piles.draw(state, state.player)
        flow.finish(state)

    def flip_obstacle(self, state: State) -> str:
        return preconditions.card_in_deck(state)

    def flip_full(self, state: State) -> None:
        piles.draw(state, state.player)
        flow.finish(state)


class Scale(Utility):
    text = "Draw 2 cards: keep one and give your opponent the other."
    full_rule = "it draws a card, and then you do"

    def use_obstacle(self, state: State) -> str:
        return "" if state.cards_available >= 2 else "needs 2 cards in the deck and discard pile"

    def use(self, state: State) -> None:
        piles.stock_deck(state, 2)
        flow.show_and_ask(state, _SCALE_KEEP)

    def flip_obstacle(self, state: State) -> str:
        return preconditions.card_in_deck(state)

    def flip_full(self, state: State) -> None:
        piles.draw(state, state.player)
        piles.draw(state, state.opponent)
        flow.finish(state)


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
    full_rule = "it sets the Mask aside, to take the top discard as your turn begins"

    def use_obstacle(self, state: State) -> str:
        if state.phase != START:
            return "only before you draw or play"
        return preconditions.card_in_hand(state) if state.discard else "the discard pile is empty"

    def use(self, state: State) -> None:
        flow.ask(state, state.player, _MASK_DISCARD)

    def use_set_aside(self, state: State, dummy: PlayerState) -> None:
        obstacle = "" if state.discard else "the discard pile is empty"
        dummy_effects.announce(state, self, "full-mask-due", obstacle)
        if not obstacle:
            piles.put_top_discard_beneath(state, dummy)
        piles.discard_utility(state, dummy, self)


class MaskDiscard(DiscardCard):
    takes_top_discard = True

    def answer(self, state: State, move: Move) -> None:
        # In this order, a card that is swapped for its like stays known to the opponent.
        top = state.discard[-1]
        piles.discard_from_hand(state, state.player, card_of(move))
        piles.recover(state, state.player, top)
        flow.finish(state)


class Supplies(Utility):
    text = "Pay 1 gold or discard a card. Turn up cards until a ware card shows, and keep it."
    full_rule = "it turns up cards until a ware card shows, and stacks that"

    def use_obstacle(self, state: State) -> str:
        if state.player.gold < 1 and not state.player.hand:
            return "needs 1 gold or a card in your hand"
        return preconditions.card_available(state)

    def use(self, state: State) -> None:
        flow.ask(state, state.player, _SUPPLIES_PAYMENT)

    def flip_obstacle(self, state: State) -> str:
        return preconditions.card_in_deck(state)

    def flip_full(self, state: State) -> None:
        _find_ware_card(state)
        flow.finish(state)


def _find_ware_card(state: State) -> None:
    passed_over: list[Card] = []
    while state.cards_available > 0:
        card = piles.turn_up(state)
        if card.kind == WARE_CARD:
            piles.gain(state, state.player, card, TABLE)
            break
        passed_over.append(card)
    for card in passed_over:
        piles.discard(state, card)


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
        _find_ware_card(state)
        flow.finish(state)


class Kettle(Utility):
    text = "Discard 1 or 2 cards, and draw as many."
    full_rule = "it draws 2 cards"

    def use_obstacle(self, state: State) -> str:
        return preconditions.card_in_hand(state)

    def use(self, state: State) -> None:
        flow.ask(state, state.player, _KETTLE_DISCARD)

    def flip_obstacle(self, state: State) -> str:
        return preconditions.card_in_deck(state)

    def flip_full(self, state: State) -> None:
        piles.draw(state, state.player, 2)
        flow.finish(state)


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


class Weapons(Utility):
    text = "Discard a card to take 2 gold."
    full_rule = "it makes you discard a card"

    def use_obstacle(self, state: State) -> str:
        return preconditions.card_in_hand(state)

    def use(self, state: State) -> None:
        flow.ask(state, state.player, _WEAPONS_DISCARD)

    def flip_obstacle(self, state: State) -> str:
        return preconditions.card_in_your_hand(state)

    def flip_full(self, state: State) -> None:
        dummy_effects.force_discard(state)


class WeaponsDiscard(DiscardCard):
    def answer(self, state: State, move: Move) -> None:
        piles.discard_from_hand(state, state.player, card_of(move))
        market.earn(state, state.player, 2)
        flow.finish(state)


_MAKE_WAY: Final = MakeWay(25, "make-way", "You may have only 3 utilities: discard one")
_SCALE_KEEP: Final = ScaleKeep(34, "scale", "Keep one card; they get the other", 2)
_MASK_DISCARD: Final = MaskDiscard(26, "mask", "Swap a card for the top discard")
_SUPPLIES_PAYMENT: Final = SuppliesPayment(38, "supplies", "Discard a card, or pay 1 gold")
_KETTLE_DISCARD: Final = KettleDiscard(22, "kettle", "Discard one or two cards, to draw as many")
_WEAPONS_DISCARD: Final = WeaponsDiscard(43, "weapons", "Discard a card, for 2 gold")

WELL: Final = Well(20, "well", 3, "a card for 1 gold", NO_GAIN)
SCALE: Final = Scale(24, "scale", 2, "draw 2, give 1", NO_GAIN)
MASK: Final = Mask(25, "mask", 2, "takes top discard", NO_GAIN)
SUPPLIES: Final = Supplies(26, "supplies", 2, "finds a ware card", NO_GAIN)
KETTLE: Final = Kettle(27, "kettle", 2, "redraws 1-2 cards", NO_GAIN)
WEAPONS: Final = Weapons(29, "weapons", 2, "2 gold for a card", Bounds(gold=2, wares=0))
