"""Every use of Textual's private parts, which is why its version is pinned.

Textual expects one app in a process, on the process's own terminal.
"""

import logging
import sys
from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Any

from rich.color import ColorSystem
from rich.console import Console
from rich.segment import Segment
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.geometry import Offset, Region
from textual.message import Message
from textual.strip import Strip

from jambo_tui.ui.widgets.pane import Pane

log = logging.getLogger(__name__)

_parse_extended_key = XTermParser._parse_extended_key.__wrapped__
_inner_and_outer = lru_cache(256)(partial(StylesCache.get_inner_outer.__wrapped__, None))
_parse_rules = Stylesheet._parse_rules
_rules_by_theme: dict[object, dict[object, list[RuleSet]]] = {}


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
        # Once told to exit it mounts nothing, which a screen that was just opening trips over.
        if not self._exit:
            log.error("an app crashed", exc_info=error)
            self._return_code = 1
        self._close_messages_no_wait()

    def draw_directly(self, pane: Pane, stretches: list[Region]) -> bool:
        """Send a pane's changes past the compositor, which takes twice as long as all else that
        a key causes. Returns False if something may lie over the pane."""
        origin = self._unobscured_origin(pane)
        if origin is None or self._driver is None:
            return False
        filters, background, output = pane.get_line_filters(), pane.background_colors[1], []
        for stretch, segments in zip(stretches, pane.segments_in(stretches), strict=True):
            for line_filter in filters:
                segments = line_filter.apply(segments, background)
            place = f"\x1b[{origin.y + stretch.y + 1};{origin.x + stretch.x + 1}H"
            output += [place, _ansi(segments, self.console)]
        self._driver.write("".join(output))
        pane._styles_cache.clear()  # for the next time that the compositor draws it
        return True

    def _unobscured_origin(self, pane: Pane) -> Offset | None:
        if self._batch_count or not self._running:
            return None
        screen, area = self.screen, pane.content_region
        if screen._layout_required or screen._scroll_required or screen.size != self.size:
            return None
        for widget, (region, clip) in screen._compositor.visible_widgets.items():  # front to back
            if widget is pane:
                return area.offset if clip.contains_region(area) else None
            if region.overlaps(area):
                return None
        return None


def share_process() -> None:
    """Mend what Textual keeps for the whole process, and share what each app would work out."""
    # Styles and blank strips are shared, and would keep the colour codes of their first user.
    Strip.render = _ansi  # type: ignore[method-assign, assignment]
    # Its cache is keyed by `self` too, and would keep the drawn lines of 1024 dead widgets.
    StylesCache.get_inner_outer = staticmethod(_inner_and_outer)  # type: ignore[assignment]
    Stylesheet._parse_rules = _shared_rules  # type: ignore[method-assign, assignment]


def _ansi(segments: Iterable[Segment], console: Console) -> str:
    depth = console._color_system or ColorSystem.STANDARD
    output, current = [], ""
    for text, style, _ in segments:
        codes = "" if style is None else Strip.render_ansi(style, depth)
        output.append(text if codes == current else f"\x1b[0;{codes or 0}m{text}")
        current = codes
    return "".join(output) + ("\x1b[m" if current else "")


def _shared_rules(sheet: Stylesheet, css: str, **source: Any) -> list[RuleSet]:
    """Parsing the same style sheets again would be a third of what a login costs."""
    of_theme = _rules_by_theme.setdefault(frozenset(sheet._variables.items()), {})
    key = (css, *source.items())
    if key not in of_theme:
        of_theme[key] = _parse_rules(sheet, css, **source)
    return of_theme[key]
