"""The stands and the market of a scene, as every drawn table shows them."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from jambo_tui.controller.scene import Scene
from jambo_tui.engine.cards.trade import WISE_MAN_GOLD
from jambo_tui.engine.core.state import LARGE_STAND, SMALL_STAND_SPACES
from jambo_tui.text import notation
from jambo_tui.text.spans import Span


class Space(NamedTuple):
    ware: str | None
    has_fee: bool
    is_new: bool


Stands = tuple[tuple[Space, ...], ...]


def stands_of(scene: Scene, seat: int) -> Stands:
    """The spaces of each stand. The large stand's sixth is filled last."""
    player = scene.players[seat]
    return _stands(player.wares, player.capacity, tuple(scene.wares_gained(seat)))


@lru_cache(maxsize=2048)
def _stands(wares: tuple[str, ...], capacity: int, new: tuple[str, ...]) -> Stands:
    gained = Counter(new)
    spaces = []
    for ware in reversed(wares):
        spaces.append(Space(ware, False, gained[ware] > 0))
        gained[ware] -= 1
    spaces.reverse()
    spaces += [Space(None, False, False)] * (capacity - len(spaces))
    spaces.insert(LARGE_STAND - 1, spaces.pop()._replace(has_fee=True))
    starts = range(LARGE_STAND, len(spaces), SMALL_STAND_SPACES)
    small = (tuple(spaces[start : start + SMALL_STAND_SPACES]) for start in starts)
    return tuple(spaces[:LARGE_STAND]), *small


def market_remark(scene: Scene, brief: bool = False) -> list[Span]:
    """What changes the usual prices or rules just now."""
    spans: list[Span] = []
    if scene.view.default_ware is not None:
        word = "default " if brief else "Default ware "
        spans += [(word, "muted"), notation.ware(scene.view.default_ware), (" ", "")]
    if scene.view.wise_men:
        gold = WISE_MAN_GOLD * scene.view.wise_men
        spans.append((f"Wise +{gold}" if brief else f"Wise Man +{gold}", "person strong"))
    return spans
