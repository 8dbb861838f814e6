"""What all full screens share: a key bar, and a notice when the window is too small."""

from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Static

from jambo_tui.text.key_labels import KeyHints
from jambo_tui.ui.toolkit.base_app import BaseApp
from jambo_tui.ui.toolkit.key_bar import KeyBar

LEAST_WIDTH, LEAST_HEIGHT = 80, 24


class Page(Screen[None]):
    KEYS: ClassVar[KeyHints] = ()

    if TYPE_CHECKING:

        @property
        def app(self) -> BaseApp: ...  # type: ignore[override]

    def __init__(self) -> None:
        super().__init__()
        self.key_bar = KeyBar(self.KEYS)
        self._too_small = Static(id="too-small", markup=False)

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from self.body()
        yield self.key_bar
        yield self._too_small

    @property
    def is_too_small(self) -> bool:
        return self.has_class("-too-small")

    @property
    def is_in_sight(self) -> bool:
        return self.is_active and not self.is_too_small

    def hears(self, key: str) -> bool:
        """Not under another screen; and in a window that is too small, only the way out."""
        return self.is_active and (not self.is_too_small or key == "q")

    def action_back(self) -> None:
        if self.is_active:
            self.app.pop_screen()

    def on_resize(self, event: events.Resize) -> None:
        width, height = event.size
        self.set_class(width < LEAST_WIDTH or height < LEAST_HEIGHT, "-too-small")
        if self.is_too_small:
            needed = f"Jambo needs a window of {LEAST_WIDTH}×{LEAST_HEIGHT} or more."
            instead = f"Or play in plain text, at any size:\n{self.app.plain_command}"
            self._too_small.update(f"{needed}\nThis one is {width}×{height}.\n\n{instead}")
