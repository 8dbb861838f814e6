"""A game between two people: who is at its table, and when one of them may claim it."""

from abc import ABC, abstractmethod
from collections import Counter

from jambo_tui.listeners import Listeners
from jambo_tui.server.limits import Limits
from jambo_tui.server.lobby.clock import Deadline, now
from jambo_tui.server.lobby.stored_match import StoredMatch
from jambo_tui.server.store.game_rows import TableOptions

_GRACE_SECONDS = 2.0  # an absence this short is not worth a mention
_WARNING_SECONDS = 60.0  # before the time for a move runs out


class OnlineGame(ABC):
    def __init__(self, match: StoredMatch, options: TableOptions) -> None:
        self.id = match.row_id
        self.match = match
        self.options = options
        self.identities = [player.identity or "" for player in match.players]
        self.names = [player.name for player in match.players]
        self.listeners = Listeners()  # for all that happens around the game; moves are the match's
        self.wanting_rematch: dict[int, bool] = {}  # by seat, whether its trades are to wait
        self.why_closed: str | None = None  # if it has ended with no result
        self.rematch: OnlineGame | None = None
        self.files: dict[int, str] = {}  # by seat, the name of each saved copy, once it is over
        self._present: Counter[str] = Counter()

    @property
    def is_slow(self) -> bool:
        return self.options.days_per_move > 0

    @property
    def is_in_use(self) -> bool:
        return bool(self._present) or self.match.is_busy

    @property
    def watchers(self) -> int:
        return len(self._present.keys() - self.identities)

    def seat_of(self, identity: str) -> int | None:
        return self.identities.index(identity) if identity in self.identities else None

    def is_present(self, seat: int) -> bool:
        return self.identities[seat] in self._present

    def arrive(self, identity: str) -> None:
        self._present[identity] += 1
        self.listeners.call()

    def leave(self, identity: str) -> None:
        self._present -= Counter([identity])
        if (seat := self.seat_of(identity)) is not None:
            self.wanting_rematch.pop(seat, None)
        self.listeners.call()

    @abstractmethod
    def deadlines(self, seat: int) -> list[Deadline]:
        """The clocks that run against a seat, the first to run out first."""

    def claimable_by(self, seat: int) -> Deadline | None:
        return next((deadline for deadline in self.deadlines(1 - seat) if deadline.is_due), None)

    def claim(self, seat: int) -> bool:
        """Win the game for the other's absence or stalling, if their time has run out."""
        deadline = None if self.match.is_storing(1 - seat) else self.claimable_by(seat)
        if deadline is not None:
            self.match.resign(1 - seat, deadline.reason)
        return deadline is not None

    def close(self, reason: str) -> None:
        self.why_closed = reason
        self.listeners.call()


class LiveGame(OnlineGame):
    """Both stay at the table, and have minutes for a move."""

    def __init__(self, match: StoredMatch, options: TableOptions, limits: Limits) -> None:
        super().__init__(match, options)
        self._limits = limits
        self._has_had_a_player = False
        self._reset_clocks()

    @property
    def abandoned_for(self) -> float:
        """For how many seconds both players have been away."""
        is_abandoned = not (self.is_present(0) or self.is_present(1))
        return now() - max(self._left_at) if is_abandoned else 0.0

    @property
    def _move_deadline(self) -> Deadline:
        allowed = self._limits.stall_seconds
        due_at = self._asked_at + allowed
        return Deadline("stalled", due_at - min(_WARNING_SECONDS, allowed / 2), due_at)

    @property
    def seconds_left(self) -> float:
        """For the move, as a player who came to the table now would find it."""
        is_running = self._has_had_a_player
        return self._move_deadline.seconds_left if is_running else self._limits.stall_seconds

    def arrive(self, identity: str) -> None:
        if identity in self.identities and not self._has_had_a_player:
            # After a restart, nobody's time counts until somebody waits for them.
            self._has_had_a_player = True
            self._reset_clocks()
        super().arrive(identity)

    def leave(self, identity: str) -> None:
        if (seat := self.seat_of(identity)) is not None:
            self._left_at[seat] = now()
        super().leave(identity)

    def deadlines(self, seat: int) -> list[Deadline]:
        deadlines = [self._move_deadline] if self.match.awaited == seat else []
        if not self.is_present(seat) and not self.match.is_over:
            left_at, allowed = self._left_at[seat], self._limits.absence_seconds
            deadlines.append(
                Deadline("absent", left_at + min(_GRACE_SECONDS, allowed), left_at + allowed)
            )
        return sorted(deadlines, key=lambda deadline: deadline.due_at)

    def restart_move_clock(self) -> None:
        self._asked_at = now()

    def _reset_clocks(self) -> None:
        self.restart_move_clock()
        self._left_at = [self._asked_at] * 2
