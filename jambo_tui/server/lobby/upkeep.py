"""What a server does by the clock: noticing `jambo admin`, counting its uptime, and clearing up."""

import asyncio
import logging

from jambo_tui.server.lobby.lobby import Lobby

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.5
_CLEARING_SECONDS = 30.0


async def keep_up(lobby: Lobby) -> None:
    """Until it is cancelled."""
    await asyncio.gather(_follow_changes(lobby), _clear_up(lobby))


async def _follow_changes(lobby: Lobby) -> None:
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        try:
            if await lobby.store.database.was_changed_elsewhere():
                lobby.refresh()
                await lobby.store.replays.deliver()
        except Exception:
            log.exception("changes to the database were not taken in")


async def _clear_up(lobby: Lobby) -> None:
    while True:
        try:
            await lobby.accounts.drop_reviews_if_short_of_room()
            await lobby.remove_expired()
            lobby.alerts.games_changed()  # a pause may have run out
            await lobby.store.replays.deliver()
        except Exception:
            log.exception("clearing up failed")
        await asyncio.sleep(_CLEARING_SECONDS)
