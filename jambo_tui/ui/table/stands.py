"""A player's stands, with every space, and the fee on the last."""

from collections import Counter
from typing import NamedTuple

from textual.geometry import Region

from jambo_tui.controller.scene import Scene
from jambo_tui.controller.selection import Selection
from jambo_tui.engine.core.state import FEE, LARGE_STAND, SMALL_STAND_SPACES
from jambo_tui.text import notation
from jambo_tui.ui.cards.pictures import WARE_PICTURES
from jambo_tui.ui.table.table_pane import TablePane
from jambo_tui.ui.toolkit.canvas import Canvas


class Space(NamedTuple):
    ware: str | None
    has_fee: bool
    is_new: bool


class Build(NamedTuple):
    """One way to draw stands: the columns for each space, and the rows for each stand."""

    pitch: int
    height: int


# From the grandest to the plainest. The first that fits is used.
_BUILDS = [
    *(Build(pitch, 8) for pitch in (14, 11, 9)),
    *(Build(pitch, 6) for pitch in (8, 7, 6)),
    *(Build(pitch, 3) for pitch in (6, 5, 4)),
    *(Build(pitch, 2) for pitch in (6, 5, 4)),
    Build(4, 1),
]


class Stands(TablePane):
    def paint_scene(self, canvas: Canvas, scene: Scene, selection: Selection) -> None:
        stands = _spaces(scene, self.seat(scene))
        # Both sides are built alike, so the one with more stands decides.
        most = max((_spaces(scene, seat) for seat in (0, 1)), key=len)
        for build in _BUILDS:
            if _arrange(most, build, canvas.width)[-1].bottom <= canvas.height:
                break
        regions = _arrange(stands, build, canvas.width)
        top = max(0, canvas.height - regions[-1].bottom) // 2
        for region, spaces in zip(regions, stands, strict=True):
            _draw_stand(canvas, region.translate((0, top)), spaces, build.pitch)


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


def _arrange(stands: list[list[Space]], build: Build, width: int) -> list[Region]:
    regions = []
    x = y = 0
    for spaces in stands:
        size = len(spaces) * build.pitch + 1
        if x + size > width:
            x, y = 0, y + build.height
        regions.append(Region(x, y, size, build.height))
        x += size + (build.pitch > 5)
    return regions


def _draw_stand(canvas: Canvas, region: Region, spaces: list[Space], pitch: int) -> None:
    awning_rows = {1: 0, 2: 1, 3: 1, 6: 2, 8: 3}[region.height]
    has_counter = region.height >= 3
    stripe = max(2, pitch // 2)
    for row in range(awning_rows):
        cloth = "█" if row < awning_rows - 1 else "▀" if awning_rows > 1 else "▄"
        for x in range(region.width):
            style = "secondary" if x // stripe % 2 == 0 else "awning"
            canvas.text(region.x + x, region.y + row, cloth, style)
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
    canvas.centre(cell, y, [(letters, f"{space.ware} chip" + " marked" * space.is_new)])
    if cell.height >= 3:
        canvas.picture(cell, y - 2, WARE_PICTURES[space.ware], space.ware)
