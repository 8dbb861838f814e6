"""Sending what is in the outbox: to players who are away, and to the club's own channels."""

import asyncio
import logging
import time
from collections.abc import Callable
from sqlite3 import Connection
from typing import Literal, TypeVarTuple, get_args

from jambo_tui.server.lobby.lobby import Lobby
from jambo_tui.server.services import EMAIL, ClubChannel, Service
from jambo_tui.server.store import notification_rows as rows
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.database import StoreError
from jambo_tui.server.store.notification_rows import ChannelRow, Kind, OutboxRow

log = logging.getLogger(__name__)

Arguments = TypeVarTuple("Arguments")

_POLL_SECONDS = 1.0
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 15.0, 3600.0  # it doubles in between
_PAUSE_CHECK_SECONDS = 600.0
_SETTLING_SECONDS = 30.0
_STORING_RETRY_SECONDS = 10.0
_ANNOUNCEMENT_LENGTH = 1500  # most chats take 2,000 characters
_HOW_TO_STOP = "To stop these emails, log in and open Notifications under Account."


class Outbox:
    """A notification stays stored until its service has taken it, so a crash may repeat one."""

    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._services = lobby.channels.services
        self._database = lobby.store.database
        self._reader = lobby.store.database.reader

    async def run(self) -> None:
        """Until it is cancelled, which waits for no service."""
        try:
            await self.store_club_channels()
            async with asyncio.TaskGroup() as tasks:
                for service in self._services.values():
                    tasks.create_task(self._keep_sending(service))
        finally:
            await self._lobby.channels.close()

    async def store_club_channels(self) -> None:
        own = [name for name, each in self._services.items() if isinstance(each, ClubChannel)]
        if set(own) != {each.service for each in rows.channels_of(self._reader, None)}:
            await self._store(rows.set_club_channels, own)

    async def send_due(self, service: Service) -> None:
        """All that is due on one channel goes out as one message."""
        for channel in rows.due_channels(self._reader, service.name, time.time()):
            if channel.account is None:
                await self._announce(service, channel)
            elif account := self._lobby.accounts.find(channel.account):
                await self._notify(service, channel, account)

    async def _keep_sending(self, service: Service) -> None:
        while True:
            try:
                await self.send_due(service)
                await service.stop_if_idle()
            except Exception:
                log.exception("could not send the notifications by %s", service.name)
                await asyncio.sleep(_FIRST_RETRY_SECONDS)
            await asyncio.sleep(_POLL_SECONDS)

    async def _announce(self, service: Service, channel: ChannelRow) -> None:
        batch: list[OutboxRow] = []
        length = 0
        for row in (unsent := rows.unsent(self._reader, channel.id)):
            length += len(row.text) + 1
            if batch and length > _ANNOUNCEMENT_LENGTH:
                break
            batch.append(row)
        body = "\n".join(each.text for each in batch)
        link = self._lobby.web_url(batch[0].address if len(batch) == 1 else "") or ""
        if await self._send(service, channel, self._lobby.config.name, body, link, unsent):
            await self._store(rows.delete, batch)
            await self._store(rows.postpone, unsent[len(batch) :], time.time(), 0)

    async def _notify(self, service: Service, channel: ChannelRow, account: Account) -> None:
        if account in self._lobby.activities:
            return
        now = time.time()
        due = [r for r in rows.unsent(self._reader, channel.id) if r.due_at <= now or r.attempts]
        actions = {row: self._action_for(row, channel, account) for row in due}
        batch, held, dropped = (
            [row for row in due if actions[row] == each] for each in ("send", "hold", "drop")
        )
        if held:
            await self._store(rows.postpone, held, now + _PAUSE_CHECK_SECONDS, 0)
        # Memory follows the disk a moment later, so a new row's cause may be yet to appear.
        if dropped := [row for row in dropped if now - row.due_at > _SETTLING_SECONDS]:
            await self._store(rows.delete, dropped)
        if not batch or account in self._lobby.activities:
            return
        batch.sort(key=lambda row: get_args(Kind).index(row.kind))
        title = f"{self._lobby.config.name}: {batch[0].kind}"
        link = self._lobby.web_url(batch[0].address) or ""
        lines = [*dict.fromkeys(row.text for row in batch), *self._footer(service, account, link)]
        if await self._send(service, channel, title, "\n".join(lines), link, batch):
            await self._store(_record_sent, batch)

    def _action_for(
        self, row: OutboxRow, channel: ChannelRow, account: Account
    ) -> Literal["send", "hold", "drop"]:
        """A notification must still be true when it is sent."""
        club = self._lobby.club
        if account.is_banned or rows.has_sent(self._reader, channel.id, row.kind):
            return "drop"
        if not row.subject:
            return "send"
        if row.kind == "challenge":
            causes = [each.challenger.identity for each in club.challenges.received_by(account)]
        elif row.kind == "open challenge":
            causes = [str(each.id) for each in club.challenges.worth_telling(account)]
        elif row.kind == "message":
            causes = [each.sender.identity for each in club.messages.unread(account)]
        else:
            games = self._lobby.games.summaries(account)
            paused = [each.code for each in games if each.state == "paused"]
            if row.kind == "your move" and row.subject in paused:
                return "hold"
            causes = [each.code for each in games if each.is_your_move]
        return "send" if row.subject in causes else "drop"

    def _footer(self, service: Service, account: Account, link: str) -> list[str]:
        """Where there is a link, only those with a key are told of ssh."""
        lines, has_key = [f"To play: {link}"] if link else [], self._lobby.store.keys.of(account)
        if self._lobby.config.address is not None and (has_key or not link):
            command = self._lobby.address.ssh_command(user="" if has_key else "YOUR-CODE")
            lines.append(f"Or: {command}" if link else f"To play: {command}")
        if service.name == EMAIL:
            lines.append(_HOW_TO_STOP)
        return ["", *lines] if lines else []

    async def _send(
        self,
        service: Service,
        channel: ChannelRow,
        title: str,
        body: str,
        link: str,
        waiting: list[OutboxRow],
    ) -> bool:
        """If it fails, the waiting rows are put off."""
        service.report(problem := await service.send(channel.address, title, body, link))
        if problem is not None:
            attempts = max(row.attempts for row in waiting)
            seconds = min(_FIRST_RETRY_SECONDS * 2 ** min(attempts, 16), _LONGEST_RETRY_SECONDS)
            await self._store(rows.postpone, waiting, time.time() + seconds, attempts + 1)
        return problem is None

    async def _store(
        self, change: Callable[[Connection, *Arguments], None], *values: *Arguments
    ) -> None:
        """It waits out a full disk. Going on would send the same message again and again."""
        while True:
            try:
                return await self._database.write(change, *values)
            except StoreError:
                await asyncio.sleep(_STORING_RETRY_SECONDS)


def _record_sent(connection: Connection, batch: list[OutboxRow]) -> None:
    """A sent row silences its kind until the player returns, which a time warning must not."""
    rows.mark_sent(connection, batch)
    rows.delete(connection, [row for row in batch if row.kind == "time warning"])
