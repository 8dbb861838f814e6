"""What the panes of the table share: each paints a part of the same scene."""

from textual.geometry import Region

from jambo_tui.engine.catalog import CARD_BY_NAME
from jambo_tui.ui.canvas import Canvas
from jambo_tui.ui.card_art import Look, draw_card
from jambo_tui.ui.cursor import Cursor
from jambo_tui.ui.question import Pick, Zone
from jambo_tui.ui.scene import Scene
from jambo_tui.ui.widgets.pane import Pane


class TablePane(Pane):
    """`near` says which side a pane belongs to, if it belongs to one."""

    follows_cursor = False

    def __init__(self, near: bool = True) -> None:
        super().__init__()
        self.near = near
        self._showing: tuple[Scene, Cursor] | None = None

    def show(self, scene: Scene, cursor: Cursor) -> None:
        self._showing = scene, cursor
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        if self._showing is not None:
            self.paint_scene(canvas, *self._showing)

    def paint_scene(self, canvas: Canvas, scene: Scene, cursor: Cursor) -> None:
        raise NotImplementedError

    def seat(self, scene: Scene) -> int:
        return scene.near if self.near else scene.far


def draw_pick(canvas: Canvas, region: Region, pick: Pick, scene: Scene, cursor: Cursor) -> None:
    is_ticked = scene.view.seat is not None and CARD_BY_NAME[pick.card].kind == "ware"
    look = Look(
        key=pick.key,
        count=pick.count,
        selected=pick is cursor.pick,
        playable=not pick.used and (pick.default is not None or not pick.options),
        fresh=pick.zone is Zone.HAND and pick.card in scene.fresh,
        owned=scene.players[scene.near].wares if is_ticked else None,
    )
    draw_card(canvas, region, pick.card, look)
    canvas.spot(region, pick)
