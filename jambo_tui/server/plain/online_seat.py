"""A seat in a game between people: being present, hearing of the clocks, and the rematch."""

import asyncio
from collections.abc import Sequence
from contextlib import ExitStack, suppress

from jambo_tui.page import Refused
from jambo_tui.plain.choices import ListedChoice
from jambo_tui.plain.commands import TypedCommand
from jambo_tui.plain.dialogue import Dialogue
from jambo_tui.plain.table import PlainTable
from jambo_tui.server.limits import duration
from jambo_tui.server.lobby.clock import Deadline, now
from jambo_tui.server.lobby.club.wording import challenge_made, rating_lines
from jambo_tui.server.lobby.lobby import Lobby
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.lobby.seat_mode import OnlineSeatMode
from jambo_tui.server.lobby.summaries import time_in_words
from jambo_tui.server.plain.talk import PlainTalk
from jambo_tui.server.plain.waiting import wait_for
from jambo_tui.server.store.accounts import Account


class OnlineSeat:
    def __init__(
        self, dialogue: Dialogue, lobby: Lobby, game: OnlineGame, account: Account
    ) -> None:
        self._dialogue = dialogue
        self._lobby = lobby
        self._game = game
        self._account = account
        self._seat = game.identities.index(account.identity)
        self._other = 1 - self._seat
        self._their_name = game.names[self._other]

    async def play(self, table: PlainTable, commands: Sequence[TypedCommand]) -> OnlineGame | None:
        """Returns the rematch, if there is one."""
        game, mode = self._game, self.mode_for(table)
        with ExitStack() as cleanups:
            cleanups.callback(
                game.listeners.add(lambda: table.leave() if game.why_closed else None)
            )
            game.arrive(self._account.identity)
            cleanups.callback(self._leave)
            self._dialogue.say(*self.on_arrival())
            cleanups.callback(asyncio.create_task(self._announce_clocks()).cancel)
            commands = [*commands, *self.commands(mode)]
            if other := self._lobby.accounts.find(game.identities[self._other]):
                talk = PlainTalk(self._dialogue, self._lobby.club, self._account, other)
                cleanups.enter_context(talk.at_the_table())
                commands += talk.commands(table)
            if await table.play(mode, commands):
                self._dialogue.say(
                    *rating_lines(self._lobby.club.standings, self._account, game.id)
                )
                return await self._agree_on_rematch(table.settings.wait_on_trades)
        return None

    def mode_for(self, table: PlainTable) -> OnlineSeatMode:
        return OnlineSeatMode(table.controller, self._game.match, self._seat)

    def commands(self, mode: OnlineSeatMode) -> list[TypedCommand]:
        return [
            TypedCommand(("clock", "time"), "the time left for the move", lambda *_: self.clock()),
            TypedCommand(("claim",), "win if their time has run out", self._claim),
        ]

    def on_arrival(self) -> list[str]:
        return []

    def on_leaving(self) -> list[str]:
        allowed = duration(self._lobby.limits.absence_seconds)
        return [f"Be back in {allowed}, or {self._their_name} may claim the game."]

    def clock(self) -> list[str]:
        return [
            f"{'You have' if seat == self._seat else f'{self._their_name} has'} "
            f"{'no time' if each.is_due else time_in_words(each.seconds_left)} left for this move."
            for seat in (0, 1)
            for each in self._game.deadlines(seat)
            if each.reason == "stalled"
        ]

    def pause_state(self) -> object:
        """The clock is told whenever this changes."""
        return None

    def _leave(self) -> None:
        self._game.leave(self._account.identity)
        if not (self._game.match.is_over or self._game.why_closed):
            self._dialogue.say(*self.on_leaving())

    def _claim(self, *_: object) -> list[str]:
        if self._game.claim(self._seat):
            return []
        if running := self._game.deadlines(self._other):
            return [f"Not yet: you may claim the game {_when(running[0])}."]
        return [f"No clock runs against {self._their_name}."]

    async def _announce_clocks(self) -> None:
        """Each clock once as it begins to matter, and once as it runs out."""
        game, changed, pause = self._game, asyncio.Event(), self.pause_state()
        told: set[tuple[int, Deadline, bool]] = set()
        with ExitStack() as subscriptions:
            subscriptions.callback(game.listeners.add(changed.set))
            subscriptions.callback(game.match.listen(changed.set))
            while not game.match.is_over:
                changed.clear()
                if pause != (pause := self.pause_state()):
                    self._dialogue.say(*self.clock())
                at = now()
                clocks = [(seat, each) for seat in (0, 1) for each in game.deadlines(seat)]
                shown = {(seat, each, each.is_due) for seat, each in clocks if each.shown_at <= at}
                self._dialogue.say(*(self._describe(seat, each) for seat, each, _ in shown - told))
                was_away = any(deadline.reason == "absent" for _, deadline, _ in told)
                if was_away and game.is_present(self._other):
                    self._dialogue.say(f"{self._their_name} is back.")
                told = shown
                waits = [when - at for _, each in clocks for when in (each.shown_at, each.due_at)]
                await _wait(changed, min((each for each in waits if each > 0), default=None))

    def _describe(self, seat: int, deadline: Deadline) -> str:
        if seat == self._seat:
            return f"It is your move: {self._their_name} may claim the game {_when(deadline)}."
        state = f"{self._their_name} is {'away' if deadline.reason == 'absent' else 'slow'}"
        if deadline.is_due:
            return f"{state}. Type claim to win the game, or keep waiting."
        return f"{state}. You may claim the game {_when(deadline)}."

    async def _agree_on_rematch(self, wait_on_trades: bool) -> OnlineGame | None:
        game = self._game
        is_here = game.is_present(self._other)
        choices = [
            ListedChoice(
                "rematch", True, "with the seats swapped" if is_here else "send a challenge"
            ),
            ListedChoice("menu", False),
        ]
        if not (is_here or game.is_slow) or not await self._dialogue.choose("Again?", choices):
            return None
        if game.is_slow and not game.is_present(self._other):
            challenge = await self._lobby.club.challenges.make_again(game, self._account)
            self._dialogue.say(challenge_made(challenge))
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
    return "now" if deadline.is_due else f"in {time_in_words(deadline.seconds_left)}"


async def _wait(event: asyncio.Event, seconds: float | None) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
