"""A player's orders on a server: their usual ones, and those for one game."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from jambo_tui.app.orders import WHY_ORDERS, OrdersForm
from jambo_tui.app.session import Flow
from jambo_tui.controller.keymap import ORDERS
from jambo_tui.match.orders import ANIMALS, SUGGESTED, Orders
from jambo_tui.page import Action, Field, Refused, TextInput
from jambo_tui.server.lobby.online_game import LiveGame, OnlineGame
from jambo_tui.server.pages.visitor import Visitor, club_routes
from jambo_tui.server.store import order_rows
from jambo_tui.server.store.database import refusing_on_store_error
from jambo_tui.text import orders as wording
from jambo_tui.text.spans import concat, keyed

_MOST_BID = 99
_LIVE_ANIMALS = "In a live game, every animal asks you."
_ABOUT_BID = (
    "The server bids the least that it must, up to this, in the auction under way or else the next."
)
_HOW_TO_CHANGE = (
    "Type orders alone for the form, or orders guard always, orders guard parrot snake, "
    f"orders rain maker never, or orders bid 7. Each also takes ask, and a bid is 0 to {_MOST_BID}."
)
_TYPED_BIDS = {"ask": None} | {str(bid): bid for bid in range(_MOST_BID + 1)}


@club_routes.add("orders")
def usual_orders_page(session: Visitor) -> Flow:
    identity = session.account.identity
    orders = order_rows.usual(session.lobby.store.database.reader, identity) or SUGGESTED
    text = f"{WHY_ORDERS} {_LIVE_ANIMALS} A game for which you changed them keeps its own."
    return OrdersForm(session, "Your usual orders", text, orders, partial(_save_usual, session))


async def _save_usual(session: Visitor, orders: Orders) -> None:
    with refusing_on_store_error("Your orders were not changed"):
        database = session.lobby.store.database
        await database.write(order_rows.set_usual, session.account.identity, orders)
    session.ui.tell(f"Saved. {_in_words(orders)}")


def _in_words(orders: Orders) -> str:
    animals = ", ".join(orders.animals) or "never"
    guard = animals if orders.guard == "chosen" else orders.guard
    return f"Guard: {guard}. Rain Maker: {orders.rain_maker}."


class SeatOrders:
    """The orders of a player in one game. `on_saved` is called after each change."""

    def __init__(
        self, session: Visitor, game: OnlineGame, seat: int, on_saved: Action | None = None
    ) -> None:
        self.session, self.game, self.seat = session, game, seat
        self._on_saved = on_saved or (lambda: None)

    @property
    def orders(self) -> Orders:
        return self.game.match.orders_of(self.seat)

    @property
    def highest_bid(self) -> int | None:
        return self.game.match.instructions[self.seat].highest_bid

    @property
    def in_words(self) -> str:
        return f"{_in_words(self.orders)} Highest bid: {_bid_in_words(self.highest_bid)}."

    @property
    def reminder(self) -> str:
        """For a slow game, in lines."""
        is_due = self.game.match.has_orders(self.seat) or not self.session.ui.is_interactive
        text = keyed(f"Your orders. {self.in_words} Type orders to change them.")
        return text if is_due and self.game.is_slow else ""

    @property
    def commands(self) -> list[TextInput]:
        about = "your secret orders for the Guard and the Rain Maker in this game"
        return [
            TextInput(
                "orders", partial(self._typed, self.edit), "", about=about, placeholder="change"
            ),
            TextInput(
                "answers",
                partial(self._typed, self._tell),
                "",
                about="as orders; alone, it says what they are",
                placeholder="change",
            ),
        ]

    def edit(self) -> None:
        if self.game.match.is_over:
            return
        if self.game.match.has_orders(self.seat):
            self.session.open(GameOrdersForm(self))
            return
        way = f"{ORDERS.key} changes" if self.session.ui.is_full_screen else "type orders to change"
        text = concat(
            f"{WHY_ORDERS} They stay with your account; ",
            keyed(way, "the game's menu changes"),
            " them for one game.",
            "" if self.game.is_slow else f" {_LIVE_ANIMALS}",
        )
        self.session.open(FirstOrdersForm(self, text, self._save_first))

    async def change(self, **changes: Any) -> None:
        await self.game.match.store_instructions(self.seat, **changes)
        self.session.ui.tell(f"Saved. {self.in_words}")
        self._on_saved()

    async def _save_first(self, orders: Orders) -> None:
        await _save_usual(self.session, orders)
        with suppress(Refused):  # they are then asked the question that waits
            await self.game.match.store_instructions(self.seat)
        self._on_saved()

    def _tell(self) -> None:
        for line in (self.in_words, _HOW_TO_CHANGE):
            self.session.ui.tell(line)

    async def _typed(self, if_alone: Action, text: str) -> None:
        orders: Any = self.orders
        match text.casefold().replace(",", " ").replace("-", " ").removesuffix(".").split():
            case []:
                if_alone()
            case ["guard", order] if order in wording.GUARD:
                await self.change(orders=orders._replace(guard=order))
            case ["guard", *names] if names and {*names} <= {*ANIMALS}:
                animals = tuple(each for each in ANIMALS if each in names)
                await self.change(orders=orders._replace(guard="chosen", animals=animals))
            case ["rain", "maker", order] if order in wording.RAIN_MAKER:
                await self.change(orders=orders._replace(rain_maker=order))
            case ["bid", bid] | ["highest", "bid", bid] if bid in _TYPED_BIDS:
                await self.change(highest_bid=_TYPED_BIDS[bid])
            case _:
                raise Refused(f"That is not an order. {_HOW_TO_CHANGE}")


class FirstOrdersForm(OrdersForm):
    def __init__(self, seat: SeatOrders, text: str, save: Callable[[Orders], object]) -> None:
        super().__init__(seat.session, "Your orders", text, SUGGESTED, save)
        self._seat = seat
        self.exception = "" if seat.game.is_slow else _LIVE_ANIMALS

    def start(self) -> None:
        if isinstance(game := self._seat.game, LiveGame):
            self.cleanups.enter_context(game.setting_first_orders(self._seat.seat))


class GameOrdersForm(OrdersForm):
    """A highest bid can be left ahead of an auction, or changed during one."""

    def __init__(self, seat: SeatOrders) -> None:
        text = "They are secret. Your usual orders are under Account."
        text += "" if seat.game.is_slow else f" {_LIVE_ANIMALS}"
        bids = self._bids = [seat.highest_bid]  # as it was, and as it has been typed since
        before = seat.orders

        async def save(orders: Orders) -> None:
            # Only what was changed, since an auction may have ended meanwhile.
            changes: dict[str, Any] = {"highest_bid": bids[-1]} if bids[1:] else {}
            await seat.change(**changes, **({} if orders == before else {"orders": orders}))

        super().__init__(seat.session, "Your orders in this game", text, before, save)

    def fields(self) -> list[Field]:
        question = f"Your highest bid, from 0 to {_MOST_BID}, or ask? {_ABOUT_BID}"
        now, about = _bid_in_words(self._bids[-1]), f"Your highest bid. {_ABOUT_BID}"
        return [*super().fields(), TextInput("bid", self._type_bid, question, now, "b", about)]

    def _type_bid(self, text: str) -> None:
        if (word := text.strip().casefold() or "ask") not in _TYPED_BIDS:
            raise Refused(f"A highest bid is a number from 0 to {_MOST_BID}, or ask.")
        self._bids.append(_TYPED_BIDS[word])


def _bid_in_words(bid: int | None) -> str:
    return "ask" if bid is None else str(bid)
