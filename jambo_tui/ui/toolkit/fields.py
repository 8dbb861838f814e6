"""The fields of a form, and their labels."""

from textual import events
from textual.geometry import Size
from textual.widgets import Input

from jambo_tui.ui.toolkit.bindings import KeyInterceptor
from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.menu import Menu
from jambo_tui.ui.toolkit.pane import Pane

_LABEL_WIDTH = 20


class FieldLabel(Pane):
    """A field's key and name, and its value if it has no input of its own. A click is the key."""

    DEFAULT_CSS = "FieldLabel { width: auto; height: 1; }"

    def __init__(self, key: str, label: str) -> None:
        super().__init__()
        self._key = key
        self._label = label
        self._value = ""

    def show(self, value: str) -> None:
        self._value = value
        self.repaint()
        self.refresh(layout=True)

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return _LABEL_WIDTH + len(self._value)

    def paint(self, canvas: Canvas) -> None:
        canvas.write(2, 0, [(self._key, "key"), (f"  {self._label}", "")])
        canvas.text(_LABEL_WIDTH, 0, self._value, "primary")
        canvas.add_hit_region(canvas.area, self._key)

    def on_mouse_down(self) -> None:
        # Or an input that has the focus would take the key for a letter.
        self.screen.focus_next(Menu)


class TextField(Input, KeyInterceptor):
    """An input that keeps quick keys in order, and leaves Enter to its screen's bindings.

    `Input` types a letter at once, ahead of an earlier Backspace or Enter that is still bubbling,
    and misses the letters that follow hard on the key that focuses it.
    """

    def on_key(self, event: events.Key) -> None:
        event.prevent_default()  # it bubbles, and comes back to `intercept` in its turn

    def intercept(self, event: events.Key) -> bool:
        if event.is_printable and event.character:
            self.replace(event.character, *self.selection)
        return event.is_printable

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "submit"
