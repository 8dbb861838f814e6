"""The line of keys at the foot of a screen. Clicking one presses it."""

from collections.abc import Sequence

from textual.geometry import Region
from textual.keys import key_to_character

from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.pane import Pane

Keys = Sequence[tuple[str, str]]  # Textual's name for a key, and what it does

_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
_LABELS = {"escape": "esc", "minus": "-", "plus": "+", "slash": "/", **_ARROWS}


def key_label(key: str) -> str:
    if key in ("enter", "space", "tab", "backspace"):
        return key
    return _LABELS.get(key) or key_to_character(key) or key


class KeyBar(Pane):
    """Keys that do not fit are left out from the middle, so put the way out last."""

    def __init__(self, keys: Keys = ()) -> None:
        super().__init__()
        self._keys = keys

    def show(self, keys: Keys) -> None:
        self._keys = keys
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
