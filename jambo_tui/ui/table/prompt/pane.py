"""The prompt's pane: a frame with the question, and in it what is on offer and the words."""

from collections.abc import Collection

from textual.geometry import Size

from jambo_tui.controller.prompts.question import Zone
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.selection import Selection
from jambo_tui.ui.table.card_layout import CardLayout
from jambo_tui.ui.table.layout import Demand, heights_for
from jambo_tui.ui.table.prompt.fitting import title_of
from jambo_tui.ui.table.prompt.offer import OfferLayout, draw_wares
from jambo_tui.ui.table.table_pane import TablePane
from jambo_tui.ui.toolkit.canvas import HEAVY, ROUND, Canvas, cut

_FRAME_COLUMNS, _FRAME_ROWS = 4, 2


class Prompt(TablePane):
    def __init__(self) -> None:
        super().__init__()
        self._card_layout = CardLayout()
        self._room = Size()
        self._offer: OfferLayout | None = None
        self._asked: dict[tuple[int, int], Demand] = {}  # so far in this draft or auction

    def fit_advice_to(self, usual: Size) -> None:
        """`usual` is its size while it asks for no more rows, its frame included."""
        self._room = usual - (_FRAME_COLUMNS, _FRAME_ROWS)

    def demand(self, width: int, table_height: int) -> Demand:
        """The rows that it asks for at this width, its frame included."""
        if self._showing is None:
            return Demand()
        hand_height = heights_for(table_height).hand
        inside = self._offer_in(*self._showing).demand(width - _FRAME_COLUMNS, hand_height)
        demand = Demand(*(rows + _FRAME_ROWS for rows in inside))
        decision, size = self._showing[0].decision, (width, table_height)
        if decision is None or decision.kind not in ("draft", "auction"):
            self._asked.clear()
            return demand
        # The table would jump to and fro as the players take turns.
        self._asked = {size: Demand(*map(max, demand, self._asked.get(size, demand)))}
        return self._asked[size]

    def follow_selection(self, zones: Collection[Zone]) -> None:
        self.repaint()

    def paint_scene(self, canvas: Canvas, scene: Scene, selection: Selection) -> None:
        offer = self._offer_in(scene, selection)
        things, words = offer.divide(canvas.area.shrink((1, 2, 1, 2)))
        if things and offer.cards:
            self._card_layout.draw(canvas, things, offer.cards, scene, selection)
        elif things:
            draw_wares(canvas, things, offer.wares, selection)
        offer.words.draw(canvas, words)
        _draw_frame(canvas, scene, selection)

    def _offer_in(self, scene: Scene, selection: Selection) -> OfferLayout:
        offer = self._offer
        if offer is None or offer.question is not selection.question or offer.room != self._room:
            offer = self._offer = OfferLayout(scene, selection, self._room)
        return offer


def _draw_frame(canvas: Canvas, scene: Scene, selection: Selection) -> None:
    question, view = selection.question, scene.view
    style = "primary" if question.is_open else "faint"
    title_style = "primary strong" if question.is_open else "muted"
    is_last = view.last_turn and view.winner is None
    canvas.box(canvas.area, HEAVY if is_last else ROUND, "bad" if is_last else style)
    width = canvas.width - _FRAME_COLUMNS - 2
    canvas.text(2, 0, f" {cut(title_of(question, width), width)} ", title_style)
    if question.goal_distance:
        distance = [(" ", ""), *question.goal_distance, (" ", "")]
        loud = [(text, "bad chip") for text, _ in distance]
        canvas.centre(canvas.area, canvas.height - 1, loud if is_last else distance)
