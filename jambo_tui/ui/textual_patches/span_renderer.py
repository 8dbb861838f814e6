"""Turning what is painted into text for one client's terminal."""

from collections.abc import Callable, Iterable

from rich.color import ColorSystem
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual.filter import ANSIToTruecolor
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from jambo_tui.text import ansi
from jambo_tui.text.spans import Span

NamedStyle = Callable[[str], Style]


class SpanRenderer:
    """Renders spans as the compositor would, for any pane with the colours that this one has."""

    def __init__(self, pane: Widget) -> None:
        self._base, self._background = pane.rich_style, pane.background_colors[1]
        self._filters, self._depth = pane.get_line_filters(), _depth_of(pane.app.console)
        self._ignores_text = all(isinstance(each, ANSIToTruecolor) for each in self._filters)
        # By the name of a style. The last two only while the filters ignore the text.
        self._styles = {"": self._base}
        self._filtered_styles: dict[str, Style | None] = {}
        self._codes: dict[str, str] = {}

    def segments(self, spans: list[Span], named_style: NamedStyle) -> list[Segment]:
        """Before the app's line filters."""
        for _, name in spans:
            if name not in self._styles:
                self._styles[name] = self._base + named_style(name)
        return [Segment(text, self._styles[name]) for text, name in spans]

    def filtered(self, spans: list[Span], named_style: NamedStyle) -> list[Segment]:
        if not self._ignores_text:
            return self._filter(self.segments(spans, named_style))
        styles = self._filtered_styles
        for text, name in spans:
            if name not in styles:
                styles[name] = self._filter(self.segments([(text, name)], named_style))[0].style
        return [Segment(text, styles[name]) for text, name in spans]

    def output(self, stretches: list[ansi.Stretch], area: Region, named_style: NamedStyle) -> str:
        def encode(spans: list[Span]) -> list[ansi.Encoded]:
            return _encode(self.filtered(spans, named_style), self._depth)

        codes = self._codes if self._ignores_text else None
        return ansi.encode_stretches(stretches, area.x, area.y, encode, codes)

    def _filter(self, segments: list[Segment]) -> list[Segment]:
        for line_filter in self._filters:
            segments = line_filter.apply(segments, self._background)
        return segments


def _depth_of(console: Console) -> ColorSystem:
    return console._color_system or ColorSystem.STANDARD


def _encode(segments: Iterable[Segment], depth: ColorSystem) -> list[ansi.Encoded]:
    return [
        (text, "" if style is None else Strip.render_ansi(style, depth))
        for text, style, _ in segments
    ]


def _ansi(segments: Iterable[Segment], console: Console) -> str:
    return ansi.joined(_encode(segments, _depth_of(console)))


# Styles and blank strips are shared, and would keep the colour codes of their first user.
PATCHES = ((Strip, "render", _ansi),)
