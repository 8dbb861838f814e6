"""Textual's parser of what a terminal sends."""

from collections.abc import Iterable
from typing import Any

from textual._xterm_parser import XTermParser
from textual.message import Message

_parse_extended_key = XTermParser._parse_extended_key.__wrapped__


class KeyParser(XTermParser):
    """Turns text from a terminal into events."""

    def _parse_extended_key(self, sequence: str) -> Any:  # type: ignore[override]
        # Textual's version is cached for good, and each cached key holds on to its app.
        return _parse_extended_key(self, sequence)

    def feed(self, data: str) -> Iterable[Message]:
        for message in super().feed(data):
            self.mouse_pixels = False  # an in-band resize sets it, though we never ask for pixels
            yield message

    def close(self) -> None:
        self._gen.close()  # it refers back to the parser
