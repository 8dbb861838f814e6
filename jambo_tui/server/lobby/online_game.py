"""A game between two people: who is at its table, when it can be claimed, and its summary."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from jambo_tui.listeners import Listeners
from jambo_tui.server.limits import Limits, duration
from jambo_tui.server.lobby.clock import Deadline
from jambo_tui.server.lobby.live_clocks import LiveClocks
from jambo_tui.server.lobby.stored_match import StoredMatch
from jambo_tui.server.store.game_rows import TableOptions
from jambo_tui.server.store.live_rows import UsedTime
from jambo_tui.server.store.slow_rows import SlowGameRow
from jambo_tui.text.spans import plural

DAYS_AFTER_LIVE = 3  # for each move, once a live game goes on over days
PACE_AFTER_LIVE = f"{DAYS_AFTER_LIVE} days a move"

# What running out of time leads to. `days` is for one who is excused: see `LiveClocks`.
Penalty = Literal["loss", "abort", "days"]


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
        self.continuation: OnlineGame | None = None  # a live game's, over days
        self.files: dict[int, str] = {}  # by seat, the name of each saved copy, once it is over
        self._present: Counter[str] = Counter()

    @property
    def is_slow(self) -> bool:
        return self.options.days_per_move > 0

    @property
    def is_rating_at_stake(self) -> bool:
        return self.options.is_rated and self.match.counts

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
        self._on_presence()

    def leave(self, identity: str) -> None:
        self._present -= Counter([identity])
        if (seat := self.seat_of(identity)) is not None:
            self.wanting_rematch.discard(seat)
            if isinstance(self.rematch, LiveGame) and not self.is_present(seat):
                self.rematch.expect(self.rematch.expected - {identity})
        self._on_presence()

    @abstractmethod
    def deadlines(self, seat: int) -> list[Deadline]:
        """The clocks that run against a seat, the first to run out first."""

    def penalty(self, seat: int) -> Penalty:
        """In a casual game, a loss or an abort waits for the other's claim."""
        return "loss" if self.match.counts else "abort"

    def claimable_by(self, seat: int) -> Deadline | None:
        if self.penalty(1 - seat) == "days":
            return None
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

    def _on_presence(self) -> None:
        self.listeners.call()


class LiveGame(OnlineGame):
    """A game in which both players stay at the table, and have minutes for a move."""

    def __init__(self, match: StoredMatch, options: TableOptions, limits: Limits) -> None:
        super().__init__(match, options)
        self.clocks = LiveClocks(limits)
        self.proposer: int | None = None  # the seat that wants to go on over days
        self.proposed_in = [0, 0]  # by seat, the turn of its latest proposal
        self.expected: frozenset[str] = frozenset()  # who has yet to come from the previous game
        self._setting_orders: set[int] = set()  # the seats
        self._update_clocks()

    @property
    def abandoned_for(self) -> float:
        """For how many seconds both players have been away."""
        return self.clocks.seconds_empty

    @property
    def seconds_left(self) -> float:
        """For the move."""
        return self.clocks.seconds_for_move

    @property
    def used_time(self) -> UsedTime:
        return self.clocks.used(len(self.match.history))

    @property
    def waits_for_orders(self) -> bool:
        """Only while either can still abort the game, or this would be a way to stall."""
        return bool(self._setting_orders) and not self.match.counts

    @contextmanager
    def setting_first_orders(self, seat: int) -> Iterator[None]:
        """A newcomer gets time to read the form."""
        self._setting_orders.add(seat)
        self._on_presence()
        try:
            yield
        finally:
            self._setting_orders.discard(seat)
            self._on_presence()

    def expect(self, identities: Iterable[str]) -> None:
        """No clock runs while these are still at the table of the game before the rematch."""
        self.expected = frozenset(identities).difference(self._present)
        self._update_clocks()
        self.listeners.call()

    def deadlines(self, seat: int) -> list[Deadline]:
        return [] if self.match.is_over or self.continuation else self.clocks.deadlines(seat)

    def penalty(self, seat: int) -> Penalty:
        penalty = super().penalty(seat)
        return "days" if penalty == "loss" and self.clocks.is_excused[seat] else penalty

    def restart_move_clock(self) -> None:
        self.clocks.restart_move()
        self._update_clocks()

    def drop_proposal(self) -> None:
        self.proposer = None
        self.listeners.call()

    def _on_presence(self) -> None:
        self.expect(self.expected)

    def _update_clocks(self) -> None:
        present = self.is_present(0), self.is_present(1)
        is_held = bool(self.expected) or self.waits_for_orders
        self.clocks.update(present, self.match.awaited, is_held)


class GameSummary(NamedTuple):
    code: str
    opponent: str
    days_per_move: int
    is_rated: bool
    turn: int
    gold: tuple[int, int]  # the player's own first
    state: Literal["your move", "their move", "paused"]
    seconds_left: float  # for the move, or of the pause
    has_proposal: bool = False  # the opponent's, to begin or end a pause, or to go on over days
    is_on_holiday: bool = False  # the player to move, whose clock stands still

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
            game.proposer == 1 - seat,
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
            clock.holiday_until > uptime,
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
        if self.is_on_holiday and self.state != "paused":
            return "on holiday"
        if self.seconds_left > 0:
            return f"{duration(self.seconds_left)} left"
        return "out of time" if self.is_your_move else "you may claim it"

    @property
    def proposal(self) -> str:
        if not self.has_proposal:
            return ""
        if self.is_live:
            return "proposes to go on over days"
        return f"proposes {'to go on' if self.state == 'paused' else 'a pause'}"

    @property
    def details(self) -> str:
        """All but the code and the opponent."""
        score = f"turn {self.turn}, gold {self.gold[0]} to {self.gold[1]}"
        proposal = self.proposal and f"{self.opponent} {self.proposal}"
        parts = (f"{self.state}, {self.time}", score, self.terms, proposal)
        return "; ".join(filter(None, parts))
