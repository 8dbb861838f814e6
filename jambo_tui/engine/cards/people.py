"""People who help the player who plays them. Others are in `merchants` and `reactions`."""

from typing import Final

from jambo_tui.engine.cards.bases import Person
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.core.card import NO_GAIN, UTILITY, Bounds, card_of, designs
from jambo_tui.engine.core.moves import (
    CHOOSE_CARDS,
    CHOOSE_DISCARD,
    CHOOSE_DRAW,
    CHOOSE_WARES,
    DONE,
    Move,
)
from jambo_tui.engine.core.state import PlayerState, State
from jambo_tui.engine.core.step import Step
from jambo_tui.engine.core.wares import WARES, Ware, kinds_in, ware_of
from jambo_tui.engine.effects import dummy_effects, flow, market, piles, preconditions, receiving
from jambo_tui.engine.events import only


class Shaman(Person):
    text = "Swap all your wares of one kind for as many of another kind from the supply."

    def obstacle(self, state: State) -> str:
        if _shaman_returns(state):
            return ""
        return preconditions.own_ware(state) or "the supply has too few of every other kind"

    def play(self, state: State) -> None:
        flow.ask(state, state.player, _SHAMAN_RETURN)


def _shaman_swaps(state: State, old: Ware) -> list[Move]:
    count = old.count_in(state.player.wares)
    return [
        new.take_move for new in WARES if new is not old and new.count_in(state.supply) >= count
    ]


def _shaman_returns(state: State) -> list[Move]:
    return [old.return_move for old in kinds_in(state.player.wares) if _shaman_swaps(state, old)]


class ShamanReturn(Step):
    def options(self, state: State) -> list[Move]:
        return _shaman_returns(state)

    def answer(self, state: State, move: Move) -> None:
        state.chosen = ware_of(move)
        flow.ask(state, state.player, _SHAMAN_TAKE)


class ShamanTake(Step):
    def options(self, state: State) -> list[Move]:
        assert state.chosen is not None
        return _shaman_swaps(state, state.chosen)

    def answer(self, state: State, move: Move) -> None:
        assert state.chosen is not None
        count = state.chosen.count_in(state.player.wares)
        market.return_to_supply(state, state.player, tuple([state.chosen] * count))
        market.take_from_supply(state, state.player, tuple([ware_of(move)] * count))
        flow.finish(state)


class Psychic(Person):
    text = "Look at the deck's top 6 cards and take one. The rest stay in order."

    def obstacle(self, state: State) -> str:
        return preconditions.card_available(state)

    def play(self, state: State) -> None:
        piles.stock_deck(state)
        flow.show_and_ask(state, _PSYCHIC_TAKE)


class PsychicTake(flow.LookAtDeck):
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

    def obstacle(self, state: State) -> str:
        if _elder_choices(state, len(state.player.hand) - 1):
            return ""
        return "you would draw nothing, and they would discard nothing"

    def play(self, state: State) -> None:
        flow.ask(state, state.player, _ELDER_CHOICE)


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
    def options(self, state: State) -> list[Move]:
        return flow.discards(state.decider)

    def answer(self, state: State, move: Move) -> None:
        piles.discard_from_hand(state, state.decider, card_of(move))
        if len(state.decider.hand) == ELDER_LEAVES:
            flow.finish(state)


class WiseMan(Person):
    text = "For the rest of this turn, you buy for 2 gold less and sell for 2 more."

    def play(self, state: State) -> None:
        state.wise_men += 1
        flow.finish(state)

    def flip(self, state: State) -> None:
        dummy_effects.announce(state, "wise-man")
        market.earn(state, state.player, 3)
        flow.finish(state)


class Portuguese(Person):
    text = "Sell as many of your wares as you like, for 2 gold each."

    def obstacle(self, state: State) -> str:
        return preconditions.own_ware(state)

    def play(self, state: State) -> None:
        flow.ask(state, state.player, _PORTUGUESE_SALE)

    def flip(self, state: State) -> None:
        dummy_effects.announce(state, "portuguese")
        dummy_effects.sell_each(state, state.player.row, 2)
        flow.finish(state)


class PortugueseSale(Step):
    def options(self, state: State) -> list[Move]:
        moves = flow.returns(state.player)
        if state.picks > 0:
            moves.append(DONE)
        return moves

    def describe(self, state: State, move: Move) -> str:
        return "Sell no more" if move is DONE else ""

    def answer(self, state: State, move: Move) -> None:
        if move is DONE:
            flow.finish(state)
            return
        market.return_to_supply(state, state.player, (ware_of(move),))
        market.earn(state, state.player, 2)
        state.picks += 1


BASKET_PRICE: Final = 2


class BasketMaker(Person):
    text = "Pay 2 gold for 2 wares of one kind from the supply."
    spaces_needed = 1

    def obstacle(self, state: State) -> str:
        return (
            preconditions.two_gold(state)
            or preconditions.room(state, BASKET_PRICE)
            or preconditions.ware_in_supply(state)
        )

    def play(self, state: State) -> None:
        market.pay(state, state.player, BASKET_PRICE)
        flow.ask(state, state.player, receiving.TAKE_PAIR)

    def flip(self, state: State) -> None:
        dummy_effects.announce(state, "basket")
        in_supply = market.last_kind(state, state.player).count_in(state.supply) > 0
        if in_supply and not self.obstacle(state):
            market.pay(state, state.player, BASKET_PRICE)
            dummy_effects.receive_last_kind(state, 2)
        flow.finish(state)


DANCER_WARES: Final = 3


class Dancer(Person):
    text = "Discard a three-ware card, and sell any 3 of your wares for its selling price."

    def obstacle(self, state: State) -> str:
        if state.player.ware_count < DANCER_WARES:
            return "needs 3 wares on your stands"
        return "" if _dancer_discards(state.player) else "needs a three-ware card in your hand"

    def play(self, state: State) -> None:
        flow.ask(state, state.player, _DANCER_DISCARD)

    def flip(self, state: State) -> None:
        dummy_effects.announce(state, "dancer")
        dummy_effects.sell_each(state, state.player.row[:DANCER_WARES], 4)
        flow.finish(state)


def _dancer_discards(player: PlayerState) -> list[Move]:
    return [
        card.discard_move
        for card in designs(player.hand)
        if isinstance(card, WareCard) and len(card.wares) == DANCER_WARES
    ]


class DancerDiscard(Step):
    def options(self, state: State) -> list[Move]:
        return _dancer_discards(state.player)

    def fits(self, state: State) -> bool:
        return bool(self.options(state))

    def answer(self, state: State, move: Move) -> None:
        card = card_of(move)
        assert isinstance(card, WareCard)
        piles.discard_from_hand(state, state.player, card)
        state.price = card.sell_price
        flow.ask(state, state.player, _DANCER_RETURN)


class DancerReturn(Step):
    def options(self, state: State) -> list[Move]:
        return flow.returns(state.player)

    def answer(self, state: State, move: Move) -> None:
        market.return_to_supply(state, state.player, (ware_of(move),))
        state.picks += 1
        if state.picks == DANCER_WARES:
            market.earn(state, state.player, state.price)
            flow.finish(state)


class Carrier(Person):
    text = "Take 2 wares of one kind, or draw 2 cards. Your opponent gets the other."
    solo_text = "Its wares are of its last kind."

    def play(self, state: State) -> None:
        flow.ask(state, state.player, _CARRIER_CHOICE)

    def resume(self, state: State) -> None:
        if state.picks == 0:
            piles.draw(state, state.opponent, 2)
        flow.finish(state)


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
            receiving.receive_lot(state, receiver)
        elif receiver.has_room() and state.supply != 0:
            flow.ask(state, receiver, receiving.TAKE_PAIR)
        else:
            flow.resume(state)


class Drummer(Person):
    text = "Take a utility from the discard pile into your hand."

    def obstacle(self, state: State) -> str:
        if any(card.kind == UTILITY for card in state.discard):
            return ""
        return "needs a utility in the discard pile"

    def play(self, state: State) -> None:
        flow.ask(state, state.player, _DRUMMER_TAKE)


class DrummerTake(Step):
    def options(self, state: State) -> list[Move]:
        return [card.take_move for card in designs(state.discard) if card.kind == UTILITY]

    def answer(self, state: State, move: Move) -> None:
        piles.recover(state, state.player, card_of(move))
        flow.finish(state)


_SHAMAN_RETURN: Final = ShamanReturn(35, "shaman-return", "Choose the kind of ware to give up")
_SHAMAN_TAKE: Final = ShamanTake(36, "shaman-take", "Choose the kind of ware to get for it")
_PSYCHIC_TAKE: Final = PsychicTake(32, "psychic", "Take one of the deck's top cards", 6)
_ELDER_CHOICE: Final = ElderChoice(15, "elder-choice", "Fill your hand, or cut theirs")
_ELDER_DISCARD: Final = ElderDiscard(16, "elder-discard", "Discard until you hold 3 cards", True)
_PORTUGUESE_SALE: Final = PortugueseSale(31, "portuguese", "Sell wares for 2 gold each")
_DANCER_DISCARD: Final = DancerDiscard(10, "dancer-discard", "Discard a card for its price", True)
_DANCER_RETURN: Final = DancerReturn(11, "dancer-return", "Give up any three wares")
_CARRIER_CHOICE: Final = CarrierChoice(5, "carrier", "Choose your share")
_DRUMMER_TAKE: Final = DrummerTake(13, "drummer", "Take a utility from the discard pile")

SHAMAN: Final = Shaman(30, "shaman", 2, "changes your wares", Bounds(gold=0, wares=6))
PSYCHIC: Final = Psychic(31, "psychic", 2, "best of 6 cards", NO_GAIN)
TRIBAL_ELDER: Final = TribalElder(32, "tribal-elder", 2, "fill or cut a hand", NO_GAIN)
WISE_MAN: Final = WiseMan(33, "wise-man", 2, "prices 2 better", NO_GAIN)
PORTUGUESE: Final = Portuguese(
    34, "portuguese", 2, "2 gold for each ware", Bounds(gold=0, wares=0, earns=True)
)
BASKET_MAKER: Final = BasketMaker(
    35, "basket-maker", 2, "2 wares for 2 gold", Bounds(gold=0, wares=2)
)
DANCER: Final = Dancer(38, "dancer", 2, "sells any 3 wares", Bounds(gold=0, wares=0, earns=True))
CARRIER: Final = Carrier(39, "carrier", 1, "2 wares or 2 cards", Bounds(gold=0, wares=2))
DRUMMER: Final = Drummer(
    40, "drummer", 1, "fetches a utility", Bounds(gold=0, wares=0, searches_discard=True)
)
