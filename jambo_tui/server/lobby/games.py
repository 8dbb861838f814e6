"""The unfinished games between people: starting them, finding them, and ending them."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Mapping, Sequence
from contextlib import suppress
from functools import partial
from sqlite3 import Connection
from typing import Any, TypeVar

from jambo_tui.listeners import Listeners
from jambo_tui.match.setup import Setup
from jambo_tui.match.worker_pool import WorkerPool
from jambo_tui.replay import Replay, ReplayError
from jambo_tui.replay.journal import file_name_for
from jambo_tui.replay.transcript import verdict
from jambo_tui.server import codes
from jambo_tui.server.limits import Limits
from jambo_tui.server.lobby.alerts import Alerts
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.lobby.stored_match import StoredMatch
from jambo_tui.server.refusal import Refused, refusing_on
from jambo_tui.server.store import account_rows, game_rows
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.club import restriction_rows, result_rows
from jambo_tui.server.store.database import StoreError
from jambo_tui.server.store.game_rows import GameRow, TableOptions
from jambo_tui.server.store.replay_files import replay_of
from jambo_tui.server.store.store import Store

log = logging.getLogger(__name__)

T = TypeVar("T")
Write = Callable[[Connection], object]

_DESERTED = "The game was closed with no result, since both players had left."
_REPLAY_IS_LATE = "The replay cannot be written yet. It is safe, and comes into your list later."


class Games:
    """What is awaited here is stored by the time it returns, or else raises `Refused`."""

    def __init__(
        self,
        store: Store,
        workers: WorkerPool,
        limits: Limits,
        alerts: Alerts,
        is_reserved: Callable[[str], bool],
    ) -> None:
        """`is_reserved` says whether a code is held for a game that has not begun."""
        self.listeners = Listeners()
        self.live: dict[str, OnlineGame] = {}  # by code
        self._store = store
        self._accounts = store.accounts
        self._database = store.database
        self._workers = workers
        self._limits = limits
        self._alerts = alerts
        self._is_reserved = is_reserved
        self._seating = asyncio.Lock()
        self._unsubscribe: dict[OnlineGame, Callable[[], None]] = {}
        for row in game_rows.unfinished(self._database.reader):
            try:
                self._register(row, replay_of(game_rows.records_of(self._database.reader, row.id)))
            except (ReplayError, ValueError) as error:
                log.error("game %s is left as it is, and not resumed: %s", row.options.code, error)

    def live_game_of(self, account: Account) -> OnlineGame | None:
        return next((g for g in self.live.values() if account.identity in g.identities), None)

    def find(self, code: str) -> OnlineGame | None:
        return self.live.get(code)

    def unused_code(self, preferred: str = "") -> str:
        code = preferred or codes.table_code()
        while self._is_reserved(code) or game_rows.is_code_in_use(self._database.reader, code):
            code = codes.table_code()
        return code

    async def check_can_start(self, account: Account, options: TableOptions) -> None:
        """Refuse an offer that nobody could accept now."""
        await self._in_turn(partial(self._prepare, [account], options))

    async def start(
        self, asker: Account, other: Account, options: TableOptions, also: Write | None = None
    ) -> OnlineGame:
        """Lots decide who begins. A refusal is worded for `asker`, and `other` is alerted.

        `also` runs in the same transaction, which it may undo by raising `Refused`.
        """

        async def start() -> OnlineGame:
            await self._prepare([asker, other], options)
            game = await self._start(Setup.seating(other.player, asker.player, None), options, also)
            self._alerts.send(other, f"{asker.name} has sat down.")
            return game

        return await self._in_turn(start)

    async def ask_for_rematch(self, game: OnlineGame, seat: int, wait_on_trades: bool) -> None:
        """It begins when both have asked. It keeps the code, for those who watch."""
        await self._in_turn(partial(self._ask_for_rematch, game, seat, wait_on_trades))

    async def remove_deserted(self) -> None:
        for game in list(self.live.values()):
            if game.abandoned_for > self._limits.keep_hours * 3600 and not game.watchers:
                with suppress(StoreError):
                    await self._drop(game)

    def refresh(self) -> None:
        """Take in what the operator has changed."""
        for game in list(self.live.values()):
            if not game_rows.exists(self._database.reader, game.id):
                log.info("ended by the operator: %s against %s", *game.names)
                self._close(game, game_rows.ENDED_BY_OPERATOR)

    async def _in_turn(self, step: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """One at a time, so that what was checked still holds once it is stored."""

        async def run() -> T:
            async with self._seating:
                with refusing_on(StoreError, "No game was begun"):
                    return await step()

        return await self._database.spawn(run())

    async def _ask_for_rematch(self, game: OnlineGame, seat: int, wait_on_trades: bool) -> None:
        if not game.match.is_over or game.rematch is not None:
            return
        players = [each.player for each in map(self._accounts.find, game.identities) if each]
        if not game.is_present(1 - seat) or len(players) < 2:
            raise Refused(f"{game.names[1 - seat]} has left the table.")
        await self._make_room()
        wishes = game.wanting_rematch | {seat: wait_on_trades}
        if len(wishes) == 2:
            code = self.unused_code(game.options.code)
            options = game.options._replace(code=code, wait_on_trades=any(wishes.values()))
            game.rematch = await self._start(Setup.rematch(players), options)
        game.wanting_rematch[seat] = wait_on_trades
        game.listeners.call()

    async def _prepare(self, players: Sequence[Account], options: TableOptions) -> None:
        """The first of them is the one who asks."""
        for account in players:
            if self.live_game_of(account) is None:
                continue
            if account is players[0]:
                raise Refused("You have a game in progress. Finish it or resign first.")
            raise Refused(f"{account.name} has a game in progress.")
        await self._make_room()

    async def _make_room(self) -> None:
        if len(self.live) < self._limits.max_games:
            return
        longest = max(self.live.values(), key=lambda game: game.abandoned_for)
        if longest.abandoned_for < self._limits.absence_seconds:
            raise Refused("Every table is taken. Please try again in a few minutes.")
        await self._drop(longest)

    async def _start(
        self, setup: Setup, options: TableOptions, also: Write | None = None
    ) -> OnlineGame:
        replay = setup.deal(None, "online").replay

        def insert(connection: Connection) -> GameRow:
            one, other = (player.identity or "" for player in replay.players)
            if restriction_rows.is_blocked_either_way(connection, one, other):
                raise Refused("No game was begun: one of you has blocked the other.")
            if also is not None:
                also(connection)
            return game_rows.insert(connection, replay, options, file_name_for(replay.header))

        row = await self._database.write(insert)
        game = self._register(row, replay)
        log.info("game: %s against %s", *game.names)
        return game

    def _register(self, row: GameRow, replay: Replay) -> OnlineGame:
        match = StoredMatch(row, replay, self._workers, self._database, partial(self._save, row))
        game = self.live[row.options.code] = OnlineGame(row.id, match, row.options, self._limits)
        self._unsubscribe[game] = match.listen(partial(self._on_move, game))
        game.listeners.add(self.listeners.call)
        self.listeners.call()
        return game

    async def _save(self, row: GameRow, replay: Replay, saved_steps: int, moments: int) -> None:
        save = partial(
            game_rows.save, game=row.id, replay=replay, saved_steps=saved_steps, moments=moments
        )
        if replay.finished and (game := self.live.get(row.options.code)):
            await self._finish(game, replay, save)
        else:
            await self._database.write(save)

    async def _finish(
        self, game: OnlineGame, replay: Replay, save: Callable[[Connection], None]
    ) -> None:
        notices = {
            identity: f"While you were away: {_result_of(replay, seat)}"
            for seat, identity in enumerate(game.identities)
            if not game.is_present(seat)
        }

        def record_result(connection: Connection) -> None:
            save(connection)  # it refuses a game that is over, so what follows is done only once
            result_rows.record(connection, game.id)

        await self._write_with_notices(record_result, notices)
        log.info("result: %s against %s: %s", *game.names, _result_of(replay, None))
        for written in await self._store.replays.deliver(game.id):
            game.files[written.seat] = written.file_name
        for due in game_rows.awaited_replays(self._database.reader):
            is_late = due.game == game.id and due.seat not in game.files
            if is_late and (account := self._accounts.find(due.identity)):
                account.notice = f"{account.notice} {_REPLAY_IS_LATE}".strip()

    async def _write_with_notices(
        self, change: Callable[[Connection], None], notices: Mapping[str, str]
    ) -> None:
        def change_and_notify(connection: Connection) -> None:
            change(connection)
            for identity, notice in notices.items():
                account_rows.set_notice(connection, identity, notice)

        await self._database.write(change_and_notify)
        for identity, notice in notices.items():
            if (account := self._accounts.find(identity)) is not None:
                account.notice = notice

    def _on_move(self, game: OnlineGame) -> None:
        game.restart_move_clock()  # for a refused one too: a full disk counts against nobody
        move = game.match.history[-1].move
        if game.match.is_over:
            self._remove(game)
        elif move is not None and move.verb == "end":  # the lobby shows the score by the turn
            self.listeners.call()

    async def _drop(self, game: OnlineGame) -> None:
        discard = partial(game_rows.discard, game=game.id)
        await self._write_with_notices(discard, dict.fromkeys(game.identities, _DESERTED))
        log.info("deserted: %s against %s", *game.names)
        self._close(game, _DESERTED)

    def _close(self, game: OnlineGame, reason: str) -> None:
        for account in filter(None, map(self._accounts.find, game.identities)):
            account.notice = reason
        self._remove(game)
        game.close(reason)

    def _remove(self, game: OnlineGame) -> None:
        if (unsubscribe := self._unsubscribe.pop(game, None)) is not None:
            unsubscribe()  # or the two would keep each other, and every move, alive
            del self.live[game.options.code]
            self.listeners.call()


def _result_of(replay: Replay, you: int | None) -> str:
    return ". ".join(verdict(replay, you)).replace("\n", " ")
