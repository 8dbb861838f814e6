"""A seat in a game between people: being present, hearing of the clocks, and the rematch."""

import asyncio
import math
import time
from contextlib import ExitStack, suppress

from jambo_tui.plain.choices import ListedChoice
from jambo_tui.plain.commands import TypedCommand
from jambo_tui.plain.dialogue import Dialogue
from jambo_tui.plain.table import PlainTable
from jambo_tui.server.limits import duration
from jambo_tui.server.lobby.clock import Deadline
from jambo_tui.server.lobby.lobby import Lobby
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.lobby.seat_mode import OnlineSeatMode
from jambo_tui.server.plain.waiting import wait_for
from jambo_tui.server.refusal import Refused


class OnlineSeat:
    def __init__(self, dialogue: Dialogue, lobby: Lobby, game: OnlineGame, identity: str) -> None:
        self._dialogue = dialogue
        self._lobby = lobby
        self._game = game
        self._identity = identity
        self._seat = game.identities.index(identity)
        self._other = 1 - self._seat
        self._their_name = game.names[self._other]

    async def play(self, table: PlainTable) -> OnlineGame | None:
        """Returns the rematch, if there is one."""
        game = self._game
        unsubscribe = game.listeners.add(lambda: table.leave() if game.why_closed else None)
        game.arrive(self._identity)
        clocks = asyncio.create_task(self._announce_clocks())
        try:
            claim = TypedCommand(("claim",), "win if their time has run out", self._claim)
            if await table.play(OnlineSeatMode(table.controller, game.match, self._seat), [claim]):
                return await self._agree_on_rematch(table.settings.wait_on_trades)
            return None
        finally:
            clocks.cancel()
            unsubscribe()
            game.leave(self._identity)
            if not (game.match.is_over or game.why_closed):
                allowed = duration(self._lobby.limits.absence_seconds)
                self._dialogue.say(
                    f"Be back in {allowed}, or {self._their_name} may claim the game."
                )

    def _claim(self, *_: object) -> list[str]:
        if self._game.claim(self._seat):
            return []
        if running := self._game.deadlines(self._other):
            return [f"Not yet: you may claim the game {_when(running[0])}."]
        return [f"{self._their_name} is here, and it is your move."]

    async def _announce_clocks(self) -> None:
        """Each clock once as it begins to matter, and once as it runs out."""
        game, changed = self._game, asyncio.Event()
        told: set[tuple[int, Deadline, bool]] = set()
        with ExitStack() as subscriptions:
            subscriptions.callback(game.listeners.add(changed.set))
            subscriptions.callback(game.match.listen(changed.set))
            while not game.match.is_over:
                changed.clear()
                now = time.monotonic()
                clocks = [(seat, each) for seat in (0, 1) for each in game.deadlines(seat)]
                shown = {(seat, each, each.is_due) for seat, each in clocks if each.shown_at <= now}
                self._dialogue.say(*(self._describe(seat, each) for seat, each, _ in shown - told))
                was_away = any(deadline.reason == "absent" for _, deadline, _ in told)
                if was_away and game.is_present(self._other):
                    self._dialogue.say(f"{self._their_name} is back.")
                told = shown
                moments = [at for _, each in clocks for at in (each.shown_at, each.due_at)]
                await _wait(changed, min((at - now for at in moments if at > now), default=None))

    def _describe(self, seat: int, deadline: Deadline) -> str:
        if seat == self._seat:
            return f"It is your move: {self._their_name} may claim the game {_when(deadline)}."
        state = f"{self._their_name} is {'away' if deadline.reason == 'absent' else 'slow'}"
        if deadline.is_due:
            return f"{state}. Type claim to win the game, or keep waiting."
        return f"{state}. You may claim the game {_when(deadline)}."

    async def _agree_on_rematch(self, wait_on_trades: bool) -> OnlineGame | None:
        game = self._game
        choices = [
            ListedChoice("rematch", True, "with the seats swapped"),
            ListedChoice("menu", False),
        ]
        if not game.is_present(self._other) or not await self._dialogue.choose("Again?", choices):
            return None
        await self._lobby.games.ask_for_rematch(game, self._seat, wait_on_trades)
        if game.rematch is None:
            self._dialogue.say(f"Waiting for {self._their_name} to agree. Type back to stop.")
        await wait_for(
            self._dialogue, game.listeners, lambda: game.rematch or not game.is_present(self._other)
        )
        if game.rematch is None and not game.is_present(self._other):
            raise Refused(f"{self._their_name} has left the table.")
        return game.rematch


def _when(deadline: Deadline) -> str:
    seconds = math.ceil(deadline.due_at - time.monotonic())
    return "now" if seconds <= 0 else f"in {duration(seconds)}"


async def _wait(event: asyncio.Event, seconds: float | None) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
