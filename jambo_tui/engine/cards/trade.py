"""Ware cards, and the small stands that make room for their wares."""

from typing import Final

from jambo_tui.engine.cards.reactions import RAIN_MAKER_REACTION
from jambo_tui.engine.core.card import NO_GAIN, STAND, WARE_CARD, Bounds, Card, cards_of_kind
from jambo_tui.engine.core.moves import Move
from jambo_tui.engine.core.state import SMALL_STAND_SPACES, State
from jambo_tui.engine.core.wares import WARE_BY_NAME, WARES, Ware, counts_of, covered_by, covers
from jambo_tui.engine.effects import dummy_effects, flow, market, piles, preconditions
from jambo_tui.engine.events import STANDS, TABLE

WISE_MAN_GOLD: Final = 2
FIRST_STAND_PRICE: Final = 6
LATER_STAND_PRICE: Final = 3


class WareCard(Card):
    kind = WARE_CARD

    def __init__(self, id: int, name: str, copies: int, buy_price: int, sell_price: int) -> None:
        self.text = f"Buy these wares for {buy_price} gold, or sell them for {sell_price}."
        kinds = WARES if name == "all-six" else [WARE_BY_NAME[kind] for kind in name.split("-")]
        super().__init__(id, name, copies, "", Bounds(gold=0, wares=len(kinds)))
        self.title = "All six" if name == "all-six" else name.capitalize()
        self.wares: Final = tuple(kinds)
        self.counts: Final = counts_of(self.wares)
        self.buy_price: Final = buy_price
        self.sell_price: Final = sell_price

    def cost(self, state: State) -> int:
        """What the active player would pay, before any fee."""
        return max(0, self.buy_price - _wise_man_bonus(state))

    def proceeds(self, state: State) -> int:
        return self.sell_price + _wise_man_bonus(state)

    def obstacle(self, state: State) -> str:
        return "a ware card is for buying or selling"

    def buy_obstacle(self, state: State) -> str:
        """Like `obstacle`, but a template for `format_obstacle`, which is too slow for search."""
        player = state.player
        if not covers(state.supply, self.counts):
            return "the supply is short of {unsupplied}"
        if player.empty_spaces < len(self.wares):
            return "only {spaces} left" if player.empty_spaces else "your stands are full"
        if player.gold < self.cost(state) + player.fee_for(len(self.wares)):
            return "needs {gold}"
        return ""

    def sell_obstacle(self, state: State) -> str:
        return "" if covers(state.player.wares, self.counts) else "needs {unowned}"

    def format_obstacle(self, state: State, obstacle: str) -> str:
        spaces = state.player.empty_spaces
        fee = state.player.fee_for(len(self.wares))
        return obstacle.format(
            unsupplied=self._missing(state.supply, ""),
            unowned=self._missing(state.player.wares, "more "),
            spaces="1 space" if spaces == 1 else f"{spaces} spaces",
            gold=f"{self.cost(state) + fee} gold" + (", with the fee" if fee else ""),
        )

    def _missing(self, counts: int, more: str) -> str:
        gaps = [(ware.count_in(self.counts) - ware.count_in(counts), ware.name) for ware in WARES]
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

    def flip(self, state: State) -> None:
        dummy = state.player
        if for_sale := self._for_sale(state):
            sells_any = dummy_effects.automaton_of(state).sells_any_wares
            dummy_effects.announce(state, self, "sell-any" if sells_any else "sell")
            market.return_to_supply(state, dummy, for_sale)
            market.earn(state, dummy, self.sell_price, "trade")
        elif not self.buy_obstacle(state):
            dummy_effects.announce(state, self, "buy")
            self.buy(state)
        else:
            dummy_effects.announce(state, self, "restock")
            dummy_effects.sell_each(state, dummy.row, 1)
            market.take_from_supply(state, dummy, covered_by(self.wares, state.supply))
        RAIN_MAKER_REACTION.follow_trade(state, self)

    def flip_full(self, state: State) -> None:
        if covers(state.supply, self.counts) or self._for_sale(state):
            self.flip(state)
        else:
            obstacle = f"the supply is short of {self._missing(state.supply, '')}"
            dummy_effects.announce(state, self, "full-unsupplied", obstacle)
            flow.finish(state)

    def _for_sale(self, state: State) -> tuple[Ware, ...]:
        """The wares with which the Dummy sells this; none if it cannot."""
        row, needed = state.player.row, 2 * len(self.wares) // 3
        if not dummy_effects.automaton_of(state).sells_any_wares:
            row = covered_by(row, self.counts)
        return row[:needed] if len(row) >= needed else ()


def _wise_man_bonus(state: State) -> int:
    return 0 if state.player.is_dummy else WISE_MAN_GOLD * state.wise_men


class SmallStand(Card):
    kind = STAND
    text = "Adds 3 spaces for wares. The game's first costs 6 gold, every later one 3."
    spaces_added = SMALL_STAND_SPACES
    title = "Small Stand"
    dummy_rule = "build"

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

    def flip(self, state: State) -> None:
        if self.obstacle(state):
            flow.finish(state)
        else:
            self.play(state)

    def flip_obstacle(self, state: State) -> str:
        return preconditions.dummys_gold(state, self.price(state))


SMALL_STAND: Final = SmallStand(19, "stand", 5, "3 more spaces", NO_GAIN)
TRINKET_TRINKET_TRINKET: Final = WareCard(0, "trinket-trinket-trinket", 2, 3, 10)
HIDE_HIDE_HIDE: Final = WareCard(1, "hide-hide-hide", 2, 3, 10)
TEA_TEA_TEA: Final = WareCard(2, "tea-tea-tea", 2, 3, 10)
SILK_SILK_SILK: Final = WareCard(3, "silk-silk-silk", 2, 3, 10)
FRUIT_FRUIT_FRUIT: Final = WareCard(4, "fruit-fruit-fruit", 2, 3, 10)
SALT_SALT_SALT: Final = WareCard(5, "salt-salt-salt", 2, 3, 10)
TRINKET_TRINKET_FRUIT: Final = WareCard(6, "trinket-trinket-fruit", 2, 4, 11)
HIDE_HIDE_TEA: Final = WareCard(7, "hide-hide-tea", 2, 4, 11)
TEA_TEA_SILK: Final = WareCard(8, "tea-tea-silk", 2, 4, 11)
SILK_SILK_SALT: Final = WareCard(9, "silk-silk-salt", 2, 4, 11)
FRUIT_FRUIT_HIDE: Final = WareCard(10, "fruit-fruit-hide", 2, 4, 11)
SALT_SALT_TRINKET: Final = WareCard(11, "salt-salt-trinket", 2, 4, 11)
TRINKET_HIDE_SILK: Final = WareCard(12, "trinket-hide-silk", 2, 5, 12)
TRINKET_SILK_SALT: Final = WareCard(13, "trinket-silk-salt", 2, 5, 12)
TRINKET_FRUIT_SALT: Final = WareCard(14, "trinket-fruit-salt", 2, 5, 12)
HIDE_TEA_SILK: Final = WareCard(15, "hide-tea-silk", 2, 5, 12)
HIDE_TEA_FRUIT: Final = WareCard(16, "hide-tea-fruit", 2, 5, 12)
TEA_FRUIT_SALT: Final = WareCard(17, "tea-fruit-salt", 2, 5, 12)
ALL_SIX: Final = WareCard(18, "all-six", 4, 10, 18)
WARE_CARDS: Final = [card for card in cards_of_kind(WARE_CARD) if isinstance(card, WareCard)]
