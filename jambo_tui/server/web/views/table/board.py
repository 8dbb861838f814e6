"""The regions that show what lies on the table: both sides, the market and the hand."""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup

from jambo_tui.controller.board import market_remark, stands_of
from jambo_tui.controller.scene import Scene
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.core.state import ACTIONS, FEE, MAX_UTILITIES
from jambo_tui.server.web.rendering import styled
from jambo_tui.server.web.views.table.fragments import fragment


def side_of(scene: Scene, seat: int) -> str:
    return "near" if seat == scene.near else "far"


def banner(scene: Scene, seat: int) -> Markup:
    view, player = scene.view, scene.players[seat]
    is_active = view.active == seat and view.winner is None
    return fragment(
        "banner",
        side=side_of(scene, seat),
        name=scene.name(seat),
        gold=player.gold,
        goal=view.ruleset.goal,
        cards=len(player.hand),
        is_dummy=scene.is_dummy(seat),
        is_active=is_active,
        actions=view.actions if is_active else 0,
        most_actions=ACTIONS,
    )


def stands(scene: Scene, seat: int) -> Markup:
    return fragment(
        "stands",
        side=side_of(scene, seat),
        owner=_whose(scene, seat),
        stands=stands_of(scene, seat),
        wares=scene.players[seat].wares,
        capacity=scene.players[seat].capacity,
        fee=FEE,
    )


def utilities(scene: Scene, seat: int, cards: Sequence[Markup]) -> Markup:
    return fragment(
        "utilities",
        side=side_of(scene, seat),
        owner=_whose(scene, seat),
        cards=tuple(cards),
        vacant=MAX_UTILITIES - len(cards),
        is_dummy=scene.is_dummy(seat),
    )


def market(scene: Scene, deck_control: str, discard_control: str) -> Markup:
    discard = scene.view.discard
    top = CARD_BY_NAME[discard[0]] if discard else None
    return fragment(
        "market",
        supply=_supply(*scene.view.supply.items()),
        deck=len(scene.deck),
        discards=len(discard),
        top=top,
        face=top and fragment("card_face", card=top, wares=()),
        remark=styled(market_remark(scene)),
        deck_control=deck_control,
        discard_control=discard_control,
    )


def hand(scene: Scene, cards: Sequence[Markup]) -> Markup:
    hidden = scene.players[scene.near].hand.count(None)
    return fragment("hand", owner=_whose(scene, scene.near), cards=tuple(cards), hidden=hidden)


@lru_cache(maxsize=1024)
def _supply(*counts: tuple[str, int]) -> Markup:
    return Markup("".join(fragment("supply", ware=ware, count=n) for ware, n in counts))


def _whose(scene: Scene, seat: int) -> str:
    return "Your" if seat == scene.you else f"{scene.names[seat]}'s"
