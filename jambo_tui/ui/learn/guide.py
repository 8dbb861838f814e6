"""The tutorial's voice: two lines that explain, and one that says what to do."""

from jambo_tui.text.spans import Spans, width_of, wrap
from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.pane import Pane

_WIDEST = 110


class Guide(Pane):
    def __init__(self) -> None:
        super().__init__()
        self._text: Spans = ()
        self._errand: Spans = ()
        self._progress = ""

    def show(self, text: Spans, task: Spans, progress: str) -> None:
        self._text, self._errand, self._progress = text, task, progress
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        for y in range(canvas.height):
            canvas.text(0, y, "▌", "person")
        top = (canvas.height - 3) // 2
        for y, row in enumerate(wrap(self._text, min(_WIDEST, canvas.width - 4)), top):
            canvas.write(2, y, row)
        canvas.write(2, top + 2, self._errand, canvas.width)
        if width_of(self._errand) + len(self._progress) + 6 <= canvas.width:
            canvas.text(canvas.width - len(self._progress) - 2, top + 2, self._progress, "muted")
