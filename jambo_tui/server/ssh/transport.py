"""An SSH connection that is bounded below the level of its channels, which no option does."""

import asyncio
import socket
from typing import cast

from asyncssh import DataType, SSHServerConnection

from jambo_tui.server.rate_limit import TokenBucket

_BYTES_PER_SECOND = 16_000
_READ_BYTES = 8192
_MAX_UNSENT = 1 << 20


class MeteredConnection(SSHServerConnection):
    _tcp: asyncio.Transport
    _read_budget: TokenBucket

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._tcp = cast(asyncio.Transport, transport)
        self._read_budget = TokenBucket(_BYTES_PER_SECOND, capacity=_BYTES_PER_SECOND)
        self._tcp.set_write_buffer_limits(_MAX_UNSENT)
        super().connection_made(transport)

    def data_received(self, data: bytes, datatype: DataType = None) -> None:
        self._read_budget.spend(len(data))
        if wait := self._read_budget.wait:
            self._tcp.pause_reading()
            asyncio.get_running_loop().call_later(wait, self._tcp.resume_reading)
        super().data_received(data, datatype)

    def connection_lost(self, exc: Exception | None = None) -> None:
        super().connection_lost(exc)
        # As a bound method, it would keep the connection and its compressor until a collection.
        self._recv_handler = lambda: False

    def pause_writing(self) -> None:
        """The client has stopped reading its socket, though it left the channel's window open."""
        self.abort()


def limit_read_size(listener: socket.socket) -> None:
    """What one read brings is handled in one go, while everyone else waits."""
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _READ_BYTES)
