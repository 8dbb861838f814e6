"""What panes and screens may ask of the app. `ui.app` adds the routes between screens."""

from __future__ import annotations

import os
from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from rich.style import Style
from textual.filter import LineFilter
from textual.widget import Widget

from jambo_tui.paths import STYLES, Home
from jambo_tui.settings import Settings, SettingsFile
from jambo_tui.text.sanitize import printable
from jambo_tui.ui.textual_patches.apps import patch_process
from jambo_tui.ui.textual_patches.drawing import SpanRenderer
from jambo_tui.ui.theme import TERMINAL, THEMES, AsciiFilter, PaleTextFilter, in_256_colours
from jambo_tui.ui.toolkit.input_routing import InputRoutingApp

if TYPE_CHECKING:
    from jambo_tui.controller.scene import Scene
    from jambo_tui.match.ai_seat import Clock
    from jambo_tui.match.setup import Setup
    from jambo_tui.processes import WorkerPool
    from jambo_tui.replay import Player, Recorder, Replay

_STYLES = (
    "strong chip marked key muted faint primary secondary accent gold good bad warning wood awning "
    "trinket hide tea silk fruit salt ware person animal utility"
)


class BaseApp(InputRoutingApp):
    """Everything that it uses is handed to it, so that many can run in one process."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {f"style--{name}" for name in _STYLES.split()}

    may_reveal = True  # whether the viewer offers to show the secrets of an unfinished game

    def __init__(
        self, home: Home, ascii_only: bool, worker_pool: WorkerPool | None, clock: Clock | None
    ) -> None:
        patch_process()
        self._named_styles: dict[str, Style] = {}
        self._span_renderers: dict[object, SpanRenderer] = {}
        # With NO_COLOR, this has Textual drop colours rather than turn them grey.
        colourless = True if "NO_COLOR" in os.environ else None
        # Of two equally specific rules the later wins, so the shared sheet comes first.
        sheets = sorted(STYLES.glob("*.tcss"), key=lambda path: (path.stem != "toolkit", path))
        super().__init__(css_path=[*sheets], ansi_color=colourless)
        self.home = home
        self.clock = clock
        self._ascii_only = ascii_only
        self._ascii_filter = AsciiFilter()
        self._pale_text_filter = PaleTextFilter()
        self._shared_pool = worker_pool
        self.settings_file = SettingsFile(home.settings)
        self.animation_level = "none"
        has_256_colours = self.console.color_system == "256"
        for theme in THEMES:
            self.register_theme(in_256_colours(theme) if has_256_colours else theme)
        self.theme = self._theme_name()

    @property
    def plain_command(self) -> str:
        """What starts the plain interface instead."""
        return "jambo play --plain"

    @property
    def settings(self) -> Settings:
        return self.settings_file.current

    @property
    def is_ascii(self) -> bool:
        return self._ascii_only or self.settings.ascii

    @property
    def player_name(self) -> str:
        """For the menu, which must not wait for `player` to import pydantic."""
        return self.settings.name

    @property
    def player(self) -> Player:
        from jambo_tui.replay import Player

        return Player(self.player_name)

    @cached_property
    def worker_pool(self) -> WorkerPool:
        from jambo_tui.processes import WorkerPool

        return self._shared_pool or WorkerPool()

    def change_settings(self, quietly: bool = False, **changes: Any) -> str | None:
        """Returns why they could not be saved, if so, and says it too unless `quietly`."""
        was_ascii = self.is_ascii
        problem = self.settings_file.change(**changes)
        if problem and not quietly:
            self.warn(f"{problem} The change lasts until you quit.")
        self.theme = self._theme_name()
        if self.is_ascii != was_ascii:
            self._redraw()
        return problem

    def why_not_name(self, name: str) -> str | None:
        """A sentence that says why the player may not take this name, if they may not."""
        return None

    def tell(self, text: str) -> None:
        self.clear_notifications()
        self.notify(printable(text), timeout=2.5, markup=False)

    def warn(self, text: str) -> None:
        self.notify(printable(text), severity="warning", timeout=8, markup=False)

    def named_style(self, names: str) -> Style:
        if names not in self._named_styles:
            parts = [self.get_component_styles(f"style--{name}") for name in names.split()]
            self._named_styles[names] = sum((part.partial_rich_style for part in parts), Style())
        return self._named_styles[names]

    def span_renderer_for(self, pane: Widget) -> SpanRenderer:
        colours = pane.rich_style, pane.background_colors[1]
        if colours not in self._span_renderers:
            self._span_renderers[colours] = SpanRenderer(pane)
        return self._span_renderers[colours]

    def refresh_css(self, animate: bool = True) -> None:
        super().refresh_css(animate)
        self._named_styles.clear()
        self._redraw()  # some lines have just been drawn in the old styles

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        if self.theme == TERMINAL.name:
            filters = [*filters, self._pale_text_filter]
        return [*filters, self._ascii_filter] if self.is_ascii else filters

    async def on_unmount(self) -> None:
        if self._shared_pool is None and "worker_pool" in vars(self):
            await self.worker_pool.close()

    def folder_for_new_game(self) -> Path | None:
        """None if it cannot be saved."""
        return self.home.replays

    def has_room(self) -> bool:
        """Whether files that can be done without may be stored."""
        return True

    def go_home(self) -> None:
        for _ in self.screen_stack[1:]:
            self.pop_screen()

    def start(self, setup: Setup) -> None:
        """Deal a new game, and sit down to it."""
        self.play(setup.deal(self.folder_for_new_game()))

    @abstractmethod
    def action_open(self, name: str) -> None:
        """Open a screen that needs no arguments, such as those of the main menu."""

    @abstractmethod
    def play(self, recorder: Recorder) -> None:
        """Go to the table with a game that is new, continued or played on from a replay."""

    @abstractmethod
    def show_result(self, replay: Replay, you: int | None, path: Path | None) -> None: ...

    @abstractmethod
    def view(self, replay: Replay, path: Path | None = None) -> None: ...

    @abstractmethod
    def review(self, replay: Replay, path: Path | None, seat: int | None = None) -> None: ...

    @abstractmethod
    def look_up(self, topic: str, scene: Scene) -> None: ...

    def _redraw(self) -> None:
        self._span_renderers.clear()
        for screen in self.screen_stack:
            for widget in screen.walk_children(with_self=True):
                widget.refresh()

    def _theme_name(self) -> str:
        has_few_colours = self.no_color or self.console.color_system not in ("truecolor", "256")
        return TERMINAL.name if has_few_colours else self.settings.theme
