"""A card, as a button. Its style sheet shows as much of it as its size allows."""

from functools import lru_cache

from markupsafe import Markup

from jambo_tui.controller.prompts.question import Pick
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.server.web.views.table.fragments import fragment
from jambo_tui.text.notation import ticked_wares


def card_button(
    pick: Pick, name: str, control: str, held: tuple[str, ...], is_fresh: bool, is_selected: bool
) -> Markup:
    """`name` is the element's id, and `held` the wares that get a tick."""
    return fragment(
        "card",
        id=name,
        control=control,
        card=CARD_BY_NAME[pick.card],
        face=_face(pick.card, held),
        key=pick.key,
        count=pick.count,
        order=pick.order,
        is_used=pick.used,
        is_playable=pick.is_playable,
        is_fresh=is_fresh,
        is_selected=is_selected,
    )


@lru_cache(maxsize=4096)
def _face(name: str, held: tuple[str, ...]) -> Markup:
    card = CARD_BY_NAME[name]
    wares = [ware.name for ware in card.wares] if isinstance(card, WareCard) else []
    return fragment("card_face", card=card, wares=tuple(ticked_wares(wares, held)))
