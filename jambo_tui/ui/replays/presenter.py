"""A replay as scenes for the table, from the perspective that the user has chosen."""

from bisect import bisect_right

from jambo_tui.controller.scene import Scene, SceneBuilder
from jambo_tui.replay import Cursor, Perspective, Replay
from jambo_tui.replay.transcript import log_of, names_of
from jambo_tui.text.narration import Line


class ReplayPresenter:
    """`perspective` is what is asked for. The cursor may allow less, until `reveal`."""

    def __init__(self, replay: Replay, reveal: bool, identity: str | None) -> None:
        self.names = names_of(replay)
        self.cursor = Cursor(replay, reveal, identity)
        self.is_solo = replay.ruleset.is_solo
        self.perspective = Perspective(self.cursor.own_seat or 0, open=reveal)
        self._identity = identity
        self._logs: dict[Perspective, tuple[list[int], list[Line]]] = {}

    @property
    def shown(self) -> Perspective:
        return self.cursor.allowed(self.perspective, self.cursor.number)

    @property
    def near(self) -> int:
        return self.shown.seat or 0

    def allows(self, perspective: Perspective) -> bool:
        return self.cursor.allowed(perspective, self.cursor.number) == perspective

    def reveal(self) -> None:
        number = self.cursor.number
        self.cursor = Cursor(self.cursor.replay, True, self._identity)
        self.cursor.seek(number)
        self._logs.clear()

    def scene(self) -> Scene:
        builder = SceneBuilder(self.names, self.near)
        builder.add(self.cursor.events(self.perspective, self.cursor.number))
        return builder.build(self.cursor.view(self.perspective))

    def log(self) -> list[Line]:
        """The lines up to and including the cursor's move."""
        numbers, lines = self._whole_log()
        return lines[: bisect_right(numbers, self.cursor.number)]

    def latest_lines(self) -> list[Line]:
        """The lines that tell of the cursor's move."""
        numbers, _ = self._whole_log()
        lines = self.log()[bisect_right(numbers, self.cursor.number - 1) :]
        return [line for line in lines if line.kind != "turn"]

    def move_of_line(self, line: int) -> int:
        numbers, _ = self._whole_log()
        return numbers[min(line, len(numbers) - 1)]

    def _whole_log(self) -> tuple[list[int], list[Line]]:
        if self.perspective not in self._logs:
            numbers, lines = zip(*log_of(self.cursor, self.perspective), strict=True)
            self._logs[self.perspective] = list(numbers), list(lines)
        return self._logs[self.perspective]
