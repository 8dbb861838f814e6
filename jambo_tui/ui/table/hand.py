"""The near player's hand."""

from collections.abc import Collection

from textual.geometry import Region

from jambo_tui.controller.prompts.question import Zone
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.selection import Selection
from jambo_tui.ui.cards.card_art import NARROWEST, draw_back, width_for
from jambo_tui.ui.table.card_layout import CardLayout
from jambo_tui.ui.table.table_pane import TablePane
from jambo_tui.ui.toolkit.canvas import Canvas


class Hand(TablePane):
    def __init__(self) -> None:
        super().__init__()
        self._card_layout = CardLayout()

    def follow_selection(self, zones: Collection[Zone]) -> None:
        if Zone.HAND in zones:
            self.repaint()

    def paint_scene(self, canvas: Canvas, scene: Scene, selection: Selection) -> None:
        picks, area = selection.question.picks_in(Zone.HAND), canvas.area
        if hidden := scene.players[scene.near].hand.count(None):
            share = max(NARROWEST, canvas.width * hidden // (hidden + len(picks)))
            area, backs = area.split_vertical(canvas.width - share)
            _draw_backs(canvas, backs, hidden)
        elif not picks:
            canvas.centre(area, canvas.height // 2, [("No cards in hand", "muted")])
        if picks:
            self._card_layout.draw(canvas, area, picks, scene, selection)


def _draw_backs(canvas: Canvas, area: Region, count: int) -> None:
    """They overlap if they must."""
    width = max(NARROWEST, min(width_for(area.height), area.width // count))
    pitch = min(width + 1, (area.width - width) // max(1, count - 1))
    left = area.x + (area.width - width - pitch * (count - 1)) // 2
    for place in range(count):
        draw_back(canvas, Region(left + place * pitch, area.y, width, area.height))
