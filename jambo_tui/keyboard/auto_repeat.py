"""Telling a key that is held down from one that is pressed again, by the timing alone.

A terminal sends a held key once, again after a delay, and then many times a second. The first
repeat looks just like a second press, so that waits for a moment to see whether more follow.
"""

from collections.abc import Sequence
from typing import NamedTuple

# Gaps between two of the same key, in seconds.
_QUICKEST_PRESS = 0.06  # no finger keeps up a quicker pace
_SLOWEST_REPEAT = 0.09  # macOS repeats every 83 ms, Windows every 33 and X11 every 40
_SHORTEST_DELAY = 0.15  # before the first repeat; also the jitter allowed between later ones
_LONGEST_DELAY = 1.2

# Holding one of these is meant to repeat it. None of them makes a move.
_REPEATABLE = frozenset(
    {"left", "right", "up", "down", "pageup", "pagedown", "tab", "shift+tab"}
    | {"backspace", "delete", "plus", "equals_sign", "minus"}
    | {"left_square_bracket", "right_square_bracket"}
)


class Keystroke(NamedTuple):
    key: str
    character: str | None
    time: float
    is_repeat: bool = False


class RepeatDetector:
    def __init__(self) -> None:
        self._last = Keystroke("", None, 0.0)
        self._repeats_within = 0.0  # how soon the same key again would be a repeat
        self._undecided: list[Keystroke] = []  # the latest, which are held back

    @property
    def timeout(self) -> float | None:
        """After how long without a key to call `flush`."""
        return self._repeats_within if self._undecided else None

    def feed(self, strokes: Sequence[Keystroke], now: float) -> list[Keystroke]:
        """Takes the keys of one read, and returns those that are now decided."""
        if not strokes and now - self._last.time > self._repeats_within:
            return self.flush()
        decided: list[Keystroke] = []
        for place, stroke in enumerate(strokes):
            # After a stall, the repeats that were waiting come together.
            is_doubled = any(later.key == stroke.key for later in strokes[place + 1 : place + 2])
            decided += self._take(stroke, is_doubled)
        return decided

    def flush(self) -> list[Keystroke]:
        presses, self._undecided = self._undecided, []
        return presses

    def _take(self, stroke: Keystroke, is_doubled: bool) -> list[Keystroke]:
        is_same = stroke.key == self._last.key and stroke.key not in _REPEATABLE
        gap = stroke.time - self._last.time
        decided = self.flush()
        self._last = stroke
        if is_same and (gap < self._repeats_within or is_doubled):
            self._repeats_within = _SHORTEST_DELAY
            return [each._replace(is_repeat=True) for each in (*decided, stroke)]
        if not is_same or gap > _LONGEST_DELAY:
            self._repeats_within = 0.0
            return [*decided, stroke]
        # One that was still undecided means that we were stalled, so this gap tells nothing.
        is_quick_press = not decided and _QUICKEST_PRESS <= gap < _SHORTEST_DELAY
        self._repeats_within = _QUICKEST_PRESS if is_quick_press else _SLOWEST_REPEAT
        self._undecided = [*decided, stroke]
        return []
