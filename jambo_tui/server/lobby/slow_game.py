"""A slow game, with days for each move: its clock, its pauses and its standing answers."""

from collections.abc import Callable
from sqlite3 import Connection
from typing import Self

from jambo_tui.engine import Game, View
from jambo_tui.engine.events import AuctionEnded
from jambo_tui.match.history import must_end
from jambo_tui.processes import WorkerPool
from jambo_tui.replay import Player, Replay
from jambo_tui.server.lobby.clock import DAY, Deadline, Uptime
from jambo_tui.server.lobby.notifications import queue_your_move
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.lobby.stored_match import Save, StoredMatch
from jambo_tui.server.store import holiday_rows, slow_rows
from jambo_tui.server.store.database import Database, refusing_on_store_error
from jambo_tui.server.store.game_rows import GameRow, TableOptions
from jambo_tui.server.store.slow_rows import MoveClock, PublicState, StandingAnswers

_WARNING_SECONDS = 6 * 3600  # before the time for a move runs out
_ASK = StandingAnswers()


class SlowMatch(StoredMatch):
    """A slow game's match. Whether it waits for a player never depends on a hidden card.

    Standing answers are given in the same transaction as the move that calls for them.
    """

    answers = (_ASK, _ASK)  # by seat; none apply while the stored moves are read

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
        first, second = slow_rows.answers_in(database.reader, row.id)
        self.answers = first, second
        self._code = row.options.code
        self._has_moved = False
        self._uptime = uptime
        self._seconds_per_move = row.options.days_per_move * DAY

    @property
    def allows_snoozing(self) -> bool:
        return False

    async def set_answers(self, seat: int, answers: StandingAnswers) -> None:
        """New answers apply at once, also to a question that is waiting."""

        def change(match: SlowMatch) -> None:
            match.answers = (match.answers[0], answers) if seat else (answers, match.answers[1])
            match._make_forced_moves()

        await self._apply(change)

    @property
    def clock(self) -> MoveClock:
        """It is kept only in the database, where holidays and warnings change it too."""
        return slow_rows.clock_of(self._database.reader, self.row_id)

    async def set_clock(self, change: Callable[[MoveClock], MoveClock]) -> None:
        def store(connection: Connection) -> None:
            clock = change(before := slow_rows.clock_of(connection, self.row_id))
            slow_rows.set_clock(connection, self.row_id, clock)
            slow_rows.set_uptime(connection, self._uptime.seconds)
            if clock.paused_until != before.paused_until and (seat := self.awaited) is not None:
                # The outbox holds this back until the game goes on.
                mover, other = self.players[seat], self.players[1 - seat]
                queue_your_move(connection, mover.identity or "", other.name, self._code)

        await self._database.write(store)

    def write(self, connection: Connection) -> None:
        super().write(connection)
        if not self.is_over:
            public = _public_state(self._game.view(None))
            clock = slow_rows.clock_of(connection, self.row_id)
            if self._has_moved:
                mover = self.players[public.awaited]
                clock = _wound_up(connection, clock, mover, self._seconds_per_move, self._uptime)
            slow_rows.save(connection, self.row_id, public, clock, self.answers)
            slow_rows.set_uptime(connection, self._uptime.seconds)

    def _forced_move(self) -> str | None:
        seat = self.awaited
        return None if seat is None else automatic_move(self._game, seat, self.answers[seat])

    def _record(self, move: object, notice: str = "") -> None:
        super()._record(move, notice)
        if any(isinstance(event, AuctionEnded) for event in self.history[-1].events):
            first, second = (each._replace(highest_bid=None) for each in self.answers)
            self.answers = first, second

    def _after_moves(self) -> None:
        self._has_moved = True  # only ever on a draft

    def _take_over(self, draft: Self) -> None:
        super()._take_over(draft)
        self.answers = draft.answers


def insert_slow_game(
    connection: Connection, row: GameRow, replay: Replay, game: Game, uptime: Uptime
) -> None:
    public = _public_state(game.view(None))
    mover, seconds = replay.players[public.awaited], row.options.days_per_move * DAY
    clock = _wound_up(connection, MoveClock(0.0), mover, seconds, uptime)
    slow_rows.insert(connection, row.id, public, clock)
    slow_rows.set_uptime(connection, uptime.seconds)


def automatic_move(game: Game, seat: int, answers: StandingAnswers) -> str | None:
    """The move that is made for the seat to move, if it need not be asked."""
    view = game.view(seat)
    if view.decision is not None and view.decision.is_reaction:
        return _reaction(view, answers)
    if len(legal := view.legal_moves()) > 1:
        return _bid(view, answers.highest_bid)
    return None if must_end(game) or _chooses_among_hidden_cards(view, seat) else str(legal[0])


def _wound_up(
    connection: Connection, clock: MoveClock, mover: Player, seconds: float, uptime: Uptime
) -> MoveClock:
    """The clock for a new move, which waits for the end of any pause or holiday."""
    clock = clock._replace(holiday_until=holiday_rows.latest_end(connection, mover.identity))
    return clock.with_time_left(uptime.seconds, seconds)


def _public_state(view: View) -> PublicState:
    assert view.to_move is not None
    return PublicState(view.to_move, view.turn, (view.players[0].gold, view.players[1].gold))


def _reaction(view: View, answers: StandingAnswers) -> str | None:
    """Without the card, `always` is a pass, which nobody can tell from that of `never`."""
    assert view.decision is not None
    answer = answers.rain_maker if view.decision.answers_trade else answers.guard
    if answer == "ask":
        return None
    plays = [move for move in view.legal_moves() if move.verb == "play"]
    return str(plays[0]) if plays and answer == "always" else "pass"


def _bid(view: View, highest: int | None) -> str | None:
    """The least that beats the other's bid."""
    if highest is None or view.decision is None or view.decision.kind != "auction":
        return None
    lowest = next(move for move in view.legal_moves() if move.verb == "bid")
    return str(lowest) if int(lowest.subject) <= highest else "pass"


def _chooses_among_hidden_cards(view: View, seat: int) -> bool:
    """Whether moving at once would reveal hidden cards, such as a hand of four alike."""
    assert view.decision is not None
    is_from_hand = view.decision.from_hand and len(view.players[seat].hand) > 1
    return is_from_hand or (view.decision.among_seen_cards and len(view.decision.cards) > 1)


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

    async def set_answers(self, seat: int, answers: StandingAnswers) -> None:
        """Change a seat's standing answers. Listeners are called only if that makes a move."""
        with refusing_on_store_error("Your answers were not changed"):
            await self.match.set_answers(seat, answers)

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
