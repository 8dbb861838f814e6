"""A match between people, in which no move is shown until it is stored, and a seat at it."""

import asyncio
import copy
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import replace
from sqlite3 import Connection
from typing import Any, NamedTuple, Self

from jambo_tui.controller.modes.two_people import TwoPeopleMode
from jambo_tui.controller.table import TableController
from jambo_tui.engine import IllegalMove, Move, match_support
from jambo_tui.match.match import Match
from jambo_tui.processes import WorkerPool
from jambo_tui.replay import Reason, Recorder, Replay
from jambo_tui.replay.framing import START
from jambo_tui.replay.recorder import Journal
from jambo_tui.replay.transcript import giving_up, verdict
from jambo_tui.server.store import endings, game_rows, league_rows, order_rows
from jambo_tui.server.store.database import (
    Database,
    StoreError,
    cannot_store,
    refusing_on_store_error,
)
from jambo_tui.server.store.game_rows import GameRow

UNCOUNTED_TURNS = 2

Save = Callable[["StoredMatch"], Awaitable[None]]  # takes the match as it is to become


class Abort(NamedTuple):
    seat: int  # that gave up, or failed to play
    reason: Reason


class _MemoryRecorder(Recorder):
    def __init__(self, replay: Replay) -> None:
        super().__init__(replay, Journal(None), START, 0)

    def __copy__(self) -> Self:
        """A quick copy: a new recorder would play the whole game again."""
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        other.replay = replace(self.replay, steps=list(self.replay.steps))
        other._game = self._game.copy()
        return other


async def _refuse(_draft: "StoredMatch") -> None:
    raise StoreError("the game has just gone on over days")


class StoredMatch(Match):
    """A move is tried on a copy, the outcome is stored, and only then is the move made here.

    So `play` and `resign` return before anything has changed. Listeners hear either way.
    """

    def __init__(
        self, row: GameRow, replay: Replay, workers: WorkerPool, database: Database, save: Save
    ) -> None:
        self.row_id = row.id
        self.is_rated = row.options.is_rated
        self.is_in_league = league_rows.has_game(database.reader, row.id)
        self.aborted: Abort | None = None
        self._saved_steps = len(replay.steps)
        super().__init__(_MemoryRecorder(replay), workers)
        self.refusals: dict[int, str] = {}  # by seat, why its latest move was not made
        self._database = database
        self._save = save
        self._storing: Counter[int] = Counter()
        self._in_order = asyncio.Lock()
        while len(self.history) < row.moments and match_support.is_forced_pass(self._game):
            self._advance("pass")
        # Only now, since a move that is made for a player must be stored first.
        self.instructions = order_rows.instructions_in(database.reader, row.id)
        self.read_usual_orders()

    @property
    def is_over(self) -> bool:
        return super().is_over or self.aborted is not None

    @property
    def counts(self) -> bool:
        """Until both have ended a turn, giving up or running out of time aborts the game."""
        return self._game.turn > UNCOUNTED_TURNS

    @property
    def is_busy(self) -> bool:
        """Whether anything is on its way to the disk."""
        return self._in_order.locked() or self._storing.total() > 0

    def is_storing(self, seat: int) -> bool:
        return self._storing[seat] > 0

    def play(self, seat: int, move: object) -> None:
        self._check(seat, move)
        self._submit(
            seat, "Your move was not made", self._answer(lambda match: match._advance(move))
        )

    def instruct(self, seat: int, move: object = None, **changes: Any) -> None:
        """As the answer to the question that waits, with `move` or without."""
        if move is not None:
            self._check(seat, move)
        change = self._answer(lambda match: match._instruct(seat, move, **changes))
        self._submit(seat, "Your move was not made", change)

    async def store_instructions(self, seat: int, **changes: Any) -> None:
        """At any moment. Nobody hears of it, unless it answers the question that waits."""
        with refusing_on_store_error("Your orders were not changed"):
            await self._apply(lambda match: match._instruct(seat, **changes))

    def read_usual_orders(self) -> None:
        reader = self._database.reader
        self._usual_orders = [order_rows.usual(reader, p.identity or "") for p in self.players]

    def resign(self, seat: int, reason: Reason = "resigned") -> None:
        def resign(match: StoredMatch) -> None:
            if match.counts:
                match.recorder.resign(seat, reason)
            else:
                match.aborted = Abort(seat, reason)

        if reason == "resigned":
            self._submit(seat, "The game goes on", resign)
        else:
            self._submit(1 - seat, "The game goes on", self._answer(resign))

    async def hand_over(self, store: Callable[[], Awaitable[None]]) -> None:
        """Between two moves, let `store` give the game to another match. This one takes no more."""
        async with self._in_order:
            if not (self.is_over or self._save is _refuse):
                await store()
                self._save = _refuse

    def verdict(self, you: int | None) -> tuple[str, str]:
        """Who won and why, or why the game was aborted."""
        if self.aborted is None:
            return verdict(self.replay, you)
        seat, reason = self.aborted
        who = "You" if seat == you else self.players[seat].name
        deed = "stopped it" if reason == "resigned" else giving_up(reason, seat == you)
        outcome = "it is forfeited, but not rated" if self.is_in_league else "it does not count"
        return "Game aborted", f"{who} {deed} before both had ended a turn, so {outcome}."

    def write(self, connection: Connection) -> None:
        """Add what is not stored yet, and end the game if it is over."""
        game_rows.save(connection, self.row_id, self.replay, self._saved_steps, len(self.history))
        if self.aborted is not None:
            endings.abort(connection, self.row_id, self.aborted.seat)
        elif self.is_over:
            endings.finish(connection, self.row_id, self.replay)
        else:
            order_rows.save_instructions(connection, self.row_id, self.instructions)

    def _answer(self, change: Callable[[Self], None]) -> Callable[[Self], None]:
        """Wrap a change so that it is skipped if an order has answered first."""
        moment = len(self.history)
        return lambda match: change(match) if len(match.history) == moment else None

    def _check(self, seat: int, move: object) -> None:
        if seat != self.awaited or self.is_storing(seat):
            raise IllegalMove(f"cannot {move}: it is not your move")
        self._game.copy().play(move)

    def _submit(self, seat: int, if_refused: str, change: Callable[[Self], None]) -> None:
        self._storing[seat] += 1
        self.refusals.pop(seat, None)
        self._database.spawn(self._commit(seat, if_refused, change))

    async def _commit(self, seat: int, if_refused: str, change: Callable[[Self], None]) -> None:
        async with self._in_order:
            try:
                if self.is_over:
                    return
                await self._store(change)
            except StoreError as error:
                self.refusals[seat] = cannot_store(if_refused, error)
            finally:
                self._storing[seat] -= 1
            self._changed()

    async def _apply(self, change: Callable[[Self], None]) -> None:
        """Store a change, or raise `StoreError`. Listeners are called only if it makes a move."""

        async def apply() -> None:
            async with self._in_order:
                moment = len(self.history)
                if not self.is_over:
                    await self._store(change)
                if len(self.history) > moment:
                    self._changed()

        await self._database.spawn(apply())

    async def _store(self, change: Callable[[Self], None]) -> None:
        # Even a pass that leaves no record is written, or its speed would tell of the hand.
        self.read_usual_orders()
        draft = copy.copy(self)
        draft.instructions = list(self.instructions)
        draft.history, draft.recorder = list(self.history), copy.copy(self.recorder)
        change(draft)
        if len(draft.history) > len(self.history):
            draft._after_moves()
        await self._save(draft)
        self._take_over(draft)

    def _after_moves(self) -> None:
        """Update whatever is stored along with the moves."""

    def _take_over(self, draft: Self) -> None:
        self.history, self.recorder, self.aborted = draft.history, draft.recorder, draft.aborted
        self.instructions, self._saved_steps = draft.instructions, len(draft.replay.steps)


class OnlineSeatMode(TwoPeopleMode):
    """While a move is being stored, the table stays as it was, and further keys wait."""

    match: StoredMatch

    def __init__(
        self,
        table: TableController,
        match: StoredMatch,
        seat: int,
        edit_orders: Callable[[int], object],
        is_person: bool,
    ) -> None:
        super().__init__(table, match, seat, edit_orders, is_person)
        self._is_holding_keys = False
        if match.is_rated:
            table.status = "League game" if match.is_in_league else "Rated game"

    @property
    def is_rating_at_stake(self) -> bool:
        return self.match.is_rated

    @property
    def is_asked(self) -> bool:
        return super().is_asked and not self._is_storing

    @property
    def _is_storing(self) -> bool:
        return self.match.is_storing(self.seat) and not self.match.is_over

    @property
    def giving_up(self) -> str:
        return super().giving_up if self.match.counts else "Abort"

    @property
    def cost_of_giving_up(self) -> str:
        if self.match.counts:
            return super().cost_of_giving_up
        if self.match.is_in_league:
            return "You lose this game in the league. It is too early for it to be rated."
        return "Until you have both ended a turn, the game ends with no result, and is not rated."

    def play(self, move: Move | str) -> None:
        if not self._is_storing:
            super().play(move)

    def catch_up(self) -> None:
        super().catch_up()
        question = self.table.question
        if self._is_storing and question.is_open and not question.is_pending:
            self._is_holding_keys = True
            self.table.amend(is_pending=True, shortcuts={})

    def settle(self) -> None:
        was_holding_keys, self._is_holding_keys = self._is_holding_keys, False
        if refusal := self.match.refusals.pop(self.seat, None):
            self.table.debounce()  # what was typed since was meant for the next question
            self.frontend.warn(refusal)
        if was_holding_keys and not refusal:
            with self.table.keeping_typed_ahead():
                super().settle()
        else:
            super().settle()
