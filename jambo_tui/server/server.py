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

from jambo_tui import ui
from jambo_tui.match.worker_pool import WorkerPool
from jambo_tui.server import startup
from jambo_tui.server.limits import Limits
from jambo_tui.server.lobby.lobby import Lobby
from jambo_tui.server.sessions.manager import SessionManager
from jambo_tui.server.ssh import transport
from jambo_tui.server.ssh.auth import Door, Login
from jambo_tui.server.ssh.session import Session
from jambo_tui.server.store.accounts import Accounts
from jambo_tui.server.store.games import GameStore
from jambo_tui.ui.textual_patches.install import sharing_process

_KEEPALIVE_SECONDS = 15  # a link that misses three of these counts as dropped
_PARTING_SECONDS = 2.0


@dataclass(frozen=True)
class Server:
    port: int
    fingerprint: str
    reception: SessionManager
    door: Door


@asynccontextmanager
async def serving(
    folder: Path, host: str, port: int, limits: Limits, authorized_keys: Path | None = None
) -> AsyncIterator[Server]:
    """Serve until the block is left. All that is stored goes into `folder`."""
    if authorized_keys is not None:
        startup.check_keys(authorized_keys)
    with (
        startup.listening(host, port) as listener,
        startup.claiming(folder),
        sharing_process(),
    ):
        transport.bound_inflation()
        _load_screens()
        try:
            key = startup.host_key(folder / "host_key")
            accounts = Accounts(folder / "players", limits)
        except OSError as error:
            raise startup.CannotServe(f"{error.filename or folder}: {error.strerror}") from None
        lobby = Lobby(accounts, GameStore(folder / "games"), WorkerPool(limits.workers), limits)
        reception, door = SessionManager(lobby), Door(limits, authorized_keys)
        loop, options = asyncio.get_running_loop(), _options(key, door, reception)
        reception.collector.start()
        acceptor = await loop.create_server(
            partial(transport.MeteredConnection, loop, options), sock=listener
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
    key: asyncssh.SSHKey, door: Door, reception: SessionManager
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
    for module in pkgutil.walk_packages(ui.__path__, f"{ui.__name__}."):
        importlib.import_module(module.name)
