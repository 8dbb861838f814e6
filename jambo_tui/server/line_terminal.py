"""`ssh -t HOST plain`: a client's lines, taken at a rate that leaves time for everybody else."""

import asyncio
import codecs
import contextlib
import re
import time
from collections import deque

from asyncssh import SSHServerChannel
from rich.cells import cell_len

from jambo_tui.app.session import Session
from jambo_tui.plain.app import PlainApp
from jambo_tui.plain.console import LONGEST_LINE
from jambo_tui.plain.dialogue import PROMPT, words_of
from jambo_tui.server.lobby.lobby import Lobby
from jambo_tui.server.pages.session import SAY
from jambo_tui.server.rate_limit import TokenBucket
from jambo_tui.server.sessions import ClientApp

_BYTES_AT_ONCE = 16_000  # room for all the moves of a long game, from a pipe
_MOST_WAITING_LINES = 1000
# What things cost, in the keys that the server's limit counts.
_KEYS_PER_LINE = 2
_BYTES_PER_KEY = 25
_CHARACTERS_SAID_PER_KEY = 200
_FLOODED = "Too much came at once, and some of it was dropped."
_CHANGED = "The choices changed while you typed. Press Enter if you still mean this, or erase it."
_UNREAD = "Some lines were not read in time. An empty line repeats the choices."
_ERASE_CHARACTER, _ERASE_WORD, _ERASE_LINE = "\x08\x7f", "\x17", "\x15"
_INTERRUPT, _END_OF_INPUT = "\x03", "\x04"
_UNFINISHED_ESCAPE = re.compile(r"\x1b(O|\[[0-?]{0,16})?")


class LineEditor:
    """What a terminal's line discipline does. Unless it `echoes`, only line ends mean anything.

    asyncssh's editor moves the cursor with escape codes, and needs a channel that carries text.
    """

    def __init__(self, echoes: bool) -> None:
        self.typed = ""
        self.has_ended = False
        self._echoes = echoes
        self._decoder = codecs.getincrementaldecoder("utf-8-sig")("replace")
        self._escape = ""  # the beginning of an arrow key, say
        self._previous = ""
        self._is_spoilt = False

    def feed(self, data: bytes) -> tuple[list[str], str]:
        """The lines that the bytes complete, and their echo. No bytes are the end of the input."""
        lines, echo = [], []
        for character in self._decoder.decode(data, final=not data):
            is_crlf, self._previous = self._previous + character == "\r\n", character
            if is_crlf or self.has_ended:
                continue
            if character in "\r\n":
                lines += self._finish_line()
                echo.append("\n")
            elif self._echoes:
                echo.append(self._edit(character))
            else:
                self._append(character)
        if not data:
            lines += self._finish_line() if self.typed else []
            self.has_ended = True
        return lines, "".join(echo) if self._echoes else ""

    def spoil_line(self) -> None:
        """Some bytes were dropped, so what is around the gap must not pass for a line."""
        self._is_spoilt = True

    def _finish_line(self) -> list[str]:
        lines = [] if self._is_spoilt else [self.typed]
        self.typed, self._escape, self._is_spoilt = "", "", False
        return lines

    def _edit(self, key: str) -> str:
        if key == _INTERRUPT or (key == _END_OF_INPUT and not self.typed):
            self.has_ended, self.typed = True, ""
            return "\n"
        if self._is_in_escape(key):
            return ""
        if key in _ERASE_CHARACTER:
            return self._cut_to(self.typed[:-1])
        if key == _ERASE_WORD:
            return self._cut_to(self.typed[: self.typed.rstrip().rfind(" ") + 1])
        if key == _ERASE_LINE:
            return self._cut_to("")
        key = " " if key.isspace() else key
        return self._append(key) if key.isprintable() else ""

    def _is_in_escape(self, key: str) -> bool:
        begun, longer = self._escape, self._escape + key
        self._escape = longer if _UNFINISHED_ESCAPE.fullmatch(longer) else ""
        return bool(self._escape) or len(begun) > 1  # a lone Escape swallows nothing

    def _append(self, character: str) -> str:
        if len(self.typed) > LONGEST_LINE:
            return ""
        self.typed += character
        return character

    def _cut_to(self, rest: str) -> str:
        erased, self.typed = self.typed[len(rest) :], rest
        return "\b \b" * cell_len(erased)


class PlainVisitorApp(PlainApp):
    async def run_for_client(self) -> None:
        await self.run()


class LineTerminal:
    """The server's `ClientTerminal`, and the plain interface's `Console`."""

    def __init__(self, lobby: Lobby, channel: SSHServerChannel[bytes]) -> None:
        self.is_interactive = channel.get_terminal_type() is not None
        self.is_dumb = channel.get_terminal_type() == "dumb"
        self.lacks_unicode = False
        self.last_input_at = time.monotonic()
        self._channel = channel
        self._editor = LineEditor(echoes=self.is_interactive)
        rate = lobby.limits.keys_per_second
        self._keys = TokenBucket(rate, capacity=rate)
        self._bytes = TokenBucket(rate * _BYTES_PER_KEY, capacity=_BYTES_AT_ONCE)
        self._lines: deque[str] = deque()
        self._arrived = asyncio.Event()
        self._is_paused = self._has_lost_output = self._is_flooded = False
        self._is_unanswered = False  # a line was asked for, and none has been given since
        self._typed_earlier = ""  # for a question that another player or a clock has replaced

    def create_app(self, session: Session) -> ClientApp:
        return PlainVisitorApp(self, session)

    def receive(self, data: bytes) -> None:
        self.last_input_at = time.monotonic()
        is_full = self._bytes.wait or len(self._lines) >= _MOST_WAITING_LINES
        taken = b"" if is_full else data[:_BYTES_AT_ONCE]
        if taken or not data:
            self._bytes.spend(len(taken))
            lines, echo = self._editor.feed(taken)
            self.write(echo)
            self._take(lines)
        was_flooded, self._is_flooded = self._is_flooded, taken != data
        if self._is_flooded:
            self._editor.spoil_line()
            if not was_flooded:
                self.say(_FLOODED)
        self._arrived.set()

    async def read_line(self) -> str | None:
        self._is_unanswered = True
        while self._is_paused or not (self._lines or self._editor.has_ended):
            self._arrived.clear()
            await self._arrived.wait()
        if not self._lines:
            return None
        await asyncio.sleep(self._keys.wait)
        self._keys.spend(_KEYS_PER_LINE)
        self._is_unanswered = False
        return self._lines.popleft()

    def say(self, text: str) -> None:
        """What was half typed is shown again below it."""
        self._keys.spend(len(text) / _CHARACTERS_SAID_PER_KEY)
        typed = self._editor.typed if self.is_interactive else ""
        if typed and self._is_unanswered and text.endswith(PROMPT):
            self._typed_earlier = typed
        self.write(f"\n{text}\n{typed}" if typed else f"{text}\n")

    def resize(self, width: int, height: int) -> None:
        """The client wraps the lines."""

    def pause_drawing(self) -> None:
        self._is_paused = True

    def resume_drawing(self) -> None:
        self._is_paused = False
        self._arrived.set()
        if self._has_lost_output:
            self._has_lost_output = False
            self.say(_UNREAD)

    def close(self) -> None:
        """It holds no timer or task."""

    def _take(self, lines: list[str]) -> None:
        """A line that was begun for another question is handed back, unless it is a message."""
        earlier = self._typed_earlier
        if earlier and lines and lines[0].startswith(earlier) and words_of(lines[0])[:1] != [SAY]:
            self._editor.typed = " ".join(filter(None, [*lines, self._editor.typed]))[:LONGEST_LINE]
            self.say(_CHANGED)
        else:
            self._lines += lines
        if lines or not self._editor.typed:
            self._typed_earlier = ""

    def write(self, text: str) -> None:
        if text and self._is_paused:  # or it would pile up
            self._has_lost_output = True
        elif text:
            text = text.replace("\n", "\r\n") if self.is_interactive else text
            with contextlib.suppress(BrokenPipeError):
                self._channel.write(text.encode("utf-8", "replace"))
