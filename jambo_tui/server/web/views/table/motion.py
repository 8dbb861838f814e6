"""What the latest move has moved, for the browser to show in flight."""

from collections.abc import Iterator
from itertools import islice

from jambo_tui.controller.scene import Scene
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.events import CardMoved, GoldChanged, Place, WaresMoved
from jambo_tui.server.web.rendering import render
from jambo_tui.server.web.views.table.board import side_of

_MOST = 12  # things in flight


def flights(scene: Scene, number: int) -> str:
    """`number` tells one move's from another's."""
    things = list(islice(_things(scene), _MOST))
    gold = {side_of(scene, seat): scene.gold_change(seat) for seat in (0, 1)}
    return render("table/motion.html", number=number, things=things, gold=gold)


def _things(scene: Scene) -> Iterator[tuple[str, object, str, str]]:
    def name(place: Place) -> str:
        return place.zone if place.seat is None else f"{side_of(scene, place.seat)}-{place.zone}"

    for event in scene.events:
        if isinstance(event, CardMoved):
            card = event.card and CARD_BY_NAME[event.card]
            yield "card", card, name(event.source), name(event.target)
        elif isinstance(event, WaresMoved):
            for ware in event.wares:
                yield "ware", ware, name(event.source), name(event.target)
        elif isinstance(event, GoldChanged):
            way = "supply", f"{side_of(scene, event.seat)}-gold"
            source, target = way if event.amount > 0 else reversed(way)
            yield from [("coin", None, source, target)] * min(3, abs(event.amount))
