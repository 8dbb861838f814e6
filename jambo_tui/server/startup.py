"""What a server needs before it can open: a port, a folder and keys."""

import errno
import os
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import asyncssh

from jambo_tui.page import Refused
from jambo_tui.server.ssh import transport
from jambo_tui.server.ssh.authorized_keys import AuthorizedKeysFile, KeyFileError
from jambo_tui.server.store import homes
from jambo_tui.server.store.database import DATABASE_FILE, StoreError, store_errors
from jambo_tui.server.store.store import check_folder, locked


class CannotServe(Exception):
    """The message tells the operator why."""


def listening(host: str, port: int) -> socket.socket:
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
    """What is wrong with the data in it becomes `CannotServe`."""
    try:
        with store_errors():
            yield
    except Refused as refusal:
        raise CannotServe(str(refusal)) from None
    except OSError as error:
        raise CannotServe(f"{error.filename or folder}: {error.strerror}") from None
    except StoreError as error:
        raise CannotServe(f"{folder / DATABASE_FILE}: {error}") from None


def host_key(path: Path) -> asyncssh.SSHKey:
    if not path.exists():
        draft = path.with_suffix(".tmp")
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        draft.write_bytes(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        homes.publish(draft, path)
    path.chmod(0o600)
    try:
        return asyncssh.read_private_key(path)
    except ValueError:
        advice = "restore it, or delete it to get a new one"
        raise CannotServe(f"{path} is not a private key; {advice}") from None


def authorized_keys(path: Path | None) -> AuthorizedKeysFile | None:
    try:
        return None if path is None else AuthorizedKeysFile(path)
    except KeyFileError as error:
        raise CannotServe(str(error)) from None
