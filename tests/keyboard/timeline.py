"""Bytes at given times, through the decoder that both drivers use, on a simulated clock."""

from textual import events

from jambo_tui.ui.terminal import Burst, InputDecoder, KeyHeld


class Stall(float):
    """Seconds in which the program does not run, so that no timer fires."""


def decode(*timed):
    """Each argument is bytes, which come in one read, or the seconds that pass before the next."""
    decoder, now, decoded = InputDecoder(), 1000.0, []
    decoder.clock = lambda: now
    for item in (*timed, 60):
        if isinstance(item, bytes):
            decoded += decoder.feed(item)
            continue
        now, waited = now + item, 0
        if isinstance(item, Stall):
            continue
        while decoder.timeout is not None and (waited := waited + decoder.timeout) <= item:
            decoded += decoder.flush()
    return decoded


def names(*timed):
    return [name_of(event) for event in decode(*timed)]


def name_of(event):
    if isinstance(event, events.Paste | Burst):
        return f"pasted {event.text}"
    if isinstance(event, events.Key | KeyHeld):
        return f"held {event.key}" if isinstance(event, KeyHeld) else event.key
    return type(event).__name__


def held(key, delay=0.5, gap=1 / 30, repeats=30):
    return [key, delay, *[key, gap] * repeats]


def in_pieces(data, gap):
    return [item for byte in data for item in (bytes([byte]), gap)]
