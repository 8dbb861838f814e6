"""The line of keys at the foot of a screen. Clicking one presses it."""

from textual.geometry import Region

from jambo_tui.text.notation import KeyHints, key_label
from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.pane import Pane


class KeyBar(Pane):
    """Keys that do not fit are left out from the middle, so put the way out last."""

    def __init__(self, keys: KeyHints = ()) -> None:
        super().__init__()
        self._keys = tuple(keys)

    def show(self, keys: KeyHints) -> None:
        if tuple(keys) != self._keys:
            self._keys = tuple(keys)
            self.repaint()

    def paint(self, canvas: Canvas) -> None:
        keys = list(self._keys)
        while len(keys) > 2 and sum(_width(*entry) for entry in keys) > canvas.width:
            del keys[-3]
            while len(keys) > 2 and not keys[-3][1]:  # it shared the words that have just gone
                del keys[-3]
        x = 1
        for key, action in keys:
            # A key with no words shares those of the next: ("left", ""), ("right", "card").
            spans = [(key_label(key), "key"), (f" {action}  " if action else "", "muted")]
            canvas.add_hit_region(Region(x, 0, _width(key, action), 1), key)
            x = canvas.write(x, 0, spans)


def _width(key: str, action: str) -> int:
    return len(key_label(key)) + (len(action) + 3 if action else 0)
