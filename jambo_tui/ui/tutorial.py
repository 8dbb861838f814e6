"""The tutorial's table, with a guide above the prompt."""

from jambo_tui.app.tutorial import Tutorial
from jambo_tui.controller.modes.tutorial import Guidance
from jambo_tui.page import Page
from jambo_tui.ui.table.screen import TableScreen
from jambo_tui.ui.table.table_pane import TablePane
from jambo_tui.ui.toolkit.canvas import Canvas, width_of, wrap
from jambo_tui.ui.toolkit.pane import Pane

_WIDEST = 110
# For each of a step's highlights: the panes, and the sides on which they are lit.
_HIGHLIGHTS = {
    "gold": ("Banner", (False, True)),
    "supply": ("Market", (True,)),
    "hand": ("Hand", (True,)),
    "stand": ("Stands", (True,)),
    "their-stand": ("Stands", (False,)),
    "utilities": ("Utilities", (True,)),
    "log": ("Log", (True,)),
}


class Guide(Pane):
    """Two lines that explain, and one that says what to do."""

    guidance = Guidance()

    def paint(self, canvas: Canvas) -> None:
        text, task, progress = self.guidance.text, self.guidance.task, self.guidance.progress
        for y in range(canvas.height):
            canvas.text(0, y, "▌", "person")
        top = (canvas.height - 3) // 2
        for y, row in enumerate(wrap(text, min(_WIDEST, canvas.width - 4)), top):
            canvas.write(2, y, row)
        canvas.write(2, top + 2, task, canvas.width)
        if width_of(task) + len(progress) + 6 <= canvas.width:
            canvas.text(canvas.width - len(progress) - 2, top + 2, progress, "muted")


class TutorialScreen(TableScreen[Tutorial]):
    def __init__(self, flow: Tutorial) -> None:
        super().__init__(flow)
        self._guide = Guide()

    def on_mount(self) -> None:
        self.table.add_guide(self._guide)

    def press(self, key: str) -> bool:
        """A learner is corrected even after a key that is bound to nothing."""
        if not super().press(key):
            self.controller.press(key, self.app.input_time)
        return True

    def show(self, page: Page) -> None:
        if (guidance := self.flow.guidance) == self._guide.guidance:
            return
        self._guide.guidance = guidance
        self._guide.repaint()
        self.table.query(".-lit").remove_class("-lit")
        if guidance.highlight:
            kind, sides = _HIGHLIGHTS[guidance.highlight]
            for pane in self.table.query(kind):
                pane.set_class(not isinstance(pane, TablePane) or pane.near in sides, "-lit")
