"""One WebSocket: its heartbeat, and the limits on what it may send and leave unread."""

import asyncio
import json
from collections.abc import AsyncIterator

from aiohttp import WSCloseCode, WSMsgType, web
from pydantic import ValidationError

from jambo_tui.server.rate_limit import TokenBucket
from jambo_tui.server.web.protocol import LONGEST_MESSAGE, Message, Update

# A browser answers the protocol's own pings even while the page is frozen, so these are messages.
HEARTBEAT_SECONDS = 10.0  # of silence before a ping, and as many again before it counts as lost
MOST_UNREAD = 512_000  # characters, beyond what the network holds
_CLOSING_SECONDS = 1.0


class Socket:
    def __init__(self, request: web.Request) -> None:
        # Compression would cost a third of a megabyte, and let sizes say more than they should.
        self.response = web.WebSocketResponse(
            compress=False, autoping=False, max_msg_size=LONGEST_MESSAGE
        )
        self._transport = request.transport
        self._unsent: asyncio.Queue[str | None] = asyncio.Queue()  # None closes it
        self._unread = 0
        self._close_code = WSCloseCode.OK
        self._is_closing = False

    def send(self, update: Update) -> None:
        """A client that falls too far behind is cut off. It gets the whole page if it returns."""
        if self._is_closing:
            return
        text = json.dumps(update, separators=(",", ":"))
        if self._unread > MOST_UNREAD:
            self.abort()
        else:
            self._unread += len(text)
            self._unsent.put_nowait(text)

    def close(self, code: WSCloseCode = WSCloseCode.OK) -> None:
        """What has been sent goes first, if the client reads it soon."""
        if not self._is_closing:
            self._is_closing, self._close_code = True, code
            self._unsent.put_nowait(None)

    def abort(self) -> None:
        self.close()
        if self._transport is not None:
            self._transport.abort()

    async def write(self) -> None:
        """Until it is closed."""
        try:
            while (text := await self._unsent.get()) is not None:
                await self.response.send_str(text)
                self._unread -= len(text)
            await self.response.close(code=self._close_code)
        except ConnectionError:
            self.abort()

    async def finish(self, writing: asyncio.Task[None]) -> None:
        self.close()
        try:
            await asyncio.wait([writing], timeout=_CLOSING_SECONDS)
        finally:
            if writing.cancel():
                self.abort()

    async def messages(self, allowance: TokenBucket) -> AsyncIterator[Message]:
        """Until it is closed, lost or malformed. Those beyond the allowance wait, unread."""
        is_doubted = False
        while not self._is_closing:
            if wait := allowance.wait:
                await asyncio.sleep(wait)
                if self._transport is None or self._transport.is_closing():
                    return
            try:
                frame = await self.response.receive(HEARTBEAT_SECONDS)
            except TimeoutError:
                if is_doubted:
                    self.abort()
                self.send({"ping": True})
                is_doubted = True
                continue
            allowance.spend(1)
            is_doubted = False
            if frame.type in (WSMsgType.PING, WSMsgType.PONG):
                continue
            if frame.type is not WSMsgType.TEXT or self._is_closing:
                self.close(WSCloseCode.UNSUPPORTED_DATA)
                return
            try:
                message = Message.model_validate_json(frame.data)
            except ValidationError:
                self.close(WSCloseCode.INVALID_TEXT)
                return
            if message.ping:
                self.send({})
            yield message
