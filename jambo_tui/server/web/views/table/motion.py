"""What the latest move has moved, for the browser to show in flight."""

from collections.abc import Hashable, Iterator
from itertools import islice

from jambo_tui.controller.scene import Scene
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.events import CardMoved, GoldChanged, Place, WaresMoved
from jambo_tui.server.web.views.table.board import side_of
from jambo_tui.server.web.views.table.fragments import fragment

_MOST = 12  # things in flight


def flights(scene: Scene, number: int) -> str:
    """`number` tells one move's from another's."""
    things = "".join(
        fragment("flight", kind=kind, thing=thing, source=source, target=target)
        for kind, thing, source, target in islice(_things(scene), _MOST)
    )
    near, far = scene.gold_change(scene.near), scene.gold_change(scene.far)
    marks = f'data-number="{number}" data-near="{near}" data-far="{far}"'
    return f'<div id="motion" hidden {marks}>{things}</div>'


def _things(scene: Scene) -> Iterator[tuple[str, Hashable, str, str]]:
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
