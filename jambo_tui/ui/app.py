"""The app: its services, its look, and the ways from one screen to another.

Screens are imported when they are first opened, so that the menu comes up quickly.
"""

from __future__ import annotations

import importlib
import os
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from rich.style import Style
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.geometry import Region
from textual.screen import Screen

from jambo_tui.paths import STYLES, Home
from jambo_tui.settings import Settings, SettingsFile
from jambo_tui.text.sanitize import printable
from jambo_tui.ui.home.invitation import Invitation
from jambo_tui.ui.home.main_menu import MenuScreen
from jambo_tui.ui.textual_patches.minimal_repaint import MinimalRepaintApp
from jambo_tui.ui.theme.ascii import AsciiFilter
from jambo_tui.ui.theme.palette import in_256_colours
from jambo_tui.ui.theme.themes import TERMINAL, THEMES

if TYPE_CHECKING:
    from jambo_tui.controller.scene import Scene
    from jambo_tui.match.ai_seat import Clock
    from jambo_tui.match.setup import Setup
    from jambo_tui.match.worker_pool import WorkerPool
    from jambo_tui.replay import Player, Recorder, Replay
    from jambo_tui.ui.toolkit.pane import Pane

# The module in `screens`, the class, and its arguments.
SCREENS_BY_NAME: dict[str, tuple[str, ...]] = {
    "new-game": ("play.new_game", "NewGameScreen"),
    "watch": ("play.new_game", "WatchScreen"),
    "continue": ("replays.replay_list", "ContinueScreen"),
    "replays": ("replays.replay_list", "ReplayListScreen"),
    "statistics": ("home.statistics", "StatisticsScreen"),
    "tutorial": ("learn.tutorial", "TutorialScreen"),
    "settings": ("home.settings", "SettingsScreen"),
    "rules": ("learn.reference", "ReferenceScreen", "rules"),
    "keys": ("learn.reference", "ReferenceScreen", "keys"),
}
_STYLES = (
    "strong chip marked key muted faint primary secondary accent gold good bad warning wood awning "
    "trinket hide tea silk fruit salt ware person animal utility"
)


class JamboApp(MinimalRepaintApp):
    """Everything that it uses is handed to it, so that many can run in one process.

    `opening` is called once the menu is up, to go straight to another screen.
    """

    TITLE = "Jambo"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {f"style--{name}" for name in _STYLES.split()}
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    debounce_seconds = 0.25  # how long a question that appears by surprise takes no answer
    may_reveal = True  # whether the viewer offers to show the secrets of an unfinished game

    def __init__(
        self,
        home: Home,
        opening: Callable[[JamboApp], object] | None = None,
        *,
        ascii_only: bool = False,
        worker_pool: WorkerPool | None = None,
        clock: Clock | None = None,
    ) -> None:
        self._named_styles: dict[str, Style] = {}
        # With NO_COLOR, this has Textual drop colours rather than turn them grey.
        colourless = True if "NO_COLOR" in os.environ else None
        super().__init__(css_path=[*sorted(STYLES.glob("*.tcss"))], ansi_color=colourless)
        self.home = home
        self.clock = clock
        self._opening = opening
        self._ascii_only = ascii_only
        self._ascii_filter = AsciiFilter()
        self._shared_pool = worker_pool
        self.settings_file = SettingsFile(home.settings)
        self.animation_level = "none"
        has_256_colours = self.console.color_system == "256"
        for theme in THEMES:
            self.register_theme(in_256_colours(theme) if has_256_colours else theme)
        self.theme = self._theme_name()

    @property
    def settings(self) -> Settings:
        return self.settings_file.current

    @property
    def is_ascii(self) -> bool:
        return self._ascii_only or self.settings.ascii

    @property
    def player(self) -> Player:
        from jambo_tui.replay import Player

        return Player(self.settings.name)

    @cached_property
    def worker_pool(self) -> WorkerPool:
        from jambo_tui.match.worker_pool import WorkerPool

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

    def show_changes(self, pane: Pane, stretches: list[Region]) -> None:
        pane.refresh(*stretches)

    def refresh_css(self, animate: bool = True) -> None:
        super().refresh_css(animate)
        self._named_styles.clear()
        self._redraw()  # some lines have just been drawn in the old styles

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, self._ascii_filter] if self.is_ascii else filters

    def get_default_screen(self) -> Screen[None]:
        return MenuScreen()

    def on_mount(self) -> None:
        if self.settings_file.problem:
            self.warn(self.settings_file.problem)
        if self._opening is not None:
            self._opening(self)
        elif not (self.settings.tutorial_offered or self.settings_file.problem):
            self.screen.mount(Invitation())
            self.change_settings(quietly=True, tutorial_offered=True)

    async def on_unmount(self) -> None:
        if self._shared_pool is None and "worker_pool" in vars(self):
            await self.worker_pool.close()

    def action_open(self, name: str) -> None:
        module, screen, *arguments = SCREENS_BY_NAME[name]
        self.push_screen(_screen_class(module, screen)(*arguments))

    def go_home(self) -> None:
        for _ in self.screen_stack[1:]:
            self.pop_screen()

    def start(self, setup: Setup) -> None:
        """Deal a new game, and sit down to it."""
        self.play(setup.deal(self.folder_for_new_game()))

    def folder_for_new_game(self) -> Path | None:
        """None if it cannot be saved."""
        return self.home.replays

    def has_room(self) -> bool:
        """Whether files that can be done without may be stored."""
        return True

    def play(self, recorder: Recorder) -> None:
        """Go to the table with a game that is new, continued or played on from a replay."""
        from jambo_tui.match.match import Match

        waits = self.settings.wait_on_trades
        match = Match(recorder, self.worker_pool, self.clock, wait_on_trades=waits)
        self.go_home()
        if not match.people:
            self.push_screen(_screen_class("play.spectate", "SpectateScreen")(match))
        elif len(match.people) == 2:
            self.push_screen(_screen_class("play.hot_seat", "HotSeatScreen")(match))
        else:
            self.push_screen(_screen_class("play.coached", "CoachedScreen")(match, match.people[0]))

    def show_result(self, replay: Replay, you: int | None, path: Path | None) -> None:
        self.push_screen(_screen_class("play.result", "ResultScreen")(replay, you, path))

    def view(self, replay: Replay, path: Path | None = None) -> None:
        self.push_screen(_screen_class("replays.viewer", "ViewerScreen")(replay, path))

    def review(self, replay: Replay, path: Path | None, seat: int | None = None) -> None:
        from jambo_tui.coach.review import why_not_review

        if reason := why_not_review(replay):
            self.tell(f"No review: {reason}.")
        else:
            self.push_screen(_screen_class("review.summary", "ReviewScreen")(replay, path, seat))

    def look_up(self, topic: str, scene: Scene) -> None:
        self.push_screen(_screen_class("learn.reference", "ReferenceScreen")(topic, scene))

    def _redraw(self) -> None:
        for screen in self.screen_stack:
            for widget in screen.walk_children(with_self=True):
                widget.refresh()

    def _theme_name(self) -> str:
        has_few_colours = self.no_color or self.console.color_system not in ("truecolor", "256")
        return TERMINAL.name if has_few_colours else self.settings.theme


def _screen_class(module: str, name: str) -> Callable[..., Screen[None]]:
    screens = importlib.import_module(f"jambo_tui.ui.{module}")
    screen: Callable[..., Screen[None]] = vars(screens)[name]
    return screen
