"""What the local driver and the server's share: terminal modes, output, and input as events."""

import re
import time
import unicodedata
from collections.abc import Callable

from rich.cells import cell_len
from textual import events
from textual.keys import KEY_NAME_REPLACEMENTS
from textual.message import Message

from jambo_tui.keyboard import Keystroke, RepeatDetector, Token, Tokenizer

# The alternate screen, no cursor, no wrapping; clicks and drags, but not every move of the mouse;
# brackets around a paste.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1002h\x1b[?1006h\x1b[?2004h"
LEAVE = "\x1b[?2004l\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?7h\x1b[0m\x1b[?25h\x1b[?1049l"

# Emoji presentation, skin tones and keycaps: they change the width of the character before them.
_MODIFIERS = re.compile("[\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff]")
# All but Latin, Greek, Cyrillic, punctuation, arrows, and what boxes and charts are drawn with.
_DOUBTFUL = re.compile("[^\x00-\u052f\u1e00-\u2027\u2190-\u21ff\u2500-\u25fc\u2713\u2800-\u28ff]+")

_CONTROL_KEYS = {chr(code): f"ctrl+{chr(code + 96)}" for code in range(1, 27)} | {
    "\b": "backspace",
    "\x7f": "backspace",
    "\t": "tab",
    "\r": "enter",
    "\x1b": "escape",
}
# What follows ESC for each key, in xterm, rxvt and the Linux console. `[1;5D` is Ctrl with `[D`.
_SEQUENCES = {
    "up": "[A OA",
    "down": "[B OB",
    "right": "[C OC",
    "left": "[D OD",
    "home": "[H OH [1~ [7~",
    "end": "[F OF [4~ [8~",
    "insert": "[2~",
    "delete": "[3~",
    "pageup": "[5~",
    "pagedown": "[6~",
    "f1": "OP [[A [11~",
    "shift+tab": "[Z \t",
    "shift+right": "[c",
    "shift+left": "[d",
    "ctrl+right": "Oc f",
    "ctrl+left": "Od b",
    "ctrl+w": "\x7f",
}
_SEQUENCE_KEYS = {each: key for key, forms in _SEQUENCES.items() for each in forms.split(" ")}
# The keypad types these characters, in its application mode and in kitty's protocol.
_KEYPAD = {f"O{chr(ord(char) + 64)}": char for char in "\r*+,-./0123456789"} | {
    f"[{code}u": char for code, char in enumerate("0123456789./*-+\r=,", start=57399)
}
_MODIFIED_KEY = re.compile(r"\[(?:1(?=;\d+[A-Z]))?(\d{0,5})(?:;(\d+)[;\d]*)?([~uA-Z])")
_KEY_MODIFIERS = {"alt": 2, "ctrl": 4, "hyper": 16, "meta": 32, "shift": 1, "super": 8}
_MOUSE_REPORT = re.compile(r"\x1b\[<(\d+);([1-9]\d*);([1-9]\d*)([Mm])")
_WHEEL = (
    *(events.MouseScrollUp, events.MouseScrollDown),
    *(events.MouseScrollLeft, events.MouseScrollRight),
)


def pin_widths(output: str) -> str:
    """Keep rows in line, although terminals disagree on the width of emoji and vowel signs.

    After each such stretch of the output, the cursor is put where the layout expects it.
    """
    return _DOUBTFUL.sub(_pinned, output)


def _pinned(stretch: re.Match[str]) -> str:
    text = _MODIFIERS.sub("", stretch[0])
    width = cell_len(text)
    # Erase the cells, save the cursor, write, restore the cursor, and step over the cells.
    return f"\x1b[{width}X\x1b7{text}\x1b8\x1b[{width}C" if width else text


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
    """Turns any bytes into events. Each event's `time` is when its last byte arrived.

    Textual's own parser replays a sequence as letters if it is unknown or arrives slowly.
    """

    # The clock of Textual's own events, on every system.
    clock: Callable[[], float] = staticmethod(time.perf_counter)

    def __init__(self) -> None:
        self._tokenizer = Tokenizer()
        self._repeats = RepeatDetector()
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

    def _events(self, tokens: list[Token]) -> list[Message]:
        now, strokes = self._arrived_at, []
        others: list[Message] = []
        for text, kind in tokens:
            if kind != "key":
                others.append(Burst(text) if kind == "burst" else events.Paste(text))
            elif report := _MOUSE_REPORT.fullmatch(text):
                others.append(_mouse_event(report))
            elif key := _name_key(text):
                strokes.append(Keystroke(*key, now))
        for event in others:
            event.time = now
        return [*map(_key_event, self._repeats.feed(strokes, now)), *others]


def _name_key(text: str) -> tuple[str, str | None] | None:
    """Textual's name for a character or an escape sequence, and the character that it types."""
    if len(text) == 1:
        name = text if text.isalnum() else unicodedata.name(text, "").lower()
        name = _CONTROL_KEYS.get(text) or re.sub("[- ]", "_", name)
        return (KEY_NAME_REPLACEMENTS.get(name, name), text) if name else None
    sequence, modifiers = text[1:], []
    if modified := _MODIFIED_KEY.fullmatch(sequence):
        number, bits, final = modified.groups(default="1")
        sequence = f"[{number}{final}"
        modifiers = [name for name, bit in _KEY_MODIFIERS.items() if (int(bits) - 1) & bit]
    key: tuple[str, str | None] | None
    if sequence in _SEQUENCE_KEYS:
        key = _SEQUENCE_KEYS[sequence], None
    elif sequence in _KEYPAD:
        key = _name_key(_KEYPAD[sequence])
    elif modified and number and final == "u":
        key = _name_key(chr(int(number)))
    else:
        return None
    return ("+".join([*modifiers, key[0]]), None) if key and modifiers else key


def _mouse_event(report: re.Match[str]) -> events.MouseEvent:
    code, column, row = map(int, report.groups()[:3])
    button = (code + 1) & 3
    kind: type[events.MouseEvent]
    if code & 64:
        kind, button = _WHEEL[code & 3], 0
    elif code & 32 or not button:
        kind = events.MouseMove
    else:
        kind = events.MouseDown if report[4] == "M" else events.MouseUp
    shift, meta, ctrl = (bool(code & bit) for bit in (4, 8, 16))
    return kind(None, column - 1, row - 1, 0, 0, button, shift, meta, ctrl)


def _key_event(stroke: Keystroke) -> Message:
    event = (KeyHeld if stroke.is_repeat else events.Key)(stroke.key, stroke.character)
    event.time = stroke.time
    return event
