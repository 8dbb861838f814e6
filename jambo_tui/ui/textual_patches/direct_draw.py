"""Turning what is painted into text for one client's terminal."""

from collections.abc import Callable, Iterable
from itertools import chain

from rich.color import ColorSystem
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual.app import App
from textual.filter import ANSIToTruecolor
from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.widget import Widget

from jambo_tui.text.spans import Spans
from jambo_tui.ui.textual_patches.first_frame import settling

Encoded = tuple[str, str]  # text, and the codes of its colours and attributes


class SpanEncoder:
    """Encodes a pane's spans as the compositor would, for as long as the pane's styles last."""

    def __init__(self, pane: Widget) -> None:
        self._filters, self._background = pane.get_line_filters(), pane.background_colors[1]
        self._depth = _depth_of(pane.app.console)
        self._ignores_text = all(isinstance(each, ANSIToTruecolor) for each in self._filters)
        self._codes: dict[str, str] = {}  # by the name of a style

    def encode(self, spans: Spans, style_of: Callable[[str], Style]) -> list[Encoded]:
        if not self._ignores_text:
            return self._filter([Segment(text, style_of(name)) for text, name in spans])
        codes = self._codes
        for text, name in spans:
            if name not in codes:
                ((_, codes[name]),) = self._filter([Segment(text, style_of(name))])
        return [(text, codes[name]) for text, name in spans]

    def _filter(self, segments: list[Segment]) -> list[Encoded]:
        for line_filter in self._filters:
            segments = line_filter.apply(segments, self._background)
        return _encode(segments, self._depth)


class DirectDrawMixin(App[None]):
    def draw_directly(
        self, pane: Widget, stretches: list[Region], encode: Callable[[Region], list[Encoded]]
    ) -> bool:
        """Send a pane's changes past the compositor, which takes twice as long as all else that
        a key causes. Returns False if something may lie over the pane."""
        origin = self._unobscured_origin(pane)
        if origin is None or self._driver is None:
            return False
        # Stretches in one style, such as the sides of a card, share its colour codes.
        by_codes: dict[str, list[Encoded]] = {}
        for stretch in stretches:
            pieces = encode(stretch)
            place = f"\x1b[{origin.y + stretch.y + 1};{origin.x + stretch.x + 1}H"
            codes = pieces[0][1]
            by_codes.setdefault(codes, []).extend([(place, codes), *pieces])
        self._driver.write(_joined(chain.from_iterable(by_codes.values())))
        pane._styles_cache.clear()  # for the next time that the compositor draws it
        return True

    def _unobscured_origin(self, pane: Widget) -> Offset | None:
        if self._batch_count or not self._running or self.screen in settling:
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


def _depth_of(console: Console) -> ColorSystem:
    return console._color_system or ColorSystem.STANDARD


def _encode(segments: Iterable[Segment], depth: ColorSystem) -> list[Encoded]:
    return [
        (text, "" if style is None else Strip.render_ansi(style, depth))
        for text, style, _ in segments
    ]


def _joined(pieces: Iterable[Encoded]) -> str:
    output, current = [], ""
    for text, codes in pieces:
        output.append(text if codes == current else f"\x1b[0;{codes or 0}m{text}")
        current = codes
    return "".join(output) + ("\x1b[m" if current else "")


def _ansi(segments: Iterable[Segment], console: Console) -> str:
    return _joined(_encode(segments, _depth_of(console)))


# Styles and blank strips are shared, and would keep the colour codes of their first user.
PATCHES = ((Strip, "render", _ansi),)
