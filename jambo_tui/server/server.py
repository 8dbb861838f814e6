"""Starting and stopping a server."""

import asyncio
import importlib
import pkgutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import asyncssh

from jambo_tui.match.workers import Workers
from jambo_tui.server import internals, premises, wire
from jambo_tui.server.accounts import Accounts
from jambo_tui.server.door import Door, Login
from jambo_tui.server.limits import Limits
from jambo_tui.server.lobby import Lobby
from jambo_tui.server.reception import Reception
from jambo_tui.server.session import Session
from jambo_tui.server.shelf import Shelf
from jambo_tui.ui import screens

_KEEPALIVE_SECONDS = 15  # a link that misses three of these counts as dropped
_PARTING_SECONDS = 2.0


@dataclass(frozen=True)
class Server:
    port: int
    fingerprint: str
    reception: Reception
    door: Door


@asynccontextmanager
async def serving(
    folder: Path, host: str, port: int, limits: Limits, authorized_keys: Path | None = None
) -> AsyncIterator[Server]:
    """Serve until the block is left. All that is stored goes into `folder`."""
    if authorized_keys is not None:
        premises.check_keys(authorized_keys)
    with (
        premises.listening(host, port) as listener,
        premises.claiming(folder),
        internals.sharing_process(),
    ):
        wire.bound_inflation()
        _load_screens()
        try:
            key = premises.host_key(folder / "host_key")
            accounts = Accounts(folder / "players", limits)
        except OSError as error:
            raise premises.CannotServe(f"{error.filename or folder}: {error.strerror}") from None
        lobby = Lobby(accounts, Shelf(folder / "games"), Workers(limits.workers), limits)
        reception, door = Reception(lobby), Door(limits, authorized_keys)
        loop, options = asyncio.get_running_loop(), _options(key, door, reception)
        reception.collector.start()
        acceptor = await loop.create_server(
            partial(wire.MeteredConnection, loop, options), sock=listener
        )
        try:
            yield Server(listener.getsockname()[1], key.get_fingerprint(), reception, door)
        finally:
            acceptor.close()
            await reception.close()
            await _hang_up(door)
            lobby.close()
            await lobby.workers.close()
            reception.collector.stop()


def _options(
    key: asyncssh.SSHKey, door: Door, reception: Reception
) -> asyncssh.SSHServerConnectionOptions:
    return asyncssh.SSHServerConnectionOptions(
        server_factory=partial(Login, door, partial(Session, reception)),
        server_host_keys=[key],
        server_version="Jambo",
        compression_algs=["zlib@openssh.com", "none"],
        agent_forwarding=False,
        x11_forwarding=False,
        gss_host=None,
        x509_trusted_certs=None,
        line_editor=False,
        encoding=None,
        login_timeout=0,  # `Login` keeps one that lasts until a session starts
        keepalive_interval=_KEEPALIVE_SECONDS,
        keepalive_count_max=3,
        window=32_768,
    )


async def _hang_up(door: Door) -> None:
    """Give clients a moment to read their farewell."""
    connections = [*door.inside, *door.turned_away]
    closing = [asyncio.create_task(connection.wait_closed()) for connection in connections]
    if closing:
        await asyncio.wait(closing, timeout=_PARTING_SECONDS)
    for connection in connections:
        connection.abort()
    await asyncio.gather(*closing)


def _load_screens() -> None:
    """Now, rather than while visitors wait."""
    for module in pkgutil.iter_modules(screens.__path__, f"{screens.__name__}."):
        importlib.import_module(module.name)
