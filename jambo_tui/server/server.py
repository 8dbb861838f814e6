"""Starting and stopping a server."""

import asyncio
import errno
import os
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import asyncssh
import filelock

from jambo_tui.match.workers import Workers
from jambo_tui.server import internals, wire
from jambo_tui.server.accounts import Accounts
from jambo_tui.server.app import load_screens
from jambo_tui.server.door import Door, Login
from jambo_tui.server.limits import Limits
from jambo_tui.server.lobby import Lobby
from jambo_tui.server.session import Session
from jambo_tui.server.shelf import Shelf
from jambo_tui.server.visit import Reception

_KEEPALIVE_SECONDS = 15  # a link that misses three of these counts as dropped
_PARTING_SECONDS = 2.0


class CannotServe(Exception):
    """The message tells the operator why."""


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
        _check_keys(authorized_keys)
    with _listening(host, port) as listener, _claiming(folder), internals.sharing_process():
        wire.bound_inflation()
        load_screens()
        try:
            key = _host_key(folder / "host_key")
            accounts = Accounts(folder / "players", limits)
        except OSError as error:
            raise CannotServe(f"{error.filename or folder}: {error.strerror}") from None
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


def _listening(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda entry: entry[0])  # IPv4 if there is a choice
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(address, family=family, dualstack_ipv6=both)
    except (socket.gaierror, UnicodeError):
        raise CannotServe(f"{host!r} is not a known host or an address") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = f"port {port} of {host} is already in use; choose another with --port"
            raise CannotServe(cause) from None
        cause = os.strerror(error.errno or 0).lower()
        raise CannotServe(f"cannot listen on port {port} of {host}: {cause}") from None
    wire.read_in_small_pieces(listener)
    return listener


@contextmanager
def _claiming(folder: Path) -> Iterator[None]:
    lock = filelock.FileLock(folder / "lock", blocking=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except filelock.Timeout:
        raise CannotServe(f"another server is using {folder}; choose another with --data") from None
    except OSError as error:
        raise CannotServe(f"{folder}: {error.strerror}") from None
    try:
        yield
    finally:
        lock.release()


def _host_key(path: Path) -> asyncssh.SSHKey:
    if not path.exists():
        draft = path.with_suffix(".tmp")
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        draft.write_bytes(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        draft.replace(path)
    path.chmod(0o600)
    try:
        return asyncssh.read_private_key(path)
    except ValueError:
        advice = "restore it, or delete it to get a new one"
        raise CannotServe(f"{path} is not a private key; {advice}") from None


def _check_keys(path: Path) -> None:
    try:
        asyncssh.read_authorized_keys(str(path))
    except OSError as error:
        raise CannotServe(f"{path}: {error.strerror}") from None
    except ValueError:
        raise CannotServe(f"{path} holds no public key in the form of authorized_keys") from None
