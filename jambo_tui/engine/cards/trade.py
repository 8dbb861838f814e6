"""Ware cards, and the small stands that make room for their wares."""

from typing import Final

from jambo_tui.engine.core.card import STAND, WARE_CARD, Card
from jambo_tui.engine.core.moves import Move
from jambo_tui.engine.core.state import State
from jambo_tui.engine.core.wares import WARE_BY_NAME, WARES, covers, heap_of
from jambo_tui.engine.effects import flow, market, piles
from jambo_tui.engine.events import STANDS, TABLE

WISE_MAN_GOLD: Final = 2
FIRST_STAND_PRICE: Final = 6
LATER_STAND_PRICE: Final = 3


class WareCard(Card):
    def __init__(self, name: str, copies: int, buy_price: int, sell_price: int) -> None:
        text = f"Buy these wares for {buy_price} gold, or sell them for {sell_price}."
        super().__init__(name, WARE_CARD, copies, text)
        kinds = WARES if name == "all-six" else [WARE_BY_NAME[kind] for kind in name.split("-")]
        self.title = "All six" if name == "all-six" else name.capitalize()
        self.wares: Final = tuple(kinds)
        self.heap: Final = heap_of(self.wares)
        self.buy_price: Final = buy_price
        self.sell_price: Final = sell_price

    def cost(self, state: State) -> int:
        """What the active player would pay, before any fee."""
        return max(0, self.buy_price - _wisdom(state))

    def proceeds(self, state: State) -> int:
        return self.sell_price + _wisdom(state)

    def obstacle(self, state: State) -> str:
        return "a ware card is for buying or selling"

    def buy_obstacle(self, state: State) -> str:
        """Like `obstacle`, but with gaps for `spell_out`, which is too slow for search."""
        player = state.player
        if not covers(state.supply, self.heap):
            return "the supply is short of {unsupplied}"
        if player.empty_spaces < len(self.wares):
            return "only {spaces} left" if player.empty_spaces else "your stands are full"
        if player.gold < self.cost(state) + player.fee_for(len(self.wares)):
            return "needs {gold}"
        return ""

    def sell_obstacle(self, state: State) -> str:
        return "" if covers(state.player.wares, self.heap) else "needs {unowned}"

    def spell_out(self, state: State, obstacle: str) -> str:
        spaces = state.player.empty_spaces
        fee = state.player.fee_for(len(self.wares))
        return obstacle.format(
            unsupplied=self._missing(state.supply, ""),
            unowned=self._missing(state.player.wares, "more "),
            spaces="1 space" if spaces == 1 else f"{spaces} spaces",
            gold=f"{self.cost(state) + fee} gold" + (", with the fee" if fee else ""),
        )

    def _missing(self, heap: int, more: str) -> str:
        gaps = [(ware.count_in(self.heap) - ware.count_in(heap), ware.name) for ware in WARES]
        gaps = [(count, name) for count, name in gaps if count > 0]
        if len(gaps) > 3:  # only the card with one of each can lack so many kinds
            return ", ".join([name for _, name in gaps])
        return ", ".join([f"{count} {more}{name}" for count, name in gaps])

    def add_moves(self, state: State, moves: list[Move]) -> None:
        if not self.buy_obstacle(state):
            moves.append(self.buy_move)
        if not self.sell_obstacle(state):
            moves.append(self.sell_move)

    def buy(self, state: State) -> None:
        market.pay(state, state.player, self.cost(state), "trade")
        market.pay_fee(state, state.player, len(self.wares))
        market.take_from_supply(state, state.player, self.wares)

    def sell(self, state: State) -> None:
        market.return_to_supply(state, state.player, self.wares)
        market.earn(state, state.player, self.proceeds(state), "trade")


def _wisdom(state: State) -> int:
    return 0 if state.player.is_dummy else WISE_MAN_GOLD * state.wise_men


class SmallStand(Card):
    def __init__(self) -> None:
        text = "Adds 3 spaces for wares. The game's first costs 6 gold, every later one 3."
        super().__init__("stand", STAND, 5, text)
        self.title = "Small Stand"

    def price(self, state: State) -> int:
        built = state.player.stands + state.opponent.stands
        return LATER_STAND_PRICE if built else FIRST_STAND_PRICE

    def obstacle(self, state: State) -> str:
        price = self.price(state)
        return "" if state.player.gold >= price else f"needs {price} gold"

    def play(self, state: State) -> None:
        market.pay(state, state.player, self.price(state))
        state.player.stands += 1
        piles.report_card(state, self, TABLE, STANDS[state.active])
        flow.settle(state)


SMALL_STAND: Final = SmallStand()
WARE_CARDS: Final = [
    WareCard("trinket-trinket-trinket", 2, 3, 10),
    WareCard("hide-hide-hide", 2, 3, 10),
    WareCard("tea-tea-tea", 2, 3, 10),
    WareCard("silk-silk-silk", 2, 3, 10),
    WareCard("fruit-fruit-fruit", 2, 3, 10),
    WareCard("salt-salt-salt", 2, 3, 10),
    WareCard("trinket-trinket-fruit", 2, 4, 11),
    WareCard("hide-hide-tea", 2, 4, 11),
    WareCard("tea-tea-silk", 2, 4, 11),
    WareCard("silk-silk-salt", 2, 4, 11),
    WareCard("fruit-fruit-hide", 2, 4, 11),
    WareCard("salt-salt-trinket", 2, 4, 11),
    WareCard("trinket-hide-silk", 2, 5, 12),
    WareCard("trinket-silk-salt", 2, 5, 12),
    WareCard("trinket-fruit-salt", 2, 5, 12),
    WareCard("hide-tea-silk", 2, 5, 12),
    WareCard("hide-tea-fruit", 2, 5, 12),
    WareCard("tea-fruit-salt", 2, 5, 12),
    WareCard("all-six", 4, 10, 18),
]
