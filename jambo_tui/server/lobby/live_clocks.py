"""The clocks of a live game. A player's time counts only while the other waits at the table."""

from collections.abc import Sequence

from jambo_tui.server.limits import Limits
from jambo_tui.server.lobby.clock import Deadline, now
from jambo_tui.server.store.live_rows import UsedTime

BREAK_SECONDS = 600.0  # at an empty table, after which nobody can be expected back at once
_GRACE_SECONDS = 2.0  # an absence this short is not worth a mention
_WARNING_SECONDS = 60.0  # before the time for a move runs out


class _Stopwatch:
    def __init__(self, seconds: float = 0.0) -> None:
        self.zero_at: float | None = None  # while it runs: when, by `now`, it would have shown 0
        self._stopped_with = seconds

    @property
    def seconds(self) -> float:
        return self._stopped_with if self.zero_at is None else now() - self.zero_at

    def run_if(self, is_running: bool) -> None:
        if not is_running:
            self._stopped_with, self.zero_at = self.seconds, None
        elif self.zero_at is None:
            self.zero_at = now() - self._stopped_with


class LiveClocks:
    """One for the move, and one for each player's absence.

    A player is excused, until they return, if they had good reason to go: the other had gone
    first, the server stopped, or the table stood empty for long. Their time still runs, but they
    do not lose by it. Otherwise one could leave, slip back later and win at an empty table.
    """

    def __init__(self, limits: Limits) -> None:
        self.is_excused = [False, False]
        self._limits = limits
        self._move = _Stopwatch()
        self._away = [_Stopwatch(), _Stopwatch()]
        self._empty = _Stopwatch()
        self._present: Sequence[bool] = (False, False)
        self._awaited: int | None = None

    @property
    def seconds_for_move(self) -> float:
        return self._limits.stall_seconds - self._move.seconds

    @property
    def seconds_empty(self) -> float:
        return self._empty.seconds

    def used(self, moment: int) -> UsedTime:
        away = self._away[0].seconds, self._away[1].seconds
        return UsedTime(moment, self._move.seconds, away, (self.is_excused[0], self.is_excused[1]))

    def carry_over(self, used: UsedTime, moment: int) -> None:
        """After a restart, which has sent away whoever was there."""
        self._move = _Stopwatch(used.on_move if used.moment == moment else 0.0)
        self._away = [_Stopwatch(seconds) for seconds in used.away]
        self.is_excused = [used.is_excused[n] or used.away[n] < _GRACE_SECONDS for n in (0, 1)]

    def restart_move(self) -> None:
        self._move = _Stopwatch()

    def update(self, present: Sequence[bool], awaited: int | None, is_held: bool) -> None:
        """Follow who is at the table, and whose move it is. With `is_held`, no clock runs."""
        for seat in (0, 1):
            has_left = self._present[seat] and not present[seat]
            if (has_left and self._away[1 - seat].seconds >= _GRACE_SECONDS) or (
                self.seconds_empty >= BREAK_SECONDS and not self._has_run_out(seat)
            ):
                self.is_excused[seat] = True
        for seat in (0, 1):
            if present[seat]:
                self._end_absence(seat, seat == awaited)
        self._present, self._awaited = present, awaited
        is_running = awaited is not None and not is_held
        for seat in (0, 1):
            self._away[seat].run_if(is_running and present[1 - seat] and not present[seat])
        self._move.run_if(is_running and present[1 - (awaited or 0)])
        if any(present):
            self._empty = _Stopwatch()
        self._empty.run_if(not any(present))

    def deadlines(self, seat: int) -> list[Deadline]:
        """The clocks that run against a seat, the first to run out first."""
        deadlines = []
        if seat == self._awaited and (asked_at := self._move.zero_at) is not None:
            due_at = asked_at + (allowed := self._limits.stall_seconds)
            shown_at = due_at - min(_WARNING_SECONDS, allowed / 2)
            deadlines.append(Deadline("stalled", shown_at, due_at))
        if (left_at := self._away[seat].zero_at) is not None:
            due_at = left_at + (allowed := self._limits.absence_seconds)
            deadlines.append(Deadline("absent", left_at + min(_GRACE_SECONDS, allowed), due_at))
        return sorted(deadlines, key=lambda deadline: deadline.due_at)

    def _has_run_out(self, seat: int) -> bool:
        is_late = seat == self._awaited and self.seconds_for_move <= 0
        return is_late or self._away[seat].seconds >= self._limits.absence_seconds

    def _end_absence(self, seat: int, is_to_move: bool) -> None:
        allowed = self._limits.stall_seconds
        if self.is_excused[seat] and is_to_move and self.seconds_for_move < allowed / 10:
            self._move = _Stopwatch(allowed - allowed / 10)  # or they would lose as they sat down
        self._away[seat], self.is_excused[seat] = _Stopwatch(), False
