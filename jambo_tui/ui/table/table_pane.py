"""What the panes of the table share: each paints a part of the same scene."""

from collections.abc import Collection
from typing import Literal

from textual.geometry import Region

from jambo_tui.controller.prompts.question import Pick, Question, Zone
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.selection import Selection
from jambo_tui.ui.cards.card_art import Look, draw_card, wares_to_tick
from jambo_tui.ui.toolkit.canvas import Canvas, first_fitting
from jambo_tui.ui.toolkit.pane import Pane


class TablePane(Pane):
    """`near` says which side a pane belongs to, if it belongs to one."""

    def __init__(self, near: bool = True) -> None:
        super().__init__()
        self.near = near
        self._showing: tuple[Scene, Selection] | None = None
        self._painted: object = None  # its `contents`

    def show(self, scene: Scene, selection: Selection) -> None:
        """Keep these for the next time that the pane is painted."""
        self._showing = scene, selection

    def follow_selection(self, zones: Collection[Zone]) -> None:
        """The selection has moved within or between these zones."""

    def contents(self, scene: Scene, selection: Selection) -> object:
        """Everything that the pane's picture depends on, or None to repaint for every scene."""
        return None

    def follow_scene(self) -> None:
        contents = self._showing and self.contents(*self._showing)
        if contents is None or contents != self._painted:
            self.repaint()

    def paint(self, canvas: Canvas) -> None:
        if self._showing is not None:
            self._painted = self.contents(*self._showing)
            self.paint_scene(canvas, *self._showing)

    def paint_scene(self, canvas: Canvas, scene: Scene, selection: Selection) -> None:
        raise NotImplementedError

    def seat(self, scene: Scene) -> int:
        return scene.near if self.near else scene.far


def owned_wares(pick: Pick, scene: Scene) -> tuple[str, ...] | None:
    """What the near player has of the card's wares. A spectator gets no ticks."""
    if scene.view.seat is None:
        return None
    return wares_to_tick(pick.card, scene.players[scene.near].wares)


def _stress(pick: Pick, question: Question) -> Literal["text", "picture"] | None:
    """What is on offer is there to be read, but a lone card has its text beside it."""
    if pick.zone is not Zone.TABLE:
        return None
    return "picture" if len(question.picks_in(Zone.TABLE)) == 1 else "text"


def draw_pick(
    canvas: Canvas, region: Region, pick: Pick, scene: Scene, selection: Selection
) -> None:
    look = Look(
        key=pick.key,
        copies=pick.count,
        selected=pick is selection.pick,
        playable=pick.is_playable,
        fresh=pick.zone is Zone.HAND and pick.card in scene.fresh,
        owned=owned_wares(pick, scene),
        note=tuple(pick.note),
        stress=_stress(pick, selection.question),
    )
    draw_card(canvas, region, pick.card, look)
    if pick.used:
        canvas.centre(region, region.bottom - 1, [("used".center(min(10, region.width - 2)), "")])
    elif pick.order:  # in place of the card's kind
        room = region.width - 2
        order = first_fitting(
            room,
            *(
                [(each.center(min(10, room)), "key")]
                for each in (f" order: {pick.order} ", pick.order)
            ),
        )
        canvas.centre(region, region.bottom - 1, order)
    canvas.add_hit_region(region, pick)
