"""The tables at which puzzles and drills follow one another."""

from collections.abc import Awaitable, Callable
from functools import partial

from jambo_tui.controller.modes.drill import DrillMode
from jambo_tui.controller.modes.exercise import Exercise
from jambo_tui.controller.modes.puzzle import PuzzleMode
from jambo_tui.controller.table import TableController
from jambo_tui.practice.drills import DrillSeries
from jambo_tui.practice.puzzle_record import PuzzleSeries
from jambo_tui.practice.puzzles import Puzzle
from jambo_tui.practice.study import ALL_LEARNED
from jambo_tui.replay import Player
from jambo_tui.ui.table.screen import TableScreen

ModeFactory = Callable[[TableController], Exercise]
Poser = Callable[[], Awaitable[ModeFactory | None]]  # None when no exercise is left


class ExerciseScreen(TableScreen):
    """`pose` supplies the exercise that follows this one."""

    mode: Exercise

    def __init__(self, make_mode: ModeFactory, pose: Poser) -> None:
        super().__init__()
        self.mode = make_mode(self.controller)
        self._pose = pose
        self._is_leaving = False

    def hears(self, key: str) -> bool:
        return not self._is_leaving and super().hears(key)

    def leave(self) -> None:
        if not self.mode.wants_next:
            self.action_back()
        elif not self._is_leaving:
            self._is_leaving = True
            self.spawn(self._go_on)

    async def _go_on(self) -> None:
        make_mode = await self._pose()
        if make_mode is None:
            self.action_back()
            self.tell(ALL_LEARNED)
        elif self.is_active:
            self.app.switch_screen(ExerciseScreen(make_mode, self._pose))
        else:  # something has been opened over it meanwhile
            self._is_leaving = self.mode.wants_next = False


def puzzles(series: PuzzleSeries, player: Player, first: Puzzle | None = None) -> Poser:
    named = [first] if first else []

    async def pose() -> ModeFactory:
        posed = await series.pose(named.pop() if named else None)
        return partial(PuzzleMode, player=player, series=series, posed=posed)

    return pose


def drills(series: DrillSeries) -> Poser:
    async def pose() -> ModeFactory | None:
        posed = await series.pose()
        return None if posed is None else partial(DrillMode, series=series, posed=posed)

    return pose
