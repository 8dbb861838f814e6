"""Where the lines come from and go to: standard input and output, or a server's client."""

import asyncio
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from typing import Protocol, TextIO

LONGEST_LINE = 1000  # characters


class Console(Protocol):
    @property
    def is_interactive(self) -> bool:
        """Whether a person at a terminal reads it, rather than a program."""

    def say(self, text: str) -> None:
        """Write the text and a line end."""

    async def read_line(self) -> str | None:
        """None at the end of the input. Cancelling it loses nothing.

        Of a line that is longer than `LONGEST_LINE`, just enough is kept to tell that it was.
        """


class StandardConsole:
    def __init__(self) -> None:
        self.is_interactive = all(each and each.isatty() for each in (sys.stdin, sys.stdout))
        self._input: TextIO | None = None
        self._next_line: Future[str] | None = None
        if sys.stdin is not None:
            # Not sys.stdin itself, which the interpreter cannot close while a thread reads it.
            self._input = open(  # noqa: SIM115
                sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False
            )

    def say(self, text: str) -> None:
        print(text, flush=True)

    async def read_line(self) -> str | None:
        if self._next_line is None:
            self._next_line = Future()
            # An executor's thread would keep the program from ending until a line is typed.
            threading.Thread(target=self._read, args=[self._next_line], daemon=True).start()
        line = await asyncio.shield(asyncio.wrap_future(self._next_line))
        self._next_line = None
        return line.removesuffix("\n") if line else None

    def _read(self, result: Future[str]) -> None:
        line = ""
        with suppress(OSError):  # a terminal that has hung up
            if self._input is not None:
                line = rest = self._input.readline(LONGEST_LINE + 1)
                while rest and not rest.endswith("\n"):
                    rest = self._input.readline(LONGEST_LINE)
        result.set_result(line)
