"""A game with days for each move, which its players may pause."""

from jambo_tui.server.lobby.clock import DAY, Deadline, Uptime
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.lobby.slow_match import SlowMatch
from jambo_tui.server.refusal import refusing_on
from jambo_tui.server.store.database import StoreError
from jambo_tui.server.store.game_rows import TableOptions
from jambo_tui.server.store.slow_rows import MoveClock, StandingAnswers

_WARNING_SECONDS = 6 * 3600  # before the time for a move runs out


class SlowGame(OnlineGame):
    """Nobody has to be at its table. What is awaited here is stored, or else raises `Refused`."""

    match: SlowMatch

    def __init__(
        self, match: SlowMatch, options: TableOptions, uptime: Uptime, pause_days: float
    ) -> None:
        super().__init__(match, options)
        self.pause_seconds = pause_days * DAY
        self._uptime = uptime

    @property
    def is_paused(self) -> bool:
        return self.pause_seconds_left > 0

    @property
    def pause_seconds_left(self) -> float:
        return self.match.clock.paused_until - self._uptime.seconds

    @property
    def proposer(self) -> int | None:
        """The seat that wants to begin a pause, or to end the one that there is."""
        return self.match.clock.open_proposer(self._uptime.seconds)

    def deadlines(self, seat: int) -> list[Deadline]:
        if self.match.awaited != seat or self.is_paused:
            return []
        due_at = self._uptime.origin + self.match.clock.due_at
        return [Deadline("stalled", due_at - _WARNING_SECONDS, due_at)]

    async def set_answers(self, seat: int, answers: StandingAnswers) -> None:
        """No listener hears of it, unless it leads to a move."""
        with refusing_on(StoreError, "Your answers are as they were"):
            await self.match.set_answers(seat, answers)

    async def vote(self, seat: int, for_pause: bool) -> None:
        """Propose a change or agree to it. A vote for things as they are withdraws or declines."""

        def count(clock: MoveClock) -> MoveClock:
            now = self._uptime.seconds
            if for_pause == clock.is_paused(now):
                return clock._replace(proposer=None)
            if clock.open_proposer(now) != 1 - seat:
                return clock._replace(proposer=seat, proposes_pause=for_pause)
            paused_until = now + self.pause_seconds if for_pause else 0.0
            return MoveClock(max(now, paused_until) + clock.seconds_left(now), paused_until)

        with refusing_on(StoreError, "The clock is as it was"):
            await self.match.set_clock(count)
        self.listeners.call()
