"""People who buy, sell or change wares."""

from typing import Final

from jambo_tui.engine.cards.bases import Person
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.core.card import NO_GAIN, Bounds, card_of, designs
from jambo_tui.engine.core.moves import DONE, Move
from jambo_tui.engine.core.state import PlayerState, State
from jambo_tui.engine.core.step import Step
from jambo_tui.engine.core.wares import WARES, Ware, kinds_in, ware_of
from jambo_tui.engine.effects import dummy_effects, flow, market, piles, preconditions


class Shaman(Person):
    text = "Swap all your wares of one kind for as many of another kind from the supply."
    full_rule = (
        "it changes its oldest kind of ware into its last kind, if they differ and the supply "
        "has enough; if not, it takes 1 gold"
    )

    def obstacle(self, state: State) -> str:
        if _shaman_returns(state):
            return ""
        return preconditions.own_ware(state) or "the supply has too few of every other kind"

    def play(self, state: State) -> None:
        flow.ask(state, state.player, _SHAMAN_RETURN)

    def flip_full(self, state: State) -> None:
        dummy = state.player
        row, new = dummy.row, market.last_kind(state, dummy)
        old = row[0] if row else new
        count = old.count_in(dummy.wares)
        if old is new or new.count_in(state.supply) < count:
            market.earn(state, dummy, 1)
        else:
            _exchange_all(state, old, new)
            dummy.row = tuple([new if ware is old else ware for ware in row])
        flow.finish(state)


def _exchange_all(state: State, old: Ware, new: Ware) -> None:
    count = old.count_in(state.player.wares)
    market.return_to_supply(state, state.player, tuple([old] * count))
    market.take_from_supply(state, state.player, tuple([new] * count))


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
        _exchange_all(state, state.chosen, ware_of(move))
        flow.finish(state)


class WiseMan(Person):
    text = "For the rest of this turn, you buy for 2 gold less and sell for 2 more."
    dummy_rule = "wise-man"

    def play(self, state: State) -> None:
        state.wise_men += 1
        flow.finish(state)

    def flip(self, state: State) -> None:
        market.earn(state, state.player, 3)
        flow.finish(state)


class Portuguese(Person):
    text = "Sell as many of your wares as you like, for 2 gold each."
    dummy_rule = "portuguese"

    def obstacle(self, state: State) -> str:
        return preconditions.own_ware(state)

    def play(self, state: State) -> None:
        flow.ask(state, state.player, _PORTUGUESE_SALE)

    def flip(self, state: State) -> None:
        dummy_effects.sell_each(state, state.player.row, 2)
        flow.finish(state)

    def flip_obstacle(self, state: State) -> str:
        return preconditions.dummys_ware(state)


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
    dummy_rule = "basket"

    def obstacle(self, state: State) -> str:
        return (
            preconditions.two_gold(state)
            or preconditions.room(state, BASKET_PRICE)
            or preconditions.ware_in_supply(state)
        )

    def play(self, state: State) -> None:
        market.pay(state, state.player, BASKET_PRICE)
        flow.ask(state, state.player, flow.TAKE_PAIR)

    def flip(self, state: State) -> None:
        if not self.flip_obstacle(state):
            market.pay(state, state.player, BASKET_PRICE)
            dummy_effects.receive_last_kind(state, 2)
        flow.finish(state)

    def flip_obstacle(self, state: State) -> str:
        return preconditions.purchase_of_last_kind(state, BASKET_PRICE)


DANCER_WARES: Final = 3


class Dancer(Person):
    text = "Discard a three-ware card, and sell any 3 of your wares for its selling price."
    dummy_rule = "dancer"

    def obstacle(self, state: State) -> str:
        if state.player.ware_count < DANCER_WARES:
            return "needs 3 wares on your stands"
        return "" if _dancer_discards(state.player) else "needs a three-ware card in your hand"

    def play(self, state: State) -> None:
        flow.ask(state, state.player, _DANCER_DISCARD)

    def flip(self, state: State) -> None:
        dummy_effects.sell_each(state, state.player.row[:DANCER_WARES], 4)
        flow.finish(state)

    def flip_obstacle(self, state: State) -> str:
        return preconditions.dummys_ware(state)


def _dancer_discards(player: PlayerState) -> list[Move]:
    return [
        card.discard_move
        for card in designs(player.hand)
        if isinstance(card, WareCard) and len(card.wares) == DANCER_WARES
    ]


class DancerDiscard(Step):
    sets_price = True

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
    repeats = True

    def options(self, state: State) -> list[Move]:
        return flow.returns(state.player)

    def answer(self, state: State, move: Move) -> None:
        market.return_to_supply(state, state.player, (ware_of(move),))
        state.picks += 1
        if state.picks == DANCER_WARES:
            market.earn(state, state.player, state.price)
            flow.finish(state)


_SHAMAN_RETURN: Final = ShamanReturn(35, "shaman-return", "Choose the kind of ware to give up")
_SHAMAN_TAKE: Final = ShamanTake(36, "shaman-take", "Choose the kind of ware to get for it")
_PORTUGUESE_SALE: Final = PortugueseSale(31, "portuguese", "Sell wares for 2 gold each")
_DANCER_DISCARD: Final = DancerDiscard(10, "dancer-discard", "Discard a card for its price", True)
_DANCER_RETURN: Final = DancerReturn(11, "dancer-return", "Give up any three wares")

SHAMAN: Final = Shaman(30, "shaman", 2, "changes your wares", Bounds(gold=0, wares=6))
WISE_MAN: Final = WiseMan(33, "wise-man", 2, "prices 2 better", NO_GAIN)
PORTUGUESE: Final = Portuguese(
    34, "portuguese", 2, "2 gold for each ware", Bounds(gold=0, wares=0, earns=True)
)
BASKET_MAKER: Final = BasketMaker(
    35, "basket-maker", 2, "2 wares for 2 gold", Bounds(gold=0, wares=2)
)
DANCER: Final = Dancer(38, "dancer", 2, "sells any 3 wares", Bounds(gold=0, wares=0, earns=True))
