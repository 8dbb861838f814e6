"""A client's bytes, turned into events at a pace that leaves time for everybody else."""

import asyncio
from collections import deque
from collections.abc import Iterable

from textual import events
from textual.geometry import Size
from textual.message import Message

from jambo_tui.server.token_bucket import TokenBucket
from jambo_tui.ui.textual_patches.key_parser import InputDecoder, KeyHeld

MAX_SIZE = Size(250, 80)
_DEFAULT_SIZE = Size(80, 24)  # for a client that reports no size
_BACKLOG = 100  # events; a flood beyond this is dropped
_BYTES_PER_KEY = 25  # two reports from a mouse
# Drawing a whole window afresh stalls everyone, so that has a budget too, counted in cells.
_CELLS_PER_KEY = 200
_CELLS_AT_ONCE = 150_000
_CELLS_TO_BUILD_A_SCREEN = 2000


def clamped(width: int, height: int) -> Size:
    return Size(
        min(width or _DEFAULT_SIZE.width, MAX_SIZE.width),
        min(height or _DEFAULT_SIZE.height, MAX_SIZE.height),
    )


class Keyboard:
    """The mouse and the window's size come this way too."""

    def __init__(self, keys_per_second: float, size: Size) -> None:
        self.size = size  # as the app was last told
        self._wanted_size = size
        self._keys = TokenBucket(keys_per_second, capacity=keys_per_second)
        self._cells = TokenBucket(keys_per_second * _CELLS_PER_KEY, capacity=_CELLS_AT_ONCE)
        self._gap = 0.2 / keys_per_second
        self._next_at = 0.0
        self._bytes = TokenBucket(
            keys_per_second * _BYTES_PER_KEY, capacity=_BACKLOG * _BYTES_PER_KEY
        )
        self._decoder = InputDecoder()
        self._events: deque[Message] = deque()
        self._arrived = asyncio.Event()
        self._flush: asyncio.TimerHandle | None = None

    def feed(self, data: bytes) -> None:
        if self._bytes.wait:
            self._decoder.skip(data)
        else:
            self._bytes.spend(min(len(data), _BACKLOG * _BYTES_PER_KEY))
            self._queue_all(self._decoder.feed(data))

    def resize(self, width: int, height: int) -> None:
        self._wanted_size = clamped(width, height)
        self._arrived.set()

    def close(self) -> None:
        self._cancel_flush()
        self._decoder.close()

    def charge_for_redrawing(self) -> None:
        self._cells.spend(self.size.area + _CELLS_TO_BUILD_A_SCREEN)

    async def next_event(self) -> Message:
        loop = asyncio.get_running_loop()
        while True:
            if not self._events and self._wanted_size == self.size:
                self._arrived.clear()
                await self._arrived.wait()
            # The gap lets the app act on one key, and be charged for it, before it gets the next.
            elif (wait := max(self._keys.wait, self._cells.wait, self._next_at - loop.time())) > 0:
                await asyncio.sleep(wait)
            else:
                self._next_at = loop.time() + self._gap
                return self._pop()

    def _pop(self) -> Message:
        if self._wanted_size == self.size:
            self._keys.spend(1)
            return self._events.popleft()
        self.size = self._wanted_size
        self.charge_for_redrawing()
        return events.Resize(self.size, self.size)

    def _queue_all(self, decoded: Iterable[Message]) -> None:
        for event in decoded:
            self._queue(event)
        self._cancel_flush()
        if (seconds := self._decoder.timeout) is not None:
            self._flush = asyncio.get_running_loop().call_later(
                seconds, lambda: self._queue_all(self._decoder.flush())
            )

    def _cancel_flush(self) -> None:
        if self._flush is not None:
            self._flush.cancel()

    def _queue(self, event: Message) -> None:
        if isinstance(event, events.Resize):
            self.resize(*event.size)
        elif isinstance(event, KeyHeld) and self._events:
            pass  # or a key would go on repeating after it is let go
        elif isinstance(event, events.InputEvent | events.Paste) and len(self._events) < _BACKLOG:
            self._events.append(event)
            self._arrived.set()
