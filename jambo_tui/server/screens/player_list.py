"""The lobby's list of who is online."""

from collections.abc import Sequence
from math import ceil

from jambo_tui.text.spans import Spans, plural, width_of
from jambo_tui.ui.toolkit.canvas import ROUND, Canvas
from jambo_tui.ui.toolkit.pane import Pane

_PLAYER_WIDTH = 36


class PlayerList(Pane):
    def __init__(self) -> None:
        super().__init__()
        self._players: Sequence[Spans] = ()
        self._page = 0

    def show(self, players: Sequence[Spans]) -> None:
        self._players = players
        self.repaint()

    def turn_page(self) -> None:
        self._page += 1
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        canvas.box(canvas.area, ROUND, "faint")
        canvas.text(2, 0, f" {plural(len(self._players), 'trader')} at the market ", "muted")
        area = canvas.area.shrink((1, 2, 1, 2))
        columns = max(1, area.width // _PLAYER_WIDTH)
        width, room = area.width // columns, max(1, columns * area.height)
        pages = max(1, ceil(len(self._players) / room))
        first = self._page % pages * room
        for place, spans in enumerate(self._players[first : first + room]):
            x = area.x + place % columns * width
            canvas.write(x, area.y + place // columns, spans, x + width - 1)
        if pages > 1:
            more = [(" m", "key"), (f" more ({self._page % pages + 1} of {pages}) ", "muted")]
            canvas.write(canvas.width - 2 - width_of(more), canvas.height - 1, more)
            canvas.add_hit_region(canvas.area, "m")
