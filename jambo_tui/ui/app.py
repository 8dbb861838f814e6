"""The app: the main menu's entries, and the routes from one screen to another.

Screens are imported when they are first opened, so that the menu comes up quickly.
"""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from textual.binding import Binding, BindingType
from textual.screen import Screen

from jambo_tui.paths import Home
from jambo_tui.ui.home.main_menu import MenuScreen, TutorialBanner
from jambo_tui.ui.textual_patches.drawing import MinimalRepaintApp
from jambo_tui.ui.toolkit.base_app import BaseApp
from jambo_tui.ui.toolkit.menu import Entry

if TYPE_CHECKING:
    from jambo_tui.controller.scene import Scene
    from jambo_tui.match.ai_seat import Clock
    from jambo_tui.practice.puzzles import Puzzle
    from jambo_tui.processes import WorkerPool
    from jambo_tui.replay import Recorder, Replay

# Each value but `quit` has its case in `JamboApp.action_open`.
ENTRIES = (
    Entry("new-game", "New game", "n", "against an AI, the Dummy or a friend"),
    Entry("continue", "Continue", "c", "an unfinished game"),
    Entry("rivals", "Rivals", "v", "climb the ladder in rated games"),
    Entry("daily", "Daily deal", "d", "the same for everybody today"),
    Entry("tutorial", "Tutorial", "t", "learn to play in five minutes"),
    Entry("puzzles", "Puzzles", "z", "and drills of your own mistakes"),
    Entry("watch", "Watch", "w", "two AIs play"),
    Entry("replays", "Replays", "p", "step through any game"),
    Entry("statistics", "Statistics", "i", "your rating and record"),
    Entry("rules", "Rules", "r", "and all the cards"),
    Entry("settings", "Settings", "s", "name, theme, pace"),
    Entry("quit", "Quit", "q"),
)


class JamboApp(BaseApp, MinimalRepaintApp):
    """`opening` is called once the menu is up, to go straight to another screen."""

    TITLE = "Jambo"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(
        self,
        home: Home,
        opening: Callable[[JamboApp], object] | None = None,
        *,
        ascii_only: bool = False,
        worker_pool: WorkerPool | None = None,
        clock: Clock | None = None,
    ) -> None:
        super().__init__(home, ascii_only, worker_pool, clock)
        self._opening = opening

    def get_default_screen(self) -> Screen[None]:
        return MenuScreen(ENTRIES)

    def on_mount(self) -> None:
        if self.settings_file.problem:
            self.warn(self.settings_file.problem)
        if self._opening is not None:
            self._opening(self)
        elif not (self.settings.tutorial_offered or self.settings_file.problem):
            self.screen.mount(TutorialBanner())
            self.change_settings(quietly=True, tutorial_offered=True)

    def action_open(self, name: str) -> None:
        match name:
            case "new-game":
                from jambo_tui.ui.play.new_game import NewGameScreen

                self.push_screen(NewGameScreen())
            case "continue":
                from jambo_tui.ui.replays.replay_list import ContinueScreen

                self.push_screen(ContinueScreen())
            case "daily":
                from jambo_tui.ui.play.daily import DailyScreen

                self.push_screen(DailyScreen())
            case "rivals":
                from jambo_tui.ui.rivals.ladder import LadderScreen

                self.push_screen(LadderScreen())
            case "tutorial":
                from jambo_tui.ui.learn.tutorial import TutorialScreen

                self.push_screen(TutorialScreen())
            case "puzzles":
                from jambo_tui.ui.practice.puzzle_overview import PuzzleOverview

                self.push_screen(PuzzleOverview())
            case "study":
                from jambo_tui.ui.practice.study_overview import StudyOverview

                self.push_screen(StudyOverview())
            case "watch":
                from jambo_tui.ui.play.new_game import WatchScreen

                self.push_screen(WatchScreen())
            case "replays":
                from jambo_tui.ui.replays.replay_list import ReplayListScreen

                self.push_screen(ReplayListScreen())
            case "statistics":
                from jambo_tui.ui.home.statistics import StatisticsScreen

                self.push_screen(StatisticsScreen())
            case "rules" | "keys":
                from jambo_tui.ui.learn.reference import ReferenceScreen

                self.push_screen(ReferenceScreen(name))
            case "settings":
                from jambo_tui.ui.home.settings import SettingsScreen

                self.push_screen(SettingsScreen())
            case _:
                raise ValueError(f"no screen is called {name!r}")

    def play(self, recorder: Recorder) -> None:
        from jambo_tui.match.match import Match
        from jambo_tui.ui.play.game import GameScreen

        waits = self.settings.wait_on_trades
        match = Match(recorder, self.worker_pool, self.clock, wait_on_trades=waits)
        self.go_home()
        self.push_screen(GameScreen(match))

    def practise(self, puzzle: Puzzle | None, own_mistakes: bool) -> None:
        """Go straight to a puzzle, the next one unless it is given, or to the drills."""
        from jambo_tui.ui.practice.puzzle_overview import PuzzleOverview
        from jambo_tui.ui.practice.study_overview import StudyOverview

        self.push_screen(StudyOverview(True) if own_mistakes else PuzzleOverview(True, puzzle))

    def show_result(self, replay: Replay, you: int | None, path: Path | None) -> None:
        from jambo_tui.ui.play.result import ResultScreen

        self.push_screen(ResultScreen(replay, you, path))

    def view(self, replay: Replay, path: Path | None = None) -> None:
        from jambo_tui.ui.replays.viewer import ViewerScreen

        self.push_screen(ViewerScreen(replay, path))

    def review(self, replay: Replay, path: Path | None, seat: int | None = None) -> None:
        from jambo_tui.coach.review import why_not_review
        from jambo_tui.ui.review.summary import ReviewScreen

        if reason := why_not_review(replay):
            self.tell(f"No review: {reason}.")
        else:
            self.push_screen(ReviewScreen(replay, path, seat))

    def look_up(self, topic: str, scene: Scene) -> None:
        from jambo_tui.ui.learn.reference import ReferenceScreen

        self.push_screen(ReferenceScreen(topic, scene))
