"""The offer of the tutorial. It takes no key, so the menu works as it always does."""

from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.pane import Pane


class Invitation(Pane):
    """It goes as soon as another screen is opened."""

    def on_mount(self) -> None:
        self.app.screen_change_signal.subscribe(self, self._withdraw)

    def paint(self, canvas: Canvas) -> None:
        words = "  New to Jambo? Press t for the tutorial. It takes five minutes.  "
        canvas.centre(canvas.area, canvas.height - 1, [(words, "accent chip")])
        canvas.add_hit_region(canvas.area, "t")

    def _withdraw(self, screen: object) -> None:
        if screen is not self.parent:
            self.remove()
