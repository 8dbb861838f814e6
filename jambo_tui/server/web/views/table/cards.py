"""A card, as a button. Its style sheet shows as much of it as its size allows."""

from markupsafe import Markup

from jambo_tui.controller.prompts.question import Pick, Zone
from jambo_tui.controller.scene import Scene
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.server.web.views.table.fragments import fragment
from jambo_tui.text.notation import Ticked, ticked_wares


def card_button(pick: Pick, scene: Scene, name: str, control: str, is_selected: bool) -> Markup:
    """`name` is the element's id."""
    card = CARD_BY_NAME[pick.card]
    return fragment(
        "card",
        id=name,
        control=control,
        card=card,
        face=fragment("card_face", card=card, wares=_wares_on(pick.card, scene)),
        key=pick.key,
        count=pick.count,
        order=pick.order,
        is_used=pick.used,
        is_playable=pick.is_playable,
        is_fresh=pick.zone is Zone.HAND and pick.card in scene.fresh,
        is_selected=is_selected,
    )


def _wares_on(name: str, scene: Scene) -> tuple[Ticked, ...]:
    """A spectator gets no ticks."""
    if not isinstance(card := CARD_BY_NAME[name], WareCard):
        return ()
    held = () if scene.view.seat is None else scene.players[scene.near].wares
    return tuple(ticked_wares([ware.name for ware in card.wares], held))
