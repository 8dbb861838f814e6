"""A slow game, with days for each move: its clock and its pauses."""

from collections.abc import Callable
from sqlite3 import Connection

from jambo_tui.engine import Game, View
from jambo_tui.match.orders import Orders, is_turn_spent
from jambo_tui.processes import WorkerPool
from jambo_tui.replay import Player, Replay
from jambo_tui.server.lobby.clock import DAY, Deadline, Uptime
from jambo_tui.server.lobby.notifications import queue_your_move
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.lobby.stored_match import Save, StoredMatch
from jambo_tui.server.store import holiday_rows, slow_rows
from jambo_tui.server.store.database import Database, refusing_on_store_error
from jambo_tui.server.store.game_rows import GameRow, TableOptions
from jambo_tui.server.store.slow_rows import MoveClock, PublicState

_WARNING_SECONDS = 6 * 3600  # before the time for a move runs out


class SlowMatch(StoredMatch):
    """A slow game's match. Orders answer animals too, and a spent turn ends by itself."""

    def __init__(
        self,
        row: GameRow,
        replay: Replay,
        workers: WorkerPool,
        database: Database,
        save: Save,
        uptime: Uptime,
    ) -> None:
        super().__init__(row, replay, workers, database, save)
        self._code = row.options.code
        self._has_moved = False
        self._uptime = uptime
        self._seconds_per_move = row.options.days_per_move * DAY

    def orders_in_force(self, seat: int) -> Orders:
        return self.orders_of(seat)

    @property
    def clock(self) -> MoveClock:
        """It is kept only in the database, where holidays and warnings change it too."""
        return slow_rows.clock_of(self._database.reader, self.row_id)

    async def set_clock(self, change: Callable[[MoveClock], MoveClock]) -> None:
        def store(connection: Connection) -> None:
            slow_rows.record_time_taken(connection, self.row_id, self._uptime.seconds)
            clock = change(before := slow_rows.clock_of(connection, self.row_id))
            slow_rows.set_clock(connection, self.row_id, clock)
            slow_rows.set_uptime(connection, self._uptime.seconds)
            if clock.paused_until != before.paused_until and (seat := self.awaited) is not None:
                # The outbox holds this back until the game goes on.
                mover, other = self.players[seat], self.players[1 - seat]
                queue_your_move(connection, mover.identity or "", other.name, self._code)

        await self._database.write(store)

    def write(self, connection: Connection) -> None:
        slow_rows.record_time_taken(connection, self.row_id, self._uptime.seconds)
        super().write(connection)
        if not self.is_over:
            public = _public_state(self._game.view(None))
            clock = slow_rows.clock_of(connection, self.row_id)
            if self._has_moved:
                mover = self.players[public.awaited]
                clock = _clock_for_move(
                    connection, clock, mover, self._seconds_per_move, self._uptime
                )
            slow_rows.save(connection, self.row_id, public, clock)
            slow_rows.set_uptime(connection, self._uptime.seconds)

    def _forced_move(self) -> str | None:
        seat = self.awaited
        if seat is not None and self.instructions[seat].ends_turn and is_turn_spent(self.history):
            return "end"
        return super()._forced_move()

    def _after_moves(self) -> None:
        self._has_moved = True  # only ever on a draft


def insert_slow_game(
    connection: Connection, row: GameRow, replay: Replay, game: Game, uptime: Uptime
) -> None:
    public = _public_state(game.view(None))
    mover, seconds = replay.players[public.awaited], row.options.days_per_move * DAY
    clock = _clock_for_move(connection, MoveClock(0.0), mover, seconds, uptime)
    slow_rows.set_uptime(connection, uptime.seconds)
    slow_rows.insert(connection, row.id, public, clock)


def _clock_for_move(
    connection: Connection, clock: MoveClock, mover: Player, seconds: float, uptime: Uptime
) -> MoveClock:
    """It waits for the end of any pause or holiday."""
    clock = clock._replace(holiday_until=holiday_rows.latest_end(connection, mover.identity))
    return clock.with_time_left(uptime.seconds, seconds)


def _public_state(view: View) -> PublicState:
    assert view.to_move is not None
    return PublicState(view.to_move, view.turn, (view.players[0].gold, view.players[1].gold))


class SlowGame(OnlineGame):
    """A game that goes on while both are away. A change is stored, or else is `Refused`."""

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
    def holiday_seconds_left(self) -> float:
        """Of the player to move."""
        return max(self.match.clock.holiday_until - self._uptime.seconds, 0)

    @property
    def proposer(self) -> int | None:
        """The seat that wants to begin a pause, or to end the one that there is."""
        return self.match.clock.open_proposer(self._uptime.seconds)

    def deadlines(self, seat: int) -> list[Deadline]:
        if self.match.awaited != seat or self.is_paused or self.holiday_seconds_left:
            return []
        due_at = self._uptime.origin + self.match.clock.due_at
        return [Deadline("stalled", due_at - _WARNING_SECONDS, due_at)]

    async def vote(self, seat: int, for_pause: bool) -> None:
        """Propose a change or agree to it. A vote for things as they are withdraws or declines."""

        def count(clock: MoveClock) -> MoveClock:
            now = self._uptime.seconds
            if for_pause == clock.is_paused(now):
                return clock._replace(proposer=None)
            if clock.open_proposer(now) != 1 - seat:
                return clock._replace(proposer=seat, proposes_pause=for_pause)
            return clock.with_pause(now, now + self.pause_seconds if for_pause else 0.0)

        with refusing_on_store_error("The clock was not changed"):
            await self.match.set_clock(count)
        self.listeners.call()
