"""What a terminal's line discipline does, for a client that sends every key as it is typed.

asyncssh's editor moves the cursor with escape codes, and works only on a channel that carries text.
"""

import codecs
import re

from rich.cells import cell_len

from jambo_tui.plain.console import LONGEST_LINE

_ERASE_CHARACTER, _ERASE_WORD, _ERASE_LINE = "\x08\x7f", "\x17", "\x15"
_INTERRUPT, _END_OF_INPUT = "\x03", "\x04"
_UNFINISHED_ESCAPE = re.compile(r"\x1b(O|\[[0-?]{0,16})?")


class LineEditor:
    """With no `echo`, the bytes come from a pipe, and only line ends mean anything."""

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
