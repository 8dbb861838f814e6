"""A match: two seats, each a person or an AI, around one recorded game."""

import asyncio
import contextlib
import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from jambo_tui.engine import Game, IllegalMove, View
from jambo_tui.engine.rules.transitions import TURN_LIMIT
from jambo_tui.listeners import Listeners
from jambo_tui.match.ai_seat import AiSeat, Clock
from jambo_tui.match.history import history_of, must_end, undo_point
from jambo_tui.match.orders import ASK, Instructions, Orders, after_move, automatic_move
from jambo_tui.processes import WorkerPool
from jambo_tui.replay import Player, Reason, Recorder, Replay

DAILY_SEED = 1  # of the AIs in every daily deal


class Match:
    """A game in progress. It runs between `start` and `close`, with or without a screen.

    Screens read it through a `SeatView`, which hides what their seat may not see.
    """

    def __init__(
        self,
        recorder: Recorder,
        workers: WorkerPool,
        clock: Clock | None = None,
        *,
        opponent_seed: int | None = None,
    ) -> None:
        self.recorder = recorder
        self.history = history_of(recorder.replay)
        self.changes = 0  # counts up, so that a listener can tell whether it has seen this state
        # Never derived from the deal's seed, which an opponent could then work out.
        seed = secrets.randbits(62) if opponent_seed is None else opponent_seed
        clock = clock or Clock()
        if recorder.replay.header.daily is not None:
            seed, clock = DAILY_SEED, replace(clock, sets_deadlines=False)
        self._ai_seats = {
            seat: AiSeat(player.opponent, seed + seat, workers, clock)
            for seat, player in enumerate(self.players)
            if player.opponent is not None
        }
        self._listeners = Listeners()
        self._snoozed_turn = 0
        self.instructions = [Instructions()] * 2  # by seat, between two people
        self._usual_orders: list[Orders | None] = [None] * 2
        self._wake = asyncio.Event()
        self._ai_task: asyncio.Task[None] | None = None
        self._make_forced_moves()

    @property
    def replay(self) -> Replay:
        return self.recorder.replay

    @property
    def players(self) -> tuple[Player, Player]:
        return self.replay.players

    @property
    def people(self) -> list[int]:
        """The seats in which a person sits."""
        return [seat for seat in (0, 1) if seat not in self._ai_seats]

    @property
    def is_over(self) -> bool:
        abandoned = self._game.turn > TURN_LIMIT and not self.people
        return self.replay.finished or abandoned

    @property
    def awaited(self) -> int | None:
        """The seat of the person who must answer now, if any."""
        seat = self._game.to_move
        return seat if seat in self.people and not self.is_over else None

    @property
    def allows_snoozing(self) -> bool:
        """Whether the Rain Maker can be snoozed. A person would see that it is."""
        return len(self.people) == 1

    def has_orders(self, seat: int) -> bool:
        return bool(self.instructions[seat].orders or self._usual_orders[seat])

    def orders_of(self, seat: int) -> Orders:
        return self.instructions[seat].orders or self._usual_orders[seat] or ASK

    def orders_in_force(self, seat: int) -> Orders:
        """While both are at the table, every animal asks."""
        return self.orders_of(seat)._replace(guard="ask")

    def start(self) -> None:
        if self._ai_seats and self._ai_task is None:
            self._ai_task = asyncio.create_task(self._play_ai_seats())

    async def close(self) -> None:
        if self._ai_task is not None:
            self._ai_task.cancel()
            await asyncio.wait([self._ai_task])
            self._ai_task = None  # a cancelled task keeps its frames, and so the match
        self.recorder.close()

    def listen(self, listener: Callable[[], None]) -> Callable[[], None]:
        """Have `listener` called after every change, until the returned function is called."""
        return self._listeners.add(listener)

    def play(self, seat: int, move: object) -> None:
        if seat != self.awaited:
            raise IllegalMove(f"cannot {move}: it is not your move")
        self._advance(move)
        self._changed()

    def instruct(self, seat: int, **changes: Any) -> None:
        """Change a seat's `Instructions`. They apply at once, also to a question that waits."""
        self._instruct(seat, **changes)
        self._changed()

    def snooze_rain_maker(self, seat: int) -> None:
        """Decline the Rain Maker now, and for the rest of the other player's turn."""
        self._snoozed_turn = self._game.turn
        self.play(seat, "pass")

    def can_undo(self, seat: int) -> bool:
        return self._undo_point(seat, len(self.history)) is not None

    def undo(self, seat: int) -> bool:
        """Take back the seat's latest choice, if that is allowed."""
        return self._rewind(self._undo_point(seat, len(self.history)))

    def back_out(self, seat: int) -> bool:
        """Take back a half-played card, or as much of it as is allowed."""
        length = len(self.history)
        while not _between_actions(self.history[length - 1].game.view(seat)):
            earlier = self._undo_point(seat, length)
            if earlier is None:
                break
            length = earlier
        return self._rewind(length if length < len(self.history) else None)

    def resign(self, seat: int, reason: Reason = "resigned") -> None:
        if not self.is_over:
            self.recorder.resign(seat, reason)
            self._changed()

    @property
    def _game(self) -> Game:
        return self.history[-1].game

    def _undo_point(self, seat: int, end: int) -> int | None:
        if self.people != [seat] or self.awaited != seat:
            return None
        return undo_point(self.history, seat, end)

    def _rewind(self, length: int | None) -> bool:
        if length is None:
            return False
        count = sum(entry.recorded for entry in self.history[length:])
        self.recorder.undo(count)
        del self.history[length:]
        self._snoozed_turn = 0
        self._changed()
        return True

    def _advance(self, move: object, notice: str = "") -> None:
        self._record(move, notice)
        self._make_forced_moves()

    def _instruct(self, seat: int, move: object = None, **changes: Any) -> None:
        self.instructions[seat] = self.instructions[seat]._replace(**changes)
        if move is not None:
            self._record(move)
        self._make_forced_moves()

    def _record(self, move: object, notice: str = "") -> None:
        entry = self.history[-1].then(move, notice)
        self.history.append(entry)
        self.instructions = [after_move(self.instructions[seat], seat, entry) for seat in (0, 1)]
        if entry.recorded:
            self.recorder.move(str(move), fallback=bool(notice))

    def _make_forced_moves(self) -> None:
        while (move := self._forced_move()) is not None:
            self._record(move)

    def _forced_move(self) -> str | None:
        """The answer of a person who need not be asked."""
        game, seat = self._game, self.awaited
        if seat is None or must_end(game):
            return None
        if len(self.people) == 2:
            own = self.instructions[seat]
            return automatic_move(game, self.orders_in_force(seat), own.highest_bid, own.preference)
        decision = game.view(seat).decision
        assert decision is not None
        if decision.answers_trade and self._snoozed_turn == game.turn:
            return "pass"
        legal = game.legal_moves()
        return str(legal[0]) if len(legal) == 1 else None

    def _changed(self) -> None:
        self.changes += 1
        self._wake.set()
        self._listeners.call()

    async def _play_ai_seats(self) -> None:
        async with contextlib.AsyncExitStack() as seats:
            for ai_seat in self._ai_seats.values():
                seats.push_async_callback(ai_seat.close)
            await self._play_until_over()

    async def _play_until_over(self) -> None:
        for seat, ai_seat in self._ai_seats.items():
            if self.awaited is not None and not self._game.ruleset.is_solo:
                await ai_seat.warm_up(self._game.view(seat))
        while not self.is_over:
            seat_to_move = self._game.to_move
            if seat_to_move is None or seat_to_move not in self._ai_seats:
                self._wake.clear()
                await self._wake.wait()
                continue
            answer = await self._ai_seats[seat_to_move].decide(self._game.view(seat_to_move))
            if not self.is_over:
                self._advance(answer.move, answer.notice)
                self._changed()
            await asyncio.sleep(0)


def _between_actions(view: View) -> bool:
    return view.decision is None or view.decision.kind == "action"
