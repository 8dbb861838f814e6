"""Who is online, the tables that are open, and the games between people."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from dataclasses import dataclass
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
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.lobby.stored_match import StoredMatch
from jambo_tui.server.refusal import Refused, refusing_on
from jambo_tui.server.store import account_rows, game_rows
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.database import StoreError
from jambo_tui.server.store.game_rows import GameRow, TableOptions
from jambo_tui.server.store.replay_files import replay_of
from jambo_tui.server.store.store import Store

log = logging.getLogger(__name__)

T = TypeVar("T")

_DESERTED = "The game was closed with no result, since both players had left."
_REPLAY_IS_LATE = "The replay cannot be written yet. It is safe, and comes into your list later."


@dataclass(frozen=True, eq=False)
class Offer:
    """A table at which one person waits."""

    host: Account
    options: TableOptions


class Lobby:
    """What is awaited here is stored by the time it returns, or else raises `Refused`."""

    def __init__(self, store: Store, workers: WorkerPool, limits: Limits) -> None:
        self.store = store
        self.accounts = store.accounts
        self.workers = workers
        self.limits = limits
        self.listeners = Listeners()
        self.activities: dict[Account, str] = {}  # everyone online, in order of arrival
        self.offers: dict[str, Offer] = {}  # by code
        self.games: dict[str, OnlineGame] = {}  # the unfinished ones, by code
        self._database = store.database
        self._seating = asyncio.Lock()
        self._unsubscribe: dict[OnlineGame, Callable[[], None]] = {}
        self.accounts.listeners.add(self.listeners.call)
        for row in game_rows.unfinished(self._database.reader):
            try:
                self._register(row, replay_of(game_rows.records_of(self._database.reader, row.id)))
            except (ReplayError, ValueError) as error:
                log.error("game %s is left as it is, and not resumed: %s", row.options.code, error)

    def set_activity(self, account: Account, activity: str) -> None:
        self.activities[account] = activity
        self.listeners.call()

    def leave(self, account: Account) -> None:
        self.withdraw_offer(account)
        self.activities.pop(account, None)
        self.listeners.call()

    def game_of(self, account: Account) -> OnlineGame | None:
        return next((d for d in self.games.values() if account.identity in d.identities), None)

    def find(self, code: str) -> Offer | OnlineGame | Account | None:
        code = codes.normalized(code)
        return self.offers.get(code) or self.games.get(code) or self.accounts.guest_with(code)

    async def offer(self, host: Account, is_private: bool, wait_on_trades: bool) -> Offer:
        self._check_is_free(host)
        if len(self.games) >= self.limits.max_games:
            await self._in_turn(self._make_room)
        self.withdraw_offer(host)
        offer = Offer(host, TableOptions(self._unused_code(), is_private, wait_on_trades))
        self.offers[offer.options.code] = offer
        self.listeners.call()
        return offer

    def withdraw_offer(self, host: Account) -> None:
        self.offers = {code: each for code, each in self.offers.items() if each.host is not host}
        self.listeners.call()

    async def accept(self, offer: Offer, guest: Account, wait_on_trades: bool) -> OnlineGame:
        """Trades wait for an answer if either of the two has asked for that."""
        return await self._in_turn(partial(self._accept, offer, guest, wait_on_trades))

    async def ask_for_rematch(self, game: OnlineGame, seat: int, wait_on_trades: bool) -> None:
        """It begins when both have asked. It keeps the code, for those who watch."""
        await self._in_turn(partial(self._ask_for_rematch, game, seat, wait_on_trades))

    async def remove_expired(self) -> None:
        """Forget what nobody has come back for."""
        for game in list(self.games.values()):
            if game.abandoned_for > self.limits.keep_hours * 3600 and not game.watchers:
                with suppress(StoreError):
                    await self._drop(game)
        await self.accounts.forget_old_guests(
            is_in_use=lambda guest: guest in self.activities or self.game_of(guest) is not None
        )

    def refresh(self) -> None:
        """Take in what the operator has changed."""
        for game in list(self.games.values()):
            if not game_rows.exists(self._database.reader, game.id):
                log.info("ended by the operator: %s against %s", *game.names)
                self._close(game, game_rows.ENDED_BY_OPERATOR)
        self.accounts.refresh()

    async def _in_turn(self, step: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """One at a time, so that what was checked still holds once it is stored."""

        async def run() -> T:
            async with self._seating:
                with refusing_on(StoreError, "No game was begun"):
                    return await step()

        return await self._database.spawn(run())

    async def _accept(self, offer: Offer, guest: Account, wait_on_trades: bool) -> OnlineGame:
        is_open = self.offers.get(offer.options.code) is offer and not self.game_of(offer.host)
        if not is_open or offer.host is guest:
            raise Refused("That table is no longer open.")
        self._check_is_free(guest)
        options = offer.options._replace(
            wait_on_trades=offer.options.wait_on_trades or wait_on_trades
        )
        await self._make_room()
        game = await self._start(Setup.seating(offer.host.player, guest.player, None), options)
        self.withdraw_offer(offer.host)
        return game

    async def _ask_for_rematch(self, game: OnlineGame, seat: int, wait_on_trades: bool) -> None:
        if not game.match.is_over or game.rematch is not None:
            return
        players = [each.player for each in map(self.accounts.find, game.identities) if each]
        if not game.is_present(1 - seat) or len(players) < 2:
            raise Refused(f"{game.names[1 - seat]} has left the table.")
        await self._make_room()
        wishes = game.wanting_rematch | {seat: wait_on_trades}
        if len(wishes) == 2:
            code = self._unused_code(game.options.code)
            options = game.options._replace(code=code, wait_on_trades=any(wishes.values()))
            game.rematch = await self._start(Setup.rematch(players), options)
        game.wanting_rematch[seat] = wait_on_trades
        game.listeners.call()

    def _check_is_free(self, account: Account) -> None:
        if self.game_of(account) is not None:
            raise Refused("You have a game in progress. Finish it or resign first.")

    async def _make_room(self) -> None:
        if len(self.games) < self.limits.max_games:
            return
        longest = max(self.games.values(), key=lambda game: game.abandoned_for)
        if longest.abandoned_for < self.limits.absence_seconds:
            raise Refused("Every table is taken. Please try again in a few minutes.")
        await self._drop(longest)

    def _unused_code(self, preferred: str = "") -> str:
        code = preferred or codes.table_code()
        while self.find(code) or game_rows.is_code_in_use(self._database.reader, code):
            code = codes.table_code()
        return code

    async def _start(self, setup: Setup, options: TableOptions) -> OnlineGame:
        replay = setup.deal(None, "online").replay
        file_name = file_name_for(replay.header)
        row = await self._database.write(game_rows.insert, replay, options, file_name)
        game = self._register(row, replay)
        log.info("game: %s against %s", *game.names)
        return game

    def _register(self, row: GameRow, replay: Replay) -> OnlineGame:
        match = StoredMatch(row, replay, self.workers, self._database, partial(self._save, row))
        game = self.games[row.options.code] = OnlineGame(row.id, match, row.options, self.limits)
        self._unsubscribe[game] = match.listen(partial(self._on_move, game))
        game.listeners.add(self.listeners.call)
        self.listeners.call()
        return game

    async def _save(self, row: GameRow, replay: Replay, saved_steps: int, moments: int) -> None:
        save = partial(
            game_rows.save, game=row.id, replay=replay, saved_steps=saved_steps, moments=moments
        )
        if replay.finished and (game := self.games.get(row.options.code)):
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
        await self._write_with_notices(save, notices)
        log.info("result: %s against %s: %s", *game.names, _result_of(replay, None))
        for written in await self.store.replays.deliver(game.id):
            game.files[written.seat] = written.file_name
        for due in game_rows.awaited_replays(self._database.reader):
            is_late = due.game == game.id and due.seat not in game.files
            if is_late and (account := self.accounts.find(due.identity)):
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
            if (account := self.accounts.find(identity)) is not None:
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
        for account in filter(None, map(self.accounts.find, game.identities)):
            account.notice = reason
        self._remove(game)
        game.close(reason)

    def _remove(self, game: OnlineGame) -> None:
        if (unsubscribe := self._unsubscribe.pop(game, None)) is not None:
            unsubscribe()  # or the two would keep each other, and every move, alive
            del self.games[game.options.code]
            self.listeners.call()


def _result_of(replay: Replay, you: int | None) -> str:
    return ". ".join(verdict(replay, you)).replace("\n", " ")
