"""The unfinished games between people: starting them, finding them, and ending them."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from functools import partial
from sqlite3 import Connection
from typing import Any, TypeVar

from jambo_tui.listeners import Listeners
from jambo_tui.match.setup import Setup
from jambo_tui.page import Refused
from jambo_tui.processes import WorkerPool
from jambo_tui.replay import Replay, ReplayError
from jambo_tui.replay.recorder import file_name_for
from jambo_tui.server.limits import Limits
from jambo_tui.server.lobby import game_notifications
from jambo_tui.server.lobby.alerts import Alerts
from jambo_tui.server.lobby.clock import DAY, Uptime, now
from jambo_tui.server.lobby.online_game import (
    GameSummary,
    LiveGame,
    OnlineGame,
)
from jambo_tui.server.lobby.outcomes import Outcomes
from jambo_tui.server.lobby.restrictions import is_blocked_either_way
from jambo_tui.server.lobby.slow_game import SlowGame, SlowMatch, insert_slow_game
from jambo_tui.server.lobby.stored_match import StoredMatch
from jambo_tui.server.rate_limit import RateLimit
from jambo_tui.server.store import account_rows, game_rows, live_rows, slow_rows
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.database import StoreError, refusing_on_store_error
from jambo_tui.server.store.game_rows import GameRow, TableOptions
from jambo_tui.server.store.replay_files import replay_of
from jambo_tui.server.store.store import Store
from jambo_tui.text.spans import plural

log = logging.getLogger(__name__)

T = TypeVar("T")
Write = Callable[[Connection], object]

_DESERTED = "The game was closed with no result, since both players had left."
_OVERDUE = "The game of {} against {} was closed with no result, since nobody moved or claimed it."
_CLOSED_AT_ONCE = 100
_UNLOADING_SECONDS = 10.0  # from finding a slow game to sitting at its table, at most


class Games:
    """The unfinished games. A change is stored before its method returns, or else is `Refused`.

    Live games are always in memory, and slow ones only while somebody is at the table.
    """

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
        self.endings = Listeners()  # called when a game may have ended, or lost its result
        self.live: dict[str, LiveGame] = {}  # by code
        self.uptime = Uptime(store.database)
        self._slow: dict[str, SlowGame] = {}  # by code
        self._found_at: dict[SlowGame, float] = {}
        self._accounts = store.accounts
        self._database = store.database
        self._replays = store.replays
        self._workers = workers
        self._limits = limits
        self._alerts = alerts
        self._is_reserved = is_reserved
        self._requests = RateLimit("requests", at_once=5, seconds_apart=60)
        self._outcomes = Outcomes(store, alerts, self.uptime)
        self._seating = asyncio.Lock()
        self._unsubscribe: dict[OnlineGame, Callable[[], None]] = {}  # of all in memory
        for row in game_rows.live(self._database.reader):
            if isinstance(game := self._load(row), LiveGame):
                used = live_rows.used_in(self._database.reader, row.id)
                game.clocks.carry_over(used, len(game.match.history))

    def live_game_of(self, account: Account) -> LiveGame | None:
        return next((g for g in self.live.values() if account.identity in g.identities), None)

    def find(self, code: str) -> OnlineGame | None:
        """A slow game stays in memory if the caller goes straight to its table."""
        self._unload_unused()
        game: OnlineGame | None = self.live.get(code) or self._slow.get(code)
        if game is None and (row := game_rows.slow_game_with(self._database.reader, code)):
            game = self._load(row)
        if isinstance(game, SlowGame):
            self._found_at[game] = now()
        return game

    def summaries(self, account: Account) -> list[GameSummary]:
        """Their unfinished games, the most urgent first."""
        rows = slow_rows.games_of(self._database.reader, account.identity)
        summaries = [GameSummary.of_slow(row, self.uptime.seconds) for row in rows]
        if (game := self.live_game_of(account)) is not None:
            summaries.append(GameSummary.of_live(game, game.identities.index(account.identity)))
        return sorted(summaries, key=lambda summary: summary.urgency)

    def next_game(self, account: Account, current: OnlineGame | None = None) -> OnlineGame:
        """The player's live game, or else the next after `current` in which it is their move."""
        if (live := self.live_game_of(account)) is not None:
            if live is current:
                raise Refused("This game is live. Finish it before you go to another.")
            return live
        waiting = [each.code for each in self.summaries(account) if each.is_your_move]
        if current is not None and current.options.code in waiting:
            place = waiting.index(current.options.code)
            waiting = waiting[place + 1 :] + waiting[:place]
        if (game := next(filter(None, map(self.find, waiting)), None)) is None:
            raise Refused(f"No {'other ' if current else ''}game waits for your move.")
        return game

    def unused_code(self) -> str:
        return game_rows.unused_code(self._database.reader, self._is_reserved)

    async def check_can_start(self, account: Account, options: TableOptions) -> None:
        """Refuse an offer that nobody could accept now."""
        await self._in_turn(partial(self._prepare, [account], options))

    async def start(
        self, asker: Account, other: Account, options: TableOptions, also: Write | None = None
    ) -> OnlineGame:
        """Who starts is random. A refusal is worded for `asker`, and `other` is alerted.

        `also` runs in the same transaction, which it may undo by raising `Refused`.
        """

        async def start() -> OnlineGame:
            await self._prepare([asker, other], options)
            game = await self._start(Setup.seating(other.player, asker.player, None), options, also)
            deed = "has accepted your challenge" if game.is_slow else "has sat down"
            self._alerts.send(other, f"{asker.name} {deed}.", f"games/{game.options.code}")
            return game

        return await self._in_turn(start)

    async def start_arranged(
        self, first: Account, second: Account, options: TableOptions, also: Write
    ) -> OnlineGame:
        """Like `start`, but `first` begins, and the limit on a player's games does not apply."""

        async def start() -> OnlineGame:
            await self._prepare([], options)
            return await self._start(Setup((first.player, second.player)), options, also)

        return await self._in_turn(start)

    def check_request(self, game: OnlineGame, seat: int) -> None:
        """Count a proposal to the other player, or refuse it. An answer needs no such check."""
        if is_blocked_either_way(self._database.reader, *game.identities):
            raise Refused("Nothing was proposed: one of you has blocked the other.")
        self._requests.spend(game.identities[seat])

    async def ask_for_rematch(self, game: OnlineGame, seat: int) -> None:
        """The rematch starts when both have asked."""
        await self._in_turn(partial(self._ask_for_rematch, game, seat))

    async def propose_days(self, game: LiveGame, seat: int) -> None:
        """Propose to go on with a live game over days, or agree to it."""
        turn = game.match.history[-1].game.turn
        if game.match.is_over:
            raise Refused("The game is over.")
        if game.proposer == seat:
            raise Refused(f"{game.names[1 - seat]} has not answered yet.")
        players = [self._accounts.find(game.identities[each]) for each in (seat, 1 - seat)]
        self._check_room_for_slow_game([each for each in players if each])
        if game.proposer is not None:
            await self.go_on_over_days(game, "as you have agreed")
            return
        if game.proposed_in[seat] == turn:
            raise Refused("You can propose that once in each turn.")
        self.check_request(game, seat)
        game.proposer, game.proposed_in[seat] = seat, turn
        game.listeners.call()
        self._alerts.games_changed(game.identities)

    async def go_on_over_days(self, game: LiveGame, why: str = "since it was interrupted") -> None:
        """Make a live game a slow one, with the same code and stakes, whatever the limits."""

        async def store() -> None:
            await self._outcomes.make_slow(game, why)
            self._remove(game)
            game.continuation = self.find(game.options.code)
            game.listeners.call()
            self._alerts.games_changed(game.identities)

        with refusing_on_store_error("The game is still live"):
            await self._database.spawn(game.match.hand_over(store))

    def slow_clocks_changed(self) -> None:
        for game in list(self._slow.values()):
            game.listeners.call()
        self._alerts.games_changed()

    async def remove_deserted(self) -> None:
        self._unload_unused()
        for game in list(self.live.values()):
            if game.abandoned_for > self._limits.deserted_seconds and not game.watchers:
                with suppress(StoreError, Refused):
                    await self._clear_table(game)
        reader, oldest = self._database.reader, self._limits.overdue_days * DAY
        overdue = slow_rows.due_before(reader, self.uptime.seconds - oldest, _CLOSED_AT_ONCE)
        for row_id, code in overdue.items():
            if (slow := self.find(code)) is not None and slow.match.counts:
                slow.claim(int(slow.match.awaited == 0))
            elif names := game_rows.names_in(reader, row_id):
                with suppress(StoreError):
                    await self._drop(row_id, _OVERDUE.format(*names))

    def refresh(self) -> None:
        """Apply the changes that `jambo admin` has made."""
        for game in list(self._unsubscribe):
            if game_rows.is_closed(self._database.reader, game.id):
                log.info("ended by the operator: %s against %s", *game.names)
                self._close(game, game_rows.ENDED_BY_OPERATOR.format(*self._names_now(game)))
        self._alerts.games_changed()
        self.endings.call()

    async def _in_turn(self, step: Callable[[], Coroutine[Any, Any, T]]) -> T:
        return await self._database.run_exclusively(self._seating, "The game did not start", step)

    async def _ask_for_rematch(self, game: OnlineGame, seat: int) -> None:
        if not game.match.is_over or game.rematch is not None:
            return
        players = [each for each in map(self._accounts.find, game.identities) if each]
        if not game.is_present(1 - seat) or len(players) < 2:
            raise Refused(f"{game.names[1 - seat]} has left the table.")
        await self._prepare([players[seat], players[1 - seat]], game.options)
        if not game.wanting_rematch:
            self.check_request(game, seat)
        if 1 - seat in game.wanting_rematch:
            options = game.options._replace(code=self.unused_code())
            game.rematch = await self._start(
                Setup.rematch([each.player for each in players]), options
            )
            if isinstance(game.rematch, LiveGame):
                game.rematch.expect(game.identities[n] for n in (0, 1) if game.is_present(n))
        game.wanting_rematch.add(seat)
        game.listeners.call()

    async def _prepare(self, players: Sequence[Account], options: TableOptions) -> None:
        """Refuse unless there is room for this game. The first player is the one who asks."""
        if self._accounts.is_full:  # one that has begun is kept, whatever the limits
            raise Refused("This server has no room to store another game.")
        if options.days_per_move:
            self._check_room_for_slow_game(players)
            return
        for account in players:
            if self.live_game_of(account) is None:
                continue
            if account is players[0]:
                raise Refused("You have a game in progress. Finish it or resign first.")
            raise Refused(f"{account.name} has a game in progress.")
        await self._make_room()

    def _check_room_for_slow_game(self, players: Sequence[Account]) -> None:
        reader, most = self._database.reader, self._limits.player_slow_games
        for account in players:
            if slow_rows.count_of(reader, account.identity) >= most:
                who = "You have" if account is players[0] else f"{account.name} has"
                raise Refused(f"{who} {plural(most, 'slow game')}, which is the limit.")
        if slow_rows.count(reader) >= self._limits.max_slow_games:
            raise Refused("This server has no room for another slow game.")

    async def _make_room(self) -> None:
        if len(self.live) < self._limits.max_games:
            return
        longest = max(self.live.values(), key=lambda game: game.abandoned_for)
        if longest.abandoned_for < self._limits.absence_seconds:
            raise Refused("Every table is taken. Please try again in a few minutes.")
        await self._clear_table(longest)

    async def _clear_table(self, game: LiveGame) -> None:
        """A rated game is never closed, or leaving would save its loser."""
        if game.is_rating_at_stake:
            await self.go_on_over_days(game)
        else:
            await self._drop(game.id, _DESERTED)

    async def _start(
        self, setup: Setup, options: TableOptions, also: Write | None = None
    ) -> OnlineGame:
        replay = setup.deal(None, "online").replay

        def insert(connection: Connection) -> GameRow:
            one, other = (player.identity or "" for player in replay.players)
            rows = [account_rows.find(connection, each) for each in (one, other)]
            if any(each is None or each.is_banned for each in rows):  # by the operator, just now
                raise Refused("The game did not start: one of you is no longer on this server.")
            if is_blocked_either_way(connection, one, other):
                raise Refused("The game did not start: one of you has blocked the other.")
            row = game_rows.insert(connection, replay, options, file_name_for(replay.header))
            if also is not None:
                also(connection)
            if options.days_per_move:
                insert_slow_game(connection, row, replay, replay.opening(), self.uptime)
            game_notifications.queue_first_move(connection, replay, options.code)
            return row

        row = await self._database.write(insert)
        game = self._register(row, replay)
        log.info("game: %s against %s", *game.names)
        self.listeners.call()
        self._alerts.games_changed(game.identities)
        return game

    def _load(self, row: GameRow) -> OnlineGame | None:
        try:
            replay = replay_of(game_rows.records_of(self._database.reader, row.id))
            return self._register(row, replay)
        except (ReplayError, ValueError) as error:
            log.error(
                "game %s could not be loaded, and was not changed: %s", row.options.code, error
            )
            return None

    def _register(self, row: GameRow, replay: Replay) -> OnlineGame:
        game: OnlineGame
        options = row.options
        parts = row, replay, self._workers, self._database, self._save
        if options.days_per_move:
            match = SlowMatch(*parts, self.uptime)
            game = SlowGame(match, options, self.uptime, self._limits.pause_days)
            self._slow[options.code], self._found_at[game] = game, now()
            game.listeners.add(partial(self._alerts.games_changed, game.identities))
        else:
            game = self.live[options.code] = LiveGame(StoredMatch(*parts), options, self._limits)
            game.listeners.add(self.listeners.call)
        self._unsubscribe[game] = game.match.listen(partial(self._on_move, game))
        return game

    def _names_now(self, game: OnlineGame) -> list[str]:
        accounts = map(self._accounts.find, game.identities)
        return [each.name if each else old for each, old in zip(accounts, game.names, strict=True)]

    def _in_memory(self, row_id: int) -> OnlineGame | None:
        return next((game for game in self._unsubscribe if game.id == row_id), None)

    async def _save(self, draft: StoredMatch) -> None:
        if (game := self._in_memory(draft.row_id)) is None:
            raise StoreError("the game has been closed")

        def write_move(connection: Connection) -> None:
            draft.write(connection)
            game_notifications.queue_next_move(connection, game, draft)

        if draft.is_over:
            await self._outcomes.finish(game, draft)
        else:
            await self._database.write(write_move)

    def _on_move(self, game: OnlineGame) -> None:
        move = game.match.history[-1].move
        if game.match.is_over:
            self._remove(game)
            self.endings.call()
        elif isinstance(game, LiveGame):
            game.restart_move_clock()  # for a refused one too: a full disk counts against nobody
        if move is not None and move.verb == "end":  # the club's page shows the score by the turn
            self.listeners.call()
        self._alerts.games_changed(game.identities)

    def _unload_unused(self) -> None:
        for game, found_at in list(self._found_at.items()):
            if not game.is_in_use and now() - found_at > _UNLOADING_SECONDS:
                self._remove(game)

    async def _drop(self, row_id: int, reason: str) -> None:
        await self._outcomes.close(row_id, reason)
        if (game := self._in_memory(row_id)) is not None:
            self._close(game, reason)
        self.endings.call()
        await self._replays.deliver(row_id)

    def _close(self, game: OnlineGame, reason: str) -> None:
        self._remove(game)
        game.close(reason)
        self._alerts.games_changed(game.identities)

    def _remove(self, game: OnlineGame) -> None:
        if (unsubscribe := self._unsubscribe.pop(game, None)) is None:
            return
        unsubscribe()  # or the two would keep each other, and every move, alive
        if isinstance(game, SlowGame):
            del self._slow[game.options.code], self._found_at[game]
        else:
            del self.live[game.options.code]
            self.listeners.call()
