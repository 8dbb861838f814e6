"""A replay that steps on by itself."""

from jambo_tui.controller.modes.replay import ReplayMode
from jambo_tui.controller.prompts.question import Command

SPEEDS = (0.5, 1, 2, 4, 8, 16)  # moves a second


class Autoplay:
    def __init__(self, mode: ReplayMode) -> None:
        self.speed: float = 1
        self._mode = mode
        self._cancel: Command | None = None

    @property
    def is_playing(self) -> bool:
        return self._cancel is not None

    def toggle(self) -> None:
        """From the last move, it starts over."""
        cursor = self._mode.cursor
        if self.is_playing:
            self.stop()
        else:
            self._play_at(0 if cursor.number == cursor.last else cursor.number + 1)

    def stop(self) -> None:
        if self._cancel is not None:
            self.cancel()
            self._mode.present()

    def cancel(self) -> None:
        """As `stop`, but nothing is drawn."""
        if self._cancel is not None:
            self._cancel()
            self._cancel = None

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[max(0, min(SPEEDS.index(self.speed) + steps, len(SPEEDS) - 1))]

    def _play_at(self, number: int) -> None:
        # One timer for each move, so that a slow link slows the game and builds no backlog.
        mode, self._cancel = self._mode, None
        if number < mode.cursor.last:
            self._cancel = mode.table.frontend.after(1 / self.speed, self._play_next)
        mode.seek(number)

    def _play_next(self) -> None:
        if self.is_playing:
            self._play_at(self._mode.cursor.number + 1)
