"""The limits on HTTP connections and requests. Those on a visit are the same as over SSH."""

import asyncio
from collections import Counter
from collections.abc import Callable
from typing import cast

from aiohttp import web

from jambo_tui.server.limits import Limits
from jambo_tui.server.networks import network_of, unmapped
from jambo_tui.server.rate_limit import RateLimit

MAX_BODY_BYTES = 4096
MAX_LINE_BYTES = 8190  # of the address, and of each header
MAX_HEADERS = 64

# For each visitor that `Limits` allows:
CONNECTIONS = 8  # a browser opens up to six, and its WebSocket
REQUESTS_AT_ONCE = 60
REQUESTS_PER_SECOND = 5


class HttpLimits:
    def __init__(self, limits: Limits, is_proxy: Callable[[str], bool]) -> None:
        visitors = limits.max_per_address
        self.requests = RateLimit(
            "requests", REQUESTS_AT_ONCE * visitors, 1 / (REQUESTS_PER_SECOND * visitors)
        )
        self.seconds = limits.login_seconds
        self._limits = limits
        self._is_proxy = is_proxy
        self._open: Counter[str] = Counter()

    def admit(self, address: str) -> bool:
        """A proxy speaks for many, so only the limit for all applies to it."""
        network, limits = network_of(address), self._limits
        if self._open.total() >= CONNECTIONS * limits.max_connections:
            return False
        is_crowded = self._open[network] >= CONNECTIONS * limits.max_per_address
        if is_crowded and not self._is_proxy(address):
            return False
        self._open[network] += 1
        return True

    def release(self, address: str) -> None:
        self._open -= Counter([network_of(address)])


class LimitedConnection(asyncio.Protocol):
    """It counts, and is cut off when a request and its answer take too long, or none comes."""

    _transport: asyncio.Transport
    _address: str

    def __init__(self, limits: HttpLimits, create_handler: Callable[[], asyncio.Protocol]) -> None:
        self._limits = limits
        self._create_handler = create_handler
        self._handler = asyncio.Protocol()  # until it is admitted
        self._is_admitted = False
        self._deadline: asyncio.TimerHandle | None = None

    @staticmethod
    def of(request: web.BaseRequest) -> "LimitedConnection":
        if request.transport is None:
            raise ConnectionResetError
        return cast(LimitedConnection, request.transport.get_protocol())

    def renew_deadline(self) -> None:
        self.cancel_deadline()
        loop = asyncio.get_running_loop()
        self._deadline = loop.call_later(self._limits.seconds, self._transport.abort)

    def cancel_deadline(self) -> None:
        if self._deadline is not None:
            self._deadline.cancel()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._address = unmapped((transport.get_extra_info("peername") or ["0.0.0.0"])[0])
        self._is_admitted = self._limits.admit(self._address)
        if not self._is_admitted:
            self._transport.abort()
            return
        self.renew_deadline()
        self._handler = self._create_handler()
        self._handler.connection_made(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self.cancel_deadline()
        if self._is_admitted:
            self._limits.release(self._address)
        self._handler.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._handler.data_received(data)

    def eof_received(self) -> bool | None:
        return self._handler.eof_received()

    def pause_writing(self) -> None:
        self._handler.pause_writing()

    def resume_writing(self) -> None:
        self._handler.resume_writing()
