"""The table, on which a live game, a replay and a watched game are all shown."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical
from textual.geometry import Size
from textual.widget import Widget

from jambo_tui.controller.prompts.question import Question
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.selection import Selection
from jambo_tui.text.narration import Line
from jambo_tui.ui.table.banner import Banner
from jambo_tui.ui.table.hand import Hand
from jambo_tui.ui.table.log import Log
from jambo_tui.ui.table.market import Market
from jambo_tui.ui.table.prompt import Prompt, needs_row_for_cards
from jambo_tui.ui.table.stands import Stands
from jambo_tui.ui.table.table_pane import TablePane
from jambo_tui.ui.table.utilities import Utilities

# The least width and height of each layout in `styles/table.tcss`.
_LAYOUTS = {"-tall": (0, 30), "-roomy": (124, 36), "-grand": (190, 54)}


class Table(Widget):
    """A click reaches the screen as `Pane.Clicked`, with a `Pick` or a `LogLine`."""

    def __init__(self) -> None:
        super().__init__()
        self.selection = Selection(Question(""))
        self._sides = [(Banner(near), Stands(near), Utilities(near)) for near in (False, True)]
        self._market, self._hand, self._prompt, self._log = Market(), Hand(), Prompt(), Log()

    def compose(self) -> ComposeResult:
        far, near = (
            Vertical(banner, Container(stands, utilities, classes="stall"), classes="side")
            for banner, stands, utilities in self._sides
        )
        yield Horizontal(Vertical(far, self._market, near, id="board"), self._log, id="top")
        yield self._hand
        yield self._prompt

    @property
    def prompt_size(self) -> Size:
        """The columns and rows inside the prompt, which has none until it is laid out."""
        width, height = self._prompt.size
        return Size(max(width - 4, 40), max(height - 2, 5))

    def show(self, scene: Scene, selection: Selection, log: Sequence[Line]) -> None:
        self.selection = selection
        self._make_room_for_cards()
        for pane in self._panes:
            pane.show(scene, selection)
        self._log.show(log)

    def follow_selection(self) -> None:
        for pane in self._panes:
            if pane.follows_selection:
                pane.repaint()

    def scroll_log(self, pages: int) -> None:
        self._log.turn_page(pages)

    def on_resize(self, event: events.Resize) -> None:
        width, height = event.size
        self.update_classes(
            {name: width >= least[0] and height >= least[1] for name, least in _LAYOUTS.items()}
        )
        self._make_room_for_cards()

    @property
    def _panes(self) -> list[TablePane]:
        return [*self._sides[0], *self._sides[1], self._market, self._hand, self._prompt]

    def _make_room_for_cards(self) -> None:
        self.set_class(needs_row_for_cards(self.selection.question, self.size.width), "-drafting")
