"""Bytes from a terminal as Textual's events, for the local driver and the server's alike.

Textual's parser only names each sequence. Left to find their ends too, it replays those that it
does not know, or that come slowly, as letters.
"""

import time
from collections.abc import Callable
from contextlib import closing
from string import ascii_lowercase, digits
from typing import Any

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

from jambo_tui.keyboard.auto_repeat import Keystroke, RepeatDetector
from jambo_tui.keyboard.tokenizer import Token, Tokenizer

_parse_extended_key = XTermParser._parse_extended_key.__wrapped__

# The kitty protocol has its own names for the keypad's keys.
_KEYPAD = {
    "add": ("plus", "+"),
    "subtract": ("minus", "-"),
    "multiply": ("asterisk", "*"),
    "divide": ("slash", "/"),
    "equal": ("equals_sign", "="),
    "decimal": ("full_stop", "."),
    "separator": ("comma", ","),
}


class KeyHeld(events.InputEvent):
    """A repeat of a key that is held down. No binding hears it."""

    def __init__(self, key: str, character: str | None) -> None:
        super().__init__()
        self.key, self.character = key, character


class Burst(events.InputEvent):
    """Text that came too fast to be typed, though after a stall on the link it may have been."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text


class InputDecoder:
    """Any bytes will do. Each event's `time` is when its last byte arrived."""

    # The clock of Textual's own events, on every system.
    clock: Callable[[], float] = staticmethod(time.perf_counter)

    def __init__(self) -> None:
        self._tokenizer = Tokenizer()
        self._repeats = RepeatDetector()
        self._parser = _SequenceParser()
        self._arrived_at = 0.0

    @property
    def timeout(self) -> float | None:
        """After how long without input to call `flush`."""
        return self._repeats.timeout or self._tokenizer.timeout

    def feed(self, data: bytes) -> list[Message]:
        self._arrived_at = self.clock()
        return self._events(self._tokenizer.feed(data, self._arrived_at))

    def skip(self, data: bytes) -> None:
        """Drop input that is over a rate limit."""
        self._tokenizer.skip(data)

    def flush(self) -> list[Message]:
        if held_back := self._repeats.flush():
            return [_key_event(stroke) for stroke in held_back]
        return self._events(self._tokenizer.flush())

    def close(self) -> None:
        self._parser.close()

    def _events(self, tokens: list[Token]) -> list[Message]:
        now, strokes, others = self._arrived_at, [], []
        for message in (message for token in tokens for message in self._parse(token)):
            message.time = now
            if isinstance(message, events.Key):
                key, character = _KEYPAD.get(message.key, (message.key, message.character))
                strokes.append(Keystroke(key, character, now))
            else:
                others.append(message)
        return [*map(_key_event, self._repeats.feed(strokes, now)), *others]

    def _parse(self, token: Token) -> list[Message]:
        if token.kind != "key":
            return [(Burst if token.kind == "burst" else events.Paste)(token.text)]
        if token.text == "\x1b":
            return [events.Key("escape", token.text)]
        if (key := _COMMON_KEYS.get(token.text)) is not None:
            return [events.Key(*key)]
        return self._parser.messages_of(token.text)


class _SequenceParser(XTermParser):
    def messages_of(self, sequence: str) -> list[Message]:
        """None for a sequence that Textual does not know."""
        self.mouse_pixels = False  # an in-band resize sets it, though we never ask for pixels
        try:
            messages = list(self.feed(sequence))
        except (ValueError, OverflowError):  # it has an impossible number in it
            messages = []
        # Textual takes the start of some sequences for a whole one, and the rest for letters.
        if len(messages) == 1 and self._awaiting.timeout is None:
            return messages
        self.close()
        self._tokens.clear()
        self._gen = self.parse(self._tokens.append)
        self._awaiting = next(self._gen)
        return []

    def close(self) -> None:
        self._gen.close()  # it refers back to the parser

    def _parse_extended_key(self, sequence: str) -> Any:  # type: ignore[override]
        # Textual's version is cached for good, and each cached key holds on to its app.
        return _parse_extended_key(self, sequence)


def _name_keys(sequences: list[str]) -> dict[str, tuple[str, str | None]]:
    with closing(_SequenceParser()) as parser:
        named = [(each, key) for each in sequences for key in parser.messages_of(each)]
    return {each: (key.key, key.character) for each, key in named if isinstance(key, events.Key)}


# Textual's parser is slow, so it names the keys that a game needs only once.
_COMMON_KEYS = _name_keys([*"\t\r ", *ascii_lowercase, *digits, *(f"\x1b[{c}" for c in "ABCD")])


def _key_event(stroke: Keystroke) -> Message:
    event = (KeyHeld if stroke.is_repeat else events.Key)(stroke.key, stroke.character)
    event.time = stroke.time
    return event
