"""Starting and stopping a server: its port, its data folder, its keys and its parts."""

import asyncio
import errno
import logging
import os
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import asyncssh

from jambo_tui.opponent_listing import list_when_loaded
from jambo_tui.page import Refused
from jambo_tui.processes import WorkerPool
from jambo_tui.server.admission import Admission
from jambo_tui.server.config import Address, read_config
from jambo_tui.server.gc_scheduler import GcScheduler
from jambo_tui.server.limits import Limits
from jambo_tui.server.lobby.lobby import Lobby, keep_up
from jambo_tui.server.lobby.outbox import Outbox
from jambo_tui.server.screens.app import VisitorApp
from jambo_tui.server.sessions import SessionManager
from jambo_tui.server.ssh import transport
from jambo_tui.server.ssh.auth import AccessControl, Login
from jambo_tui.server.ssh.authorized_keys import AuthorizedKeysFile, KeyFileError
from jambo_tui.server.ssh.session import SshSession
from jambo_tui.server.store import server_row
from jambo_tui.server.store.database import DATABASE_FILE, naming_errors
from jambo_tui.server.store.host_key import HOST_KEY_FILE, host_key
from jambo_tui.server.store.store import Store, check_folder, locked
from jambo_tui.server.terminal import Terminal
from jambo_tui.ui.textual_patches.apps import multi_app_patches

log = logging.getLogger(__name__)

_KEEPALIVE_SECONDS = 15  # a link that misses three of these counts as dropped
_DISCONNECT_SECONDS = 2.0
_MOST_KEYS_OFFERED = 32  # an agent offers all that it holds, and the right one may come last


@dataclass(frozen=True)
class Server:
    port: int
    fingerprint: str
    sessions: SessionManager
    access: AccessControl
    web_port: int | None


@asynccontextmanager
async def serving(
    folder: Path,
    host: str,
    port: int,
    limits: Limits,
    authorized_keys: Path | None = None,
    web_port: int | None = None,
) -> AsyncIterator[Server]:
    """Serve until the block is left. All that is stored goes into `folder`."""
    config, key_file = read_config(folder), _key_file(authorized_keys)
    if key_file is not None:
        config = config.model_copy(update={"members_only": True})
    with (
        listening(host, port) as listener,
        nullcontext()
        if web_port is None
        else listening(host, web_port, "--web-port") as web_listener,
        locking(folder),
        multi_app_patches(),
    ):
        await list_when_loaded()  # the store reserves the titles of their levels
        with reading(folder):
            key = host_key(folder / HOST_KEY_FILE)
            lobby = Lobby(Store(folder, limits), WorkerPool(limits.workers), limits, config)
        port = listener.getsockname()[1]
        lobby.address = config.public_address(Address(host, port))
        if web_listener is not None:
            web_port = web_listener.getsockname()[1]
            lobby.web_root = config.web_url(Address(host, web_port))
        lobby.store.database.write_behind(
            server_row.set_listening, Address(host, port), lobby.web_root
        )
        admission = Admission(lobby, key_file)
        sessions, access = SessionManager(lobby, admission), AccessControl(limits, admission)
        loop, options = asyncio.get_running_loop(), _options(key, access, sessions)
        gc_scheduler = GcScheduler(sessions.visits)
        sessions.activity_listeners.add(gc_scheduler.note_activity)
        gc_scheduler.start()
        acceptor = await loop.create_server(
            partial(transport.MeteredConnection, loop, options), sock=listener
        )
        sending = asyncio.create_task(Outbox(lobby).run())  # first, to store the club's channels
        upkeep = asyncio.create_task(keep_up(lobby))
        loading = asyncio.create_task(_log_broken_plug_ins())
        web = AsyncExitStack()
        try:
            if web_listener is not None:
                from jambo_tui.server.web.site import serving_web  # only a web club needs it

                await web.enter_async_context(serving_web(sessions, access, web_listener))
            yield Server(port, key.get_fingerprint(), sessions, access, web_port)
        finally:
            acceptor.close()
            loading.cancel()
            upkeep.cancel()
            await sessions.close()
            await web.aclose()
            await _close_connections(access)
            sending.cancel()
            await asyncio.wait([sending])
            await lobby.games.uptime.store()
            await lobby.timekeeper.store_live_clocks()
            await lobby.store.database.close()
            await lobby.workers.close()
            gc_scheduler.stop()


async def _log_broken_plug_ins() -> None:
    for notice in (await list_when_loaded(seconds=None)).notices:
        log.warning("%s, and is not offered", notice)


def _options(
    key: asyncssh.SSHKey, access: AccessControl, sessions: SessionManager
) -> asyncssh.SSHServerConnectionOptions:
    open_terminal = partial(Terminal, VisitorApp, access.limits.keys_per_second)
    return asyncssh.SSHServerConnectionOptions(
        server_factory=partial(Login, access, partial(SshSession, sessions, open_terminal)),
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
        max_auth_tries=_MOST_KEYS_OFFERED,
        keepalive_interval=_KEEPALIVE_SECONDS,
        keepalive_count_max=3,
        window=32_768,
    )


async def _close_connections(access: AccessControl) -> None:
    """Give clients a moment to read their exit message."""
    connections = [*access.connections, *access.waits, *access.rejected]
    closing = [asyncio.create_task(connection.wait_closed()) for connection in connections]
    if closing:
        await asyncio.wait(closing, timeout=_DISCONNECT_SECONDS)
    for connection in connections:
        connection.abort()
    await asyncio.gather(*closing)


def listening(host: str, port: int, flag: str = "--port") -> socket.socket:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda entry: entry[0])  # IPv4 if there is a choice
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(address, family=family, dualstack_ipv6=both)
    except (socket.gaierror, UnicodeError):
        raise Refused(f"{host!r} is not a known host or an address") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = f"port {port} of {host} is already in use; choose another with {flag}"
            raise Refused(cause) from None
        cause = os.strerror(error.errno or 0).lower()
        raise Refused(f"cannot listen on port {port} of {host}: {cause}") from None
    transport.limit_read_size(listener)
    return listener


@contextmanager
def locking(folder: Path) -> Iterator[None]:
    with ExitStack() as held:
        with reading(folder):
            check_folder(folder)  # first, since even the lock is a file
            held.enter_context(locked(folder))
        yield


@contextmanager
def reading(folder: Path) -> Iterator[None]:
    """Turn a problem with the data folder into `Refused`."""
    try:
        with naming_errors(folder / DATABASE_FILE):
            yield
    except OSError as error:
        raise Refused(f"{error.filename or folder}: {error.strerror}") from None


def _key_file(path: Path | None) -> AuthorizedKeysFile | None:
    try:
        return None if path is None else AuthorizedKeysFile(path)
    except KeyFileError as error:
        raise Refused(str(error)) from None
