"""Output that never blocks the server, whatever becomes of its terminal or pipe."""

import contextlib
import os
import queue
import threading
from typing import TextIO

_MAX_WAITING = 2000  # messages
_CLOSING_SECONDS = 2.0


class NonBlockingStream:
    """A thread does the writing. While it is stuck, what does not fit the queue is dropped."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream
        self._waiting: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._dropped = 0
        self._writer = threading.Thread(target=self._write_all, daemon=True)
        self._writer.start()

    def write(self, text: str) -> None:
        if self._waiting.qsize() >= _MAX_WAITING:
            self._dropped += 1
        else:
            self._report_dropped()
            self._waiting.put(text)

    def close(self) -> None:
        self._report_dropped()
        self._waiting.put(None)
        self._writer.join(_CLOSING_SECONDS)

    def _report_dropped(self) -> None:
        if self._dropped:
            self._waiting.put(f"({self._dropped} messages were dropped: nobody was reading)\n")
            self._dropped = 0

    def _write_all(self) -> None:
        while self._stream is not None and (text := self._waiting.get()) is not None:
            data = text.encode(self._stream.encoding, "backslashreplace")
            # Past the stream's buffer, whose lock a stuck thread would hold at the program's exit.
            with contextlib.suppress(OSError):
                while data:
                    data = data[os.write(self._stream.fileno(), data) :]
