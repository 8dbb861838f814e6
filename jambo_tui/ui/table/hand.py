"""The near player's hand. Cards grow with the window, and scroll when there are too many."""

from textual.geometry import Region

from jambo_tui.controller.prompts.question import Pick, Zone
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.selection import Selection
from jambo_tui.ui.cards.card_art import NARROWEST, draw_back, width_for
from jambo_tui.ui.table.table_pane import TablePane, draw_pick
from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.pane import window

_MARGIN = 4  # on each side, for the number of cards that are out of sight
_SCROLLING_WIDTH = 12


class Hand(TablePane):
    follows_selection = True

    def __init__(self) -> None:
        super().__init__()
        self._first = 0

    def paint_scene(self, canvas: Canvas, scene: Scene, selection: Selection) -> None:
        picks = selection.question.picks_in(Zone.HAND)
        hidden = scene.players[scene.near].hand.count(None)
        slots: list[Pick | None] = [*picks, *[None] * hidden]
        if not slots:
            canvas.centre(canvas.area, canvas.height // 2, [("No cards in hand", "muted")])
            return
        width = min(width_for(canvas.height), canvas.width // len(slots))
        fitting = len(slots)
        if width < NARROWEST:
            width = _SCROLLING_WIDTH
            fitting = (canvas.width - 2 * _MARGIN) // width
        selected = next((at for at, pick in enumerate(picks) if pick is selection.pick), None)
        shown = window(len(slots), fitting, selected, self._first)
        self._first = shown.start
        pitch = width + ((width + 1) * len(shown) <= canvas.width - 2 * _MARGIN)
        left = (canvas.width - pitch * len(shown) + pitch - width) // 2
        for place, slot in enumerate(slots[shown.start : shown.stop]):
            region = Region(left + place * pitch, 0, width, canvas.height)
            if slot is None:
                draw_back(canvas, region)
            else:
                draw_pick(canvas, region, slot, scene, selection)
        _draw_margin(canvas, 0, "◂", slots[: shown.start][::-1])
        _draw_margin(canvas, canvas.width - _MARGIN, "▸", slots[shown.stop :])


def _draw_margin(canvas: Canvas, x: int, arrow: str, beyond: list[Pick | None]) -> None:
    if not beyond:
        return
    margin = Region(x, 0, _MARGIN, canvas.height)
    canvas.centre(margin, canvas.height // 2 - 1, [(arrow * 2, "key")])
    canvas.centre(margin, canvas.height // 2, [(f"+{len(beyond)}", "muted")])
    canvas.add_hit_region(margin, beyond[0])
