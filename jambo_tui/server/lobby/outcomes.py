"""Storing how a game has ended or been put off, along with what its players are told of that."""

import logging
from collections.abc import Callable, Mapping
from sqlite3 import Connection

from jambo_tui.server.lobby import game_notifications, notifications
from jambo_tui.server.lobby.alerts import Alerts
from jambo_tui.server.lobby.clock import Uptime
from jambo_tui.server.lobby.online_game import (
    DAYS_AFTER_LIVE,
    PACE_AFTER_LIVE,
    LiveGame,
    OnlineGame,
)
from jambo_tui.server.lobby.slow_game import insert_slow_game
from jambo_tui.server.lobby.stored_match import StoredMatch
from jambo_tui.server.store import account_rows, endings, game_rows, live_rows
from jambo_tui.server.store.store import Store

log = logging.getLogger(__name__)

_REPLAY_IS_LATE = "The replay could not be saved yet. It will appear in your list later."


class Outcomes:
    """Each method is one transaction, and may raise `StoreError`."""

    def __init__(self, store: Store, alerts: Alerts, uptime: Uptime) -> None:
        self._accounts = store.accounts
        self._database = store.database
        self._replays = store.replays
        self._alerts = alerts
        self._uptime = uptime

    async def finish(self, game: OnlineGame, draft: StoredMatch) -> None:
        """`draft` is the game's match with its last move made."""

        def write_result(connection: Connection) -> None:
            draft.write(connection)
            game_notifications.queue_result(connection, game, draft, absent)

        absent = [seat for seat in (0, 1) if not game.is_present(seat)]
        notices = {game.identities[seat]: _notice(game, draft, seat) for seat in absent}
        await self._write_with_notices(write_result, notices)
        log.info("result: %s against %s: %s", *game.names, _result_of(draft, None))
        for seat in absent:
            if account := self._accounts.find(game.identities[seat]):
                text = f"Your game against {game.names[1 - seat]} is over."
                self._alerts.send(account, text, f"games/{game.options.code}")
        await self._deliver_replays(game)

    async def close(self, row_id: int, reason: str) -> None:
        """With no result."""
        names = game_rows.names_in(self._database.reader, row_id)
        players = [each for each in game_rows.players_of(self._database.reader, row_id) if each]
        address = f"games/{game_rows.code_of(self._database.reader, row_id)}"

        def close(connection: Connection) -> None:
            endings.close(connection, row_id)
            for identity in players:
                notifications.queue(connection, identity, "result", reason, address=address)

        await self._write_with_notices(close, dict.fromkeys(players, reason))
        log.info("deserted: %s", " against ".join(names))

    async def make_slow(self, game: LiveGame, why: str) -> None:
        news = f"goes on with {PACE_AFTER_LIVE}, {why}"
        notices = {
            game.identities[seat]: f"Your game against {game.names[1 - seat]} {news}."
            for seat in (0, 1)
            if not game.is_present(seat)
        }
        address = f"games/{game.options.code}"

        def change(connection: Connection) -> None:
            row, match = (
                game_rows.set_days_per_move(connection, game.id, DAYS_AFTER_LIVE),
                game.match,
            )
            live_rows.delete(connection, game.id)
            insert_slow_game(connection, row, match.replay, match.history[-1].game, self._uptime)
            for identity, notice in notices.items():
                notifications.queue(connection, identity, "time warning", notice, address=address)

        await self._write_with_notices(change, notices)
        log.info("going on over days: %s against %s", *game.names)

    async def _deliver_replays(self, game: OnlineGame) -> None:
        for written in await self._replays.deliver(game.id):
            game.files[written.seat] = written.file_name
        for due in game_rows.awaited_replays(self._database.reader):
            is_late = due.game == game.id and due.seat not in game.files
            if is_late and (account := self._accounts.find(due.identity)):
                account.add_notice(_REPLAY_IS_LATE)

    async def _write_with_notices(
        self, change: Callable[[Connection], None], notices: Mapping[str, str]
    ) -> None:
        def change_and_notify(connection: Connection) -> None:
            change(connection)
            for identity, notice in notices.items():
                account_rows.add_notice(connection, identity, notice)

        await self._database.write(change_and_notify)
        for identity, notice in notices.items():
            if (account := self._accounts.find(identity)) is not None:
                account.add_notice(notice)


def _notice(game: OnlineGame, match: StoredMatch, seat: int) -> str:
    which = f", your game against {game.names[1 - seat]} ended" if game.is_slow else ""
    return f"While you were away{which}: {_result_of(match, seat)}"


def _result_of(match: StoredMatch, you: int | None) -> str:
    return ". ".join(match.verdict(you)).replace("\n", " ")
