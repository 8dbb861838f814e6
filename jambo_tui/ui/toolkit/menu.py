"""A list to choose from with the arrows, an entry's own key, or a click."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from textual.binding import BindingsMap, BindingType
from textual.geometry import Region, Size
from textual.message import Message

from jambo_tui.text.key_labels import key_label
from jambo_tui.text.spans import width_of
from jambo_tui.ui.toolkit.bindings import bind
from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.pane import Pane, draw_scroll_arrows, window


class Entry(NamedTuple):
    value: str
    label: str
    key: str = ""
    note: str = ""


class Menu(Pane, can_focus=True):
    """If `is_choice`, the marked entry is a setting, and a key or a click only moves the mark."""

    DEFAULT_CSS = "Menu { height: auto; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("up", "step(-1)"),
        bind("down", "step(1)"),
        bind("enter", "choose"),
    ]

    class Chosen(Message):
        def __init__(self, menu: "Menu", value: str) -> None:
            super().__init__()
            self.menu = menu
            self.value = value

    class Highlighted(Message):
        """Another entry may be marked."""

    def __init__(
        self,
        entries: Sequence[Entry],
        start: str | None = None,
        *,
        is_choice: bool = False,
        id: str | None = None,
    ) -> None:
        super().__init__(id=id)
        self._entries = tuple(entries)
        self._is_choice = is_choice
        self._marked = next((at for at, entry in enumerate(entries) if entry.value == start), 0)
        self._first = 0
        self._bind_entries()

    @property
    def marked(self) -> Entry:
        return self._entries[self._marked]

    def show(self, entries: Sequence[Entry], keep: str | None = None) -> None:
        """The mark moves with the value `keep`, if that is still there."""
        before, self._entries = self._entries, tuple(entries)
        self._marked = min(self._marked, len(entries) - 1)
        if keep is not None:
            self._mark(next((at for at, e in enumerate(entries) if e.value == keep), self._marked))
        if [each.key for each in entries] != [each.key for each in before]:
            self._bind_entries()
        self.repaint()
        if len(entries) != len(before):  # a layout draws the whole screen again
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._entries)

    def paint(self, canvas: Canvas) -> None:
        shown = window(len(self._entries), canvas.height, self._marked, self._first)
        self._first = shown.start
        label_width = max(width_of([(entry.label, "")]) for entry in self._entries)
        key_width = max(len(key_label(entry.key)) for entry in self._entries)
        for y, place in enumerate(shown):
            entry, is_marked = self._entries[place], place == self._marked
            canvas.text(0, y, "▸" if is_marked else "", "accent strong")
            canvas.text(2, y, key_label(entry.key), "key")
            x = 3 + key_width
            canvas.text(x, y, f" {entry.label} ", "primary chip" if is_marked else "")
            canvas.write(x + label_width + 3, y, [(entry.note, "muted")], canvas.width)
            canvas.add_hit_region(Region(0, y, canvas.width, 1), entry)
        draw_scroll_arrows(canvas, shown, len(self._entries), ("up", "down"))

    def action_step(self, step: int) -> None:
        self._mark((self._marked + step) % len(self._entries))

    def action_choose(self) -> None:
        self.post_message(self.Chosen(self, self.marked.value))

    def action_pick(self, place: int) -> None:
        self._mark(place)
        if not self._is_choice:
            self.action_choose()

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        message.stop()
        if isinstance(message.target, Entry) and message.target in self._entries:
            self.action_pick(self._entries.index(message.target))

    def _bind_entries(self) -> None:
        keyed = [bind(each.key, f"pick({at})") for at, each in enumerate(self._entries) if each.key]
        # Textual has no public way to bind keys for one widget.
        self._bindings = BindingsMap([*keyed, *self.BINDINGS])

    def _mark(self, place: int) -> None:
        self._marked = place
        self.repaint()
        self.post_message(self.Highlighted())
