"""Every use of Textual's private parts, which is why its version is pinned.

Textual expects one app in a process, on the process's own terminal.
"""

import logging
import sys
from collections.abc import Iterable
from typing import Any

from rich.color import ColorSystem
from rich.console import Console
from rich.style import Style
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.message import Message
from textual.strip import Strip

log = logging.getLogger(__name__)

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


class Cohabiting(App[None]):
    """An app that leaves the process's standard streams alone, and crashes into the log."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        # A running app redirects the streams to these, and restores them in whatever order.
        self._capture_stdout = sys.stdout  # type: ignore[assignment]
        self._capture_stderr = sys.stderr  # type: ignore[assignment]

    def _handle_exception(self, error: Exception) -> None:
        # Textual would print every local variable, which takes seconds and shows hidden cards.
        log.error("an app crashed", exc_info=error)
        self._return_code = 1
        self._close_messages_no_wait()


def keep_colour_depths_apart() -> None:
    """Styles and blank strips are shared, and would keep the codes of the first app to use them."""
    Strip.render = _render_strip  # type: ignore[method-assign, assignment]


def _render_strip(strip: Strip, console: Console) -> str:
    depth = console._color_system or ColorSystem.STANDARD
    return "".join([_styled(text, style, depth) for text, style, _ in strip])


def _styled(text: str, style: Style | None, depth: ColorSystem) -> str:
    codes = "" if style is None else Strip.render_ansi(style, depth)
    return f"\x1b[{codes}m{text}\x1b[0m" if codes else text
