"""From a game's stored records to a replay, and to a file in each player's folder.

Until a game between people is over, it is in no player's folder, where the viewer, a hint or a
download could get at its hidden cards.
"""

import asyncio
import logging
from collections.abc import Sequence
from pathlib import Path

import msgpack

from jambo_tui.replay import Header, Player, Replay
from jambo_tui.replay.framing import START, Frames, RunningChecksum
from jambo_tui.replay.reader import parse
from jambo_tui.replay.records import Reseat
from jambo_tui.server.store import game_rows, homes
from jambo_tui.server.store.accounts import Accounts
from jambo_tui.server.store.database import Database, StoreError
from jambo_tui.server.store.game_rows import AwaitedReplay

log = logging.getLogger(__name__)


def replay_of(records: Sequence[object]) -> Replay:
    """The replay in these records. It is checked like a file, and may raise ReplayError."""
    return parse(Frames(_encode(records)))


class ReplayDelivery:
    """A finished game stays in the database until its files are on disk, however long it takes."""

    def __init__(self, database: Database, accounts: Accounts) -> None:
        self._database = database
        self._accounts = accounts
        self._one_at_a_time = asyncio.Lock()

    async def deliver(self, game: int | None = None) -> list[AwaitedReplay]:
        """Write the files of one game, or all that are still due. Returns those written."""
        async with self._one_at_a_time:
            due = game_rows.awaited_replays(self._database.reader)
            return [each for each in due if game in (None, each.game) and await self._try(each)]

    async def _try(self, due: AwaitedReplay) -> bool:
        is_written = False
        try:
            is_written = await self._write(due)
            await self._database.write(game_rows.mark_delivered, due.game, due.seat)
        except (OSError, ValueError, StoreError) as error:
            log.error("the replay %s stays in the database for now: %s", due.file_name, error)
        return is_written

    async def _write(self, due: AwaitedReplay) -> bool:
        if (account := self._accounts.find(due.identity)) is None:
            return False
        records = game_rows.records_of(self._database.reader, due.game)
        path = account.home.replays / due.file_name
        await asyncio.to_thread(_write_copy, records, due.seat, path)
        await self._accounts.recount(account)
        return True


def _write_copy(records: Sequence[object], seat: int, path: Path) -> None:
    # A replay's owner is the person with no identity, here and wherever they fetch it to.
    name = Header.model_validate(next(iter(records), None)).players[seat].name
    owner = Reseat(reseat=seat, player=Player(name))
    homes.write_durably(path, _encode([*records, owner.packable()]))


def _encode(records: Sequence[object]) -> bytes:
    checksums = RunningChecksum(START)
    return START + b"".join(checksums.frame(msgpack.packb(record)) for record in records)
