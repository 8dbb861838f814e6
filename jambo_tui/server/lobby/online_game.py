"""A game between two people: who is at its table, and when one of them may claim it."""

import time
from collections import Counter
from typing import Literal, NamedTuple

from jambo_tui.listeners import Listeners
from jambo_tui.match.match import Match
from jambo_tui.server.limits import Limits

_MOMENT = 2.0  # seconds of absence that are not worth a mention
_WARNING = 60.0  # seconds before the time for a move runs out


class Terms(NamedTuple):
    code: str
    is_private: bool
    wait_on_trades: bool


class Lapse(NamedTuple):
    """A clock that is running against a seat. Times are `time.monotonic()`."""

    reason: Literal["absent", "stalled"]
    shown_at: float
    due_at: float

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self.due_at


class OnlineGame:
    def __init__(self, match: Match, terms: Terms, limits: Limits) -> None:
        self.match = match
        self.terms = terms
        self.identities = [player.identity or "" for player in match.players]
        self.names = [player.name for player in match.players]
        self.listeners = Listeners()  # for all that happens around the game; moves are the match's
        self.wanting_rematch: set[int] = set()
        self.rematch: OnlineGame | None = None
        self.files: dict[int, str] = {}  # by seat, the name of each saved copy, once it is over
        self._limits = limits
        self._present: Counter[str] = Counter()
        self._has_had_a_player = False
        self._reset_clocks()

    @property
    def watchers(self) -> int:
        return len(self._present.keys() - self.identities)

    @property
    def deserted_for(self) -> float:
        """For how many seconds both players have been away."""
        is_deserted = not (self.is_present(0) or self.is_present(1))
        return time.monotonic() - max(self._left_at) if is_deserted else 0.0

    def seat_of(self, identity: str) -> int | None:
        return self.identities.index(identity) if identity in self.identities else None

    def is_present(self, seat: int) -> bool:
        return self.identities[seat] in self._present

    def arrive(self, identity: str) -> None:
        if identity in self.identities and not self._has_had_a_player:
            # After a restart, nobody's time counts until somebody waits for them.
            self._has_had_a_player = True
            self._reset_clocks()
        self._present[identity] += 1
        self.listeners.call()

    def leave(self, identity: str) -> None:
        self._present -= Counter([identity])
        if (seat := self.seat_of(identity)) is not None:
            self._left_at[seat] = time.monotonic()
            self.wanting_rematch.discard(seat)
        self.listeners.call()

    def lapses(self, seat: int) -> list[Lapse]:
        """The clocks that run against a seat, the first to run out first."""
        lapses = []
        if not self.is_present(seat) and not self.match.is_over:
            left_at, allowed = self._left_at[seat], self._limits.absence_seconds
            lapses.append(Lapse("absent", left_at + min(_MOMENT, allowed), left_at + allowed))
        if self.match.awaited == seat:
            allowed = self._limits.stall_seconds
            due_at = self._asked_at + allowed
            lapses.append(Lapse("stalled", due_at - min(_WARNING, allowed / 2), due_at))
        return sorted(lapses, key=lambda lapse: lapse.due_at)

    def claimable_by(self, seat: int) -> Lapse | None:
        return next((lapse for lapse in self.lapses(1 - seat) if lapse.is_due), None)

    def claim(self, seat: int) -> bool:
        """Win the game for the other's absence or stalling, if their time has run out."""
        lapse = self.claimable_by(seat)
        if lapse is not None:
            self.match.resign(1 - seat, lapse.reason)
        return lapse is not None

    def restart_move_clock(self) -> None:
        self._asked_at = time.monotonic()

    def _reset_clocks(self) -> None:
        self.restart_move_clock()
        self._left_at = [self._asked_at] * 2
