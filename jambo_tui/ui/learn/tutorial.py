"""The tutorial's table, with a guide above the prompt."""

import weakref

from textual import events

from jambo_tui.controller import keymap
from jambo_tui.controller.modes.tutorial import Guidance, TutorialMode
from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.ui.table.screen import TableScreen
from jambo_tui.ui.table.table_pane import TablePane
from jambo_tui.ui.toolkit.canvas import Canvas, width_of, wrap
from jambo_tui.ui.toolkit.pane import Pane

_FIRST_OPPONENT = "mcts:easy"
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

    guidance = Guidance((), (), "", "")

    def paint(self, canvas: Canvas) -> None:
        text, task, progress, _ = self.guidance
        for y in range(canvas.height):
            canvas.text(0, y, "▌", "person")
        top = (canvas.height - 3) // 2
        for y, row in enumerate(wrap(text, min(_WIDEST, canvas.width - 4)), top):
            canvas.write(2, y, row)
        canvas.write(2, top + 2, task, canvas.width)
        if width_of(task) + len(progress) + 6 <= canvas.width:
            canvas.text(canvas.width - len(progress) - 2, top + 2, progress, "muted")


class TutorialScreen(TableScreen):
    def __init__(self) -> None:
        super().__init__()
        self.mode = TutorialMode(self.controller, weakref.proxy(self))
        self._guide = Guide()

    def on_mount(self) -> None:
        self.table.add_guide(self._guide)

    def on_key(self, event: events.Key) -> None:
        """A learner is set right even after a key that is bound to nothing."""
        if event.key.lower() not in keymap.KEYS:
            self.action_press(event.key)

    def show_guidance(self, guidance: Guidance) -> None:
        self._guide.guidance = guidance
        self._guide.repaint()
        self.table.query(".-lit").remove_class("-lit")
        if guidance.highlight:
            kind, sides = _HIGHLIGHTS[guidance.highlight]
            for pane in self.table.query(kind):
                pane.set_class(not isinstance(pane, TablePane) or pane.near in sides, "-lit")

    def start_first_game(self) -> None:
        self.app.start(Setup((self.app.player, ai_player(_FIRST_OPPONENT))))
