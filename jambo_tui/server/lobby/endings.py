"""Storing the end of a game between people, and leaving word for who was not there."""

import logging
from collections.abc import Callable, Mapping
from functools import partial
from sqlite3 import Connection

from jambo_tui.replay import Replay
from jambo_tui.replay.transcript import verdict
from jambo_tui.server.lobby.alerts import Alerts
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.lobby.stored_match import StoredMatch
from jambo_tui.server.store import account_rows, game_rows
from jambo_tui.server.store.club import result_rows
from jambo_tui.server.store.store import Store

log = logging.getLogger(__name__)

_REPLAY_IS_LATE = "The replay cannot be written yet. It is safe, and comes into your list later."


class Endings:
    """Each raises `StoreError` if the game goes on."""

    def __init__(self, store: Store, alerts: Alerts) -> None:
        self._store = store
        self._database = store.database
        self._alerts = alerts

    async def finish(self, game: OnlineGame, draft: StoredMatch) -> None:
        """`draft` is the game's match with its last move made."""

        def record_result(connection: Connection) -> None:
            draft.write(connection)  # it refuses a game that is over, so no result counts twice
            result_rows.record(connection, game.id)

        absent = [seat for seat in (0, 1) if not game.is_present(seat)]
        notices = {game.identities[seat]: _notice(game, draft.replay, seat) for seat in absent}
        await self._write_with_notices(record_result, notices)
        log.info("result: %s against %s: %s", *game.names, _result_of(draft.replay, None))
        for seat in absent:
            if account := self._store.accounts.find(game.identities[seat]):
                self._alerts.send(account, f"Your game against {game.names[1 - seat]} is over.")
        await self._deliver_replays(game)

    async def close(self, game: int, notice: str) -> None:
        """With no result."""
        players = filter(None, game_rows.players_of(self._database.reader, game))
        close = partial(game_rows.close, game=game)
        await self._write_with_notices(close, dict.fromkeys(players, notice))

    async def _deliver_replays(self, game: OnlineGame) -> None:
        for written in await self._store.replays.deliver(game.id):
            game.files[written.seat] = written.file_name
        for due in game_rows.awaited_replays(self._database.reader):
            is_late = due.game == game.id and due.seat not in game.files
            if is_late and (account := self._store.accounts.find(due.identity)):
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
            if (account := self._store.accounts.find(identity)) is not None:
                account.add_notice(notice)


def _notice(game: OnlineGame, replay: Replay, seat: int) -> str:
    which = f", your game against {game.names[1 - seat]} ended" if game.is_slow else ""
    return f"While you were away{which}: {_result_of(replay, seat)}"


def _result_of(replay: Replay, you: int | None) -> str:
    return ". ".join(verdict(replay, you)).replace("\n", " ")
