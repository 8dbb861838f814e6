"""What a terminal's input means: where a key ends, what is pasted, and which key is held down."""

import codecs
import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

MAX_PASTE = 1000  # characters; the rest of a paste is dropped
MAX_TOKENS = 200  # from one read

_ESC, _PASTE_START, _PASTE_END = b"\x1b", b"\x1b[200~", b"\x1b[201~"
_MAX_SEQUENCE = 64
_LEAST_BURST = 5  # this many characters in one read were not typed
# In seconds:
_ESCAPE_WAIT = 0.1  # a lone ESC is the Escape key after this
_TAIL_WAIT = 1.0  # a `[` after the Escape key is a key of its own after this
_BURST_GAP = 0.05
_EXPIRY = 3.0  # an unfinished sequence or paste is dropped

_SEQUENCE = re.compile(
    rb"""\x1b(?:
        \[M...                              # the old mouse report, with three raw bytes
      | \[\[[A-E] | \[\d+\$                 # function keys of the Linux console and rxvt
      | \[(?![M\[])[0-?]*[ -/]*[@-~]        # CSI
      | O[0-?]*[@-~]                        # SS3
      | [\]PX^_][^\x07\x1b]*(?:\x07|\x1b\\) # a string, such as the answer to a query
      | (?![\[\]OPX^_0-9])[\t\r -\x7f]      # a key with Alt
    )""",
    re.VERBOSE | re.DOTALL,
)
_UNFINISHED = re.compile(
    rb"\x1b(?:\[M.{0,2}|\[\[|\[[0-?]*[ -/]*|O[0-?]*|[\]PX^_][^\x07\x1b]*(?:\x1b\Z)?)?", re.DOTALL
)
# The rest of a sequence, when it comes so late that its ESC has passed for the Escape key.
_TAIL = re.compile(rb"\[[0-?]*[A-Z~mu]|O[A-S]|[\[O][a-d]")
_UNFINISHED_TAIL = re.compile(rb"\[[0-?]{0,30}|O")

# Gaps between two of the same key, in seconds.
_QUICKEST_PRESS = 0.06  # no finger keeps up a quicker pace
_SLOWEST_REPEAT = 0.09  # macOS repeats every 83 ms, Windows every 33 and X11 every 40
_SHORTEST_DELAY = 0.15  # before the first repeat; also the jitter allowed between later ones
_LONGEST_DELAY = 1.2

# Holding one of these is meant to repeat it. None of them makes a move.
_REPEATABLE = frozenset(
    {"left", "right", "up", "down", "pageup", "pagedown", "tab", "shift+tab"}
    | {"backspace", "delete", "plus", "equals_sign", "minus"}
    | {"left_square_bracket", "right_square_bracket"}
)


class Token(NamedTuple):
    """A key is one character or one escape sequence. A burst is text that came faster than anyone
    types: a paste without its brackets, which some terminals never send."""

    text: str
    kind: Literal["key", "paste", "burst"] = "key"


class Tokenizer:
    """Cuts bytes into keys, escape sequences and pastes. Bytes that are not UTF-8 are dropped.

    A sequence ends where ECMA-48 says it does, so one that is unknown, or that arrives in pieces,
    is never mistaken for letters.
    """

    def __init__(self) -> None:
        self._utf8 = codecs.getincrementaldecoder("utf-8")("ignore")
        self._pending = b""  # the start of a sequence; in a paste, perhaps of its end
        self._tail: bytes | None = None  # what has come since the Escape key
        self._pasted: bytes | None = None
        self._expires_at = self._burst_until = 0.0

    @property
    def timeout(self) -> float | None:
        """After how long without input to call `flush`."""
        if self._pending == _ESC and self._pasted is None:
            return _ESCAPE_WAIT
        return _TAIL_WAIT if self._tail else None

    def feed(self, data: bytes, now: float) -> list[Token]:
        tokens = self.flush() if self._pending == _ESC and data[:1] not in b"[O" else []
        if now > self._expires_at and self.timeout is None:
            self._pending, self._pasted = b"", None
        data, self._pending = self._pending + self._rejoin(data, now), b""
        is_burst = now < self._burst_until or _PASTE_END in data
        found = self._split(data)
        typed = [token.text for token in found if _is_character(token)]
        if typed and (is_burst or (len(typed) >= _LEAST_BURST and len(set(typed)) > 1)):
            self._burst_until = now + _BURST_GAP
            pastes = [token for token in found if token.kind == "paste"]
            found = [*pastes, Token("".join(typed), "burst")]
        self._expires_at = now + _EXPIRY
        return tokens + found

    def skip(self, data: bytes) -> None:
        """Drop input that is over a rate limit, but remember a sequence that it leaves open."""
        data, self._pending, self._tail = self._pending + data, b"", None
        start, end = data.rfind(_PASTE_START), data.rfind(_PASTE_END)
        if start != end:
            self._pasted = b"" if start > end else None
        if unfinished := _UNFINISHED.fullmatch(data, data.rfind(_ESC)):
            self._pending = unfinished[0][:_MAX_SEQUENCE]

    def flush(self) -> list[Token]:
        if self.timeout is None:
            return []
        text = (self._tail or self._pending).decode()
        self._pending, self._tail = b"", None if self._tail else b""
        return [Token(character) for character in text]

    def _rejoin(self, data: bytes, now: float) -> bytes:
        if self._tail is None:
            return data
        data, self._tail = self._tail + data, None
        if _TAIL.match(data):
            return _ESC + data
        if _UNFINISHED_TAIL.fullmatch(data) and now <= self._expires_at:
            self._tail = data
            return b""
        return data

    def _split(self, data: bytes) -> list[Token]:
        tokens: list[Token] = []
        for _ in range(MAX_TOKENS):
            if not data:
                return tokens
            if self._pasted is not None:
                data = self._take_paste(self._pasted, data, tokens)
            elif data.startswith(_ESC):
                data = self._take_sequence(data, tokens)
            else:
                text, escape, rest = data.partition(_ESC)
                tokens += map(Token, self._utf8.decode(text)[: MAX_PASTE - len(tokens)])
                data = escape + rest
        self.skip(data)
        return tokens

    def _take_paste(self, pasted: bytes, data: bytes, tokens: list[Token]) -> bytes:
        text, end, rest = data.partition(_PASTE_END)
        if not end:
            text, self._pending = data[: 1 - len(_PASTE_END)], data[1 - len(_PASTE_END) :]
        self._pasted = (pasted + text)[: 4 * MAX_PASTE]
        if end:
            tokens.append(Token(self._pasted.decode(errors="ignore")[:MAX_PASTE], "paste"))
            self._pasted = None
        return rest

    def _take_sequence(self, data: bytes, tokens: list[Token]) -> bytes:
        self._utf8.reset()
        if data.startswith(_PASTE_START):
            self._pasted = b""
            return data[len(_PASTE_START) :]
        if whole := _SEQUENCE.match(data):
            if whole.end() <= _MAX_SEQUENCE and whole[0].isascii():
                tokens.append(Token(whole[0].decode()))
            return data[whole.end() :]
        start = _UNFINISHED.match(data)
        assert start is not None
        if start.end() == len(data):
            self._pending = data[:_MAX_SEQUENCE]
        elif start[0] == _ESC:
            tokens.append(Token("\x1b"))
        return data[start.end() :]


def _is_character(token: Token) -> bool:
    return token.kind == "key" and (token.text.isprintable() or token.text in "\t\r\n")


class Keystroke(NamedTuple):
    key: str
    character: str | None
    time: float
    is_repeat: bool = False


class RepeatDetector:
    """Tells a key that is held down from one that is pressed again, by the timing alone.

    A terminal sends a held key once, again after a delay, and then many times a second. The first
    repeat looks just like a second press, so it is held back for a moment to see if more follow.
    """

    def __init__(self) -> None:
        self._last = Keystroke("", None, 0.0)
        self._repeats_within = 0.0  # how soon the same key again would be a repeat
        self._undecided: list[Keystroke] = []  # the latest, which are held back

    @property
    def timeout(self) -> float | None:
        """After how long without a key to call `flush`."""
        return self._repeats_within if self._undecided else None

    def feed(self, strokes: Sequence[Keystroke], now: float) -> list[Keystroke]:
        """Takes the keys of one read, and returns those that are now decided."""
        if not strokes and now - self._last.time > self._repeats_within:
            return self.flush()
        decided: list[Keystroke] = []
        for place, stroke in enumerate(strokes):
            # After a stall, the repeats that were waiting come together.
            is_doubled = any(later.key == stroke.key for later in strokes[place + 1 : place + 2])
            decided += self._take(stroke, is_doubled)
        return decided

    def flush(self) -> list[Keystroke]:
        presses, self._undecided = self._undecided, []
        return presses

    def _take(self, stroke: Keystroke, is_doubled: bool) -> list[Keystroke]:
        is_same = stroke.key == self._last.key and stroke.key not in _REPEATABLE
        gap = stroke.time - self._last.time
        decided = self.flush()
        self._last = stroke
        if is_same and (gap < self._repeats_within or is_doubled):
            self._repeats_within = _SHORTEST_DELAY
            return [each._replace(is_repeat=True) for each in (*decided, stroke)]
        if not is_same or gap > _LONGEST_DELAY:
            self._repeats_within = 0.0
            return [*decided, stroke]
        # One that was still undecided means that we were stalled, so this gap tells nothing.
        is_quick_press = not decided and _QUICKEST_PRESS <= gap < _SHORTEST_DELAY
        self._repeats_within = _QUICKEST_PRESS if is_quick_press else _SLOWEST_REPEAT
        self._undecided = [*decided, stroke]
        return []
