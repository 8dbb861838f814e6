"""An SSH connection that is bounded below the level of its channels.

asyncssh has no options for these things, so its version is pinned.
"""

import asyncio
import re
import socket
from typing import Any, cast

from asyncssh import DataType, SSHServerConnection
from asyncssh.constants import MSG_IGNORE

from jambo_tui.server.token_bucket import TokenBucket

_ZLIB = b"zlib@openssh.com"
_OPENSSH = re.compile(rb"SSH-2\.0-OpenSSH_\d")
_BYTES_PER_SECOND = 16_000
_READ_BYTES = 8192
_MAX_UNSENT = 1 << 20


class MeteredConnection(SSHServerConnection):
    _tcp: asyncio.Transport
    _read_budget: TokenBucket
    _has_sent_version = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._tcp = cast(asyncio.Transport, transport)
        self._read_budget = TokenBucket(_BYTES_PER_SECOND, capacity=_BYTES_PER_SECOND)
        self._tcp.set_write_buffer_limits(_MAX_UNSENT)
        super().connection_made(transport)

    def data_received(self, data: bytes, datatype: DataType = None) -> None:
        if not self._has_sent_version and _OPENSSH.match(data):
            # It compresses, to a small fraction, only if it is offered nothing else.
            self._cmp_algs = [_ZLIB]
        self._has_sent_version = True
        self._read_budget.spend(len(data))
        if wait := self._read_budget.wait:
            self._tcp.pause_reading()
            asyncio.get_running_loop().call_later(wait, self._tcp.resume_reading)
        super().data_received(data, datatype)

    def send_packet(self, pkttype: int, *args: bytes, **options: Any) -> None:
        # asyncssh sends one before every packet, which protects only CBC ciphers. None is offered.
        if pkttype != MSG_IGNORE:
            super().send_packet(pkttype, *args, **options)

    def _cleanup(self, exc: Exception | None) -> None:
        super()._cleanup(exc)
        # As a bound method, it would keep the connection and its compressor until a collection.
        self._recv_handler = lambda: False

    def pause_writing(self) -> None:
        """The client has stopped reading its socket, though it left the channel's window open."""
        self.abort()


def limit_read_size(listener: socket.socket) -> None:
    """What one read brings is handled in one go, while everyone else waits."""
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _READ_BYTES)
