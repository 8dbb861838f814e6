"""A player's stands, with every space, and the fee on the last."""

import functools
import sys
from collections import Counter
from typing import NamedTuple

from textual.geometry import Region

from jambo_tui.controller.scene import Scene
from jambo_tui.controller.selection import Selection
from jambo_tui.engine.core.state import FEE, LARGE_STAND, SMALL_STAND_SPACES
from jambo_tui.text import notation
from jambo_tui.ui.cards.pictures import draw_ware
from jambo_tui.ui.table.table_pane import TablePane
from jambo_tui.ui.toolkit.canvas import Canvas


class Space(NamedTuple):
    ware: str | None
    has_fee: bool
    is_new: bool


class StandSize(NamedTuple):
    """One way to draw stands: the columns for each space, and the rows for each stand."""

    pitch: int
    height: int


_NARROWEST_PITCH, _TALLEST = 4, 10
# What a space needs for the large and for the small picture of its ware.
_PICTURE_SIZES = (StandSize(7, 7), StandSize(6, 4))


class Stands(TablePane):
    def contents(self, scene: Scene, selection: Selection) -> object:
        seat = self.seat(scene)
        return scene.players[seat].wares, scene.players[seat].capacity, scene.wares_gained(seat)

    def paint_scene(self, canvas: Canvas, scene: Scene, selection: Selection) -> None:
        stands = _spaces(scene, self.seat(scene))
        size = best_stand_size(len(stands) - 1, canvas.width, canvas.height) or StandSize(
            _NARROWEST_PITCH, 1
        )
        regions = _arrange(len(stands) - 1, size, canvas.width)
        top = max(0, canvas.height - regions[-1].bottom) // 2
        for region, spaces in zip(regions, stands, strict=True):
            _draw_stand(canvas, region.translate((0, top)), spaces, size.pitch)


@functools.lru_cache(maxsize=256)
def best_stand_size(small_stands: int, width: int, height: int) -> StandSize | None:
    """The one with the largest pictures, and then the one that fills the room best."""
    fitting = []
    for rows in range(1, min(height, _TALLEST) + 1):
        for pitch in range(_NARROWEST_PITCH, max(6, rows) + 1):
            size = StandSize(pitch, rows)
            bounds = Region.from_union(_arrange(small_stands, size, width))
            is_apt = rows <= 3 or _pictures(size) > 0
            if is_apt and bounds.right <= width and bounds.bottom <= height:
                fitting.append(size)
    return max(fitting, key=lambda each: (_pictures(each), each.height, each.pitch), default=None)


def width_in_one_row(small_stands: int, height: int) -> int:
    """What the stands take with the largest pictures that this height allows."""
    pitch = next((each.pitch for each in _PICTURE_SIZES if each.height <= height), 6)
    return _arrange(small_stands, StandSize(pitch, height), sys.maxsize)[-1].right


def _pictures(size: StandSize) -> int:
    return sum(size.pitch >= each.pitch and size.height >= each.height for each in _PICTURE_SIZES)


def _spaces(scene: Scene, seat: int) -> list[list[Space]]:
    """The spaces of each stand. The large stand's sixth is filled last."""
    player = scene.players[seat]
    gained = Counter(scene.wares_gained(seat))
    spaces = []
    for ware in reversed(player.wares):
        spaces.append(Space(ware, False, gained[ware] > 0))
        gained[ware] -= 1
    spaces.reverse()
    spaces += [Space(None, False, False)] * (player.capacity - len(spaces))
    spaces.insert(LARGE_STAND - 1, spaces.pop()._replace(has_fee=True))
    small = range(LARGE_STAND, len(spaces), SMALL_STAND_SPACES)
    return [spaces[:LARGE_STAND], *(spaces[start : start + SMALL_STAND_SPACES] for start in small)]


def _arrange(small_stands: int, size: StandSize, width: int) -> list[Region]:
    regions = []
    x = y = 0
    for spaces in (LARGE_STAND, *[SMALL_STAND_SPACES] * small_stands):
        columns = spaces * size.pitch + 1
        if x and x + columns > width:
            x, y = 0, y + size.height
        regions.append(Region(x, y, columns, size.height))
        x += columns + (size.pitch > 5)
    return regions


def _draw_stand(canvas: Canvas, region: Region, spaces: list[Space], pitch: int) -> None:
    awning_rows = (region.height > 1) + (region.height > 5) + (region.height > 8)
    has_counter = region.height == 3 or region.height > 4
    stripe = max(2, pitch // 2)
    for row in range(awning_rows):
        cloth = "█" if row < awning_rows - 1 else "▀" if region.height > 3 else "▄"
        for x in range(0, region.width, stripe):
            style = "secondary" if x // stripe % 2 == 0 else "awning"
            canvas.text(region.x + x, region.y + row, cloth * min(stripe, region.width - x), style)
    shelf = region.shrink((awning_rows, 0, has_counter, 0))
    for y in range(shelf.y, shelf.bottom):
        canvas.text(region.x, y, "│", "wood")
        canvas.text(region.right - 1, y, "│", "wood")
    if has_counter:
        legs = "┴".join(["─" * (pitch - 1)] * len(spaces))
        canvas.text(region.x, region.bottom - 1, f"└{legs}┘", "wood")
    for place, space in enumerate(spaces):
        cell = Region(region.x + 1 + place * pitch, shelf.y, pitch - 1, shelf.height)
        _draw_space(canvas, cell, space)


def _draw_space(canvas: Canvas, cell: Region, space: Space) -> None:
    y = cell.bottom - 1
    is_wide = cell.width >= 5
    if space.ware is None:
        fee = f"fee {FEE}" if is_wide else f"fee{FEE}" if cell.width == 4 else "fee"
        canvas.centre(cell, y, [(fee, "warning") if space.has_fee else ("·", "muted")])
        return
    letters = notation.WARE_LETTERS[space.ware]
    if is_wide:
        letters = f"+{letters} " if space.is_new else f" {letters} "
    elif space.is_new and cell.width == 4:
        letters = f"+{letters}"
    # Under a large picture, a chip would run into its blocks.
    is_large = draw_ware(canvas, cell.shrink((0, 0, 1, 0)), space.ware) > 2
    style = f"{space.ware} {'strong' if is_large else 'chip'}" + " marked" * space.is_new
    canvas.centre(cell, y, [(letters, style)])
