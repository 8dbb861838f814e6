"""The form for a player's secret orders: when their Guard and Rain Maker are played for them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from jambo_tui.app.session import Flow, Session
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.match.orders import ANIMALS, Orders
from jambo_tui.page import Choice, Field, Option, Page, Value
from jambo_tui.text import orders as wording

WHY_ORDERS = (
    "Your Guard and Rain Maker answer by these secret orders, so that no wait gives your hand away."
)
_STOP_OR_ALLOW = Value(True, "stop"), Value(False, "allow")


class OrdersForm(Flow):
    """Nothing is saved before the end, since an order may answer the question that is waiting."""

    has_guard = True

    def __init__(
        self,
        session: Session,
        heading: str,
        text: str,
        orders: Orders,
        save: Callable[[Orders], object],
    ) -> None:
        super().__init__(session)
        self.orders = orders
        self._heading, self._text, self._save = heading, text, save

    def page(self) -> Page:
        fields = self.fields()
        # In lines, choosing a field goes on to its next value. These go straight to one.
        direct = [
            Choice(
                f"{field.label} {value.label.partition(':')[0]}",
                partial(field.on_change, value.value),
            )
            for field in fields
            if isinstance(field, Option)
            for value in field.values
        ]
        save = Choice("save", lambda: self._save(self.orders))
        return Page(
            self._heading,
            [self._text],
            fields=fields,
            submit=save,
            shortcuts=direct,
            is_dialog=True,
        )

    def fields(self) -> list[Field]:
        rain_maker = self._option(
            "Rain Maker", "rain_maker", "r", wording.RAIN_MAKER_LABELS, wording.RAIN_MAKER
        )
        if not self.has_guard:
            return [rain_maker]
        animals = map(self._animal, ANIMALS if self.orders.guard == "chosen" else ())
        return [
            self._option("Guard", "guard", "g", wording.GUARD_LABELS, wording.GUARD),
            *animals,
            rain_maker,
        ]

    def _option(
        self, label: str, name: str, key: str, labels: dict[str, str], meanings: dict[str, str]
    ) -> Option:
        order = getattr(self.orders, name)
        about = f"{meanings[order][0].upper()}{meanings[order][1:]}."
        values = [Value(*each) for each in labels.items()]
        return Option(
            label,
            values,
            order,
            partial(self._set, name),
            key,
            about * self.session.ui.is_full_screen,
        )

    def _animal(self, name: str) -> Option:
        def change(stops: bool) -> None:
            chosen = {*self.orders.animals, name} if stops else {*self.orders.animals} - {name}
            self._set("animals", tuple(each for each in ANIMALS if each in chosen))

        card, stops = CARD_BY_NAME[name], name in self.orders.animals
        return Option(card.title, _STOP_OR_ALLOW, stops, change, about=card.text_against_you)

    def _set(self, name: str, value: Any) -> None:
        self.orders = self.orders._replace(**{name: value})


class RainMakerForm(OrdersForm):
    """At one keyboard, every animal asks."""

    has_guard = False
