"""A game between two people: who is at its table, when it can be claimed, and its summary."""

from abc import ABC, abstractmethod
from collections import Counter
from typing import Literal, NamedTuple

from jambo_tui.listeners import Listeners
from jambo_tui.server.limits import Limits, duration
from jambo_tui.server.lobby.clock import Deadline, now
from jambo_tui.server.lobby.stored_match import StoredMatch
from jambo_tui.server.store.game_rows import TableOptions
from jambo_tui.server.store.slow_rows import SlowGameRow
from jambo_tui.text.spans import plural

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
        self.wanting_rematch: set[int] = set()  # the seats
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
            self.wanting_rematch.discard(seat)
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
    """A game in which both players stay at the table, and have minutes for a move."""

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


class GameSummary(NamedTuple):
    code: str
    opponent: str
    days_per_move: int
    is_rated: bool
    turn: int
    gold: tuple[int, int]  # the player's own first
    state: Literal["your move", "their move", "paused"]
    seconds_left: float  # for the move, or of the pause
    has_proposal: bool = False  # the opponent's, to begin a pause or to end it

    @classmethod
    def of_live(cls, game: LiveGame, seat: int) -> "GameSummary":
        view = game.match.history[-1].game.view(None)
        return cls(
            game.options.code,
            game.names[1 - seat],
            game.options.days_per_move,
            game.options.is_rated,
            view.turn,
            (view.players[seat].gold, view.players[1 - seat].gold),
            "your move" if game.match.awaited == seat else "their move",
            game.seconds_left,
        )

    @classmethod
    def of_slow(cls, row: SlowGameRow, uptime: float) -> "GameSummary":
        seat, public, clock = row.seat, row.public, row.clock
        summary = cls(
            row.code,
            row.opponent,
            row.days_per_move,
            row.is_rated,
            public.turn,
            (public.gold[seat], public.gold[1 - seat]),
            "your move" if public.awaited == seat else "their move",
            clock.seconds_left(uptime),
            clock.open_proposer(uptime) == 1 - seat,
        )
        if clock.is_paused(uptime):
            return summary._replace(state="paused", seconds_left=clock.paused_until - uptime)
        return summary

    @property
    def is_live(self) -> bool:
        return not self.days_per_move

    @property
    def is_your_move(self) -> bool:
        return self.state == "your move"

    @property
    def urgency(self) -> tuple[bool, bool, float]:
        """Orders a list: your move first, then theirs, each by the time that is left."""
        return not self.is_your_move, self.state == "paused", self.seconds_left

    @property
    def terms(self) -> str:
        pace = "live" if self.is_live else f"{plural(self.days_per_move, 'day')} a move"
        return f"{pace}, rated" if self.is_rated else pace

    @property
    def time(self) -> str:
        if self.seconds_left > 0:
            return f"{duration(self.seconds_left)} left"
        return "out of time" if self.is_your_move else "you may claim it"

    @property
    def proposal(self) -> str:
        if not self.has_proposal:
            return ""
        return f"proposes {'to go on' if self.state == 'paused' else 'a pause'}"

    @property
    def details(self) -> str:
        """All but the code and the opponent."""
        score = f"turn {self.turn}, gold {self.gold[0]} to {self.gold[1]}"
        proposal = self.proposal and f"{self.opponent} {self.proposal}"
        parts = (f"{self.state}, {self.time}", score, self.terms, proposal)
        return "; ".join(filter(None, parts))
