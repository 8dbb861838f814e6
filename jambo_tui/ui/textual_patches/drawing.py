"""Patches for drawing: less output and less work for each key, and the widths of characters."""

import functools
import unicodedata
from collections.abc import Callable, Iterable

from rich import cells
from rich.color import ColorSystem
from rich.console import Console, RenderableType
from rich.control import Control
from rich.segment import Segment
from rich.style import Style
from textual._compositor import ChopsUpdate
from textual.app import App
from textual.filter import ANSIToTruecolor
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from jambo_tui.text import ansi
from jambo_tui.text.spans import Span

_SIDES = ("top", "right", "bottom", "left")
# With any of these, Textual does more to a widget's lines than filter them.
_DECORATIONS = {
    *(f"{kind}_{side}" for kind in ("border", "outline") for side in _SIDES),
    *("padding", "hatch", "tint", "text_opacity"),
}

_Places = dict[Widget, tuple[Region, Region]]  # each one's region, and what clips it

NamedStyle = Callable[[str], Style]

_load_cell_table = cells.load_cell_table  # type: ignore[attr-defined]


class _TrimmedUpdate(ChopsUpdate):
    def render_segments(self, console: Console) -> str:
        output = []
        for y, start, stop in self.spans:
            for end, (x, strip) in zip(self.chop_ends[y], self.chops[y].items(), strict=False):
                if strip is None or x >= stop or end <= start:
                    continue
                # A cut could halve a wide character, so such a line goes whole.
                if len(strip.text) == strip.cell_length:
                    strip, x = strip.crop(max(0, start - x), min(end, stop) - x), max(x, start)
                output += [Control.move_to(x, y).segment.text, strip.render(console)]
        return "".join(output)


class MinimalRepaintApp(App[None]):
    """Sends only the cells that changed. Textual starts each line at its widget's left edge."""

    def _display(self, screen: Screen[object], renderable: RenderableType | None) -> None:
        if isinstance(renderable, ChopsUpdate):
            renderable = _TrimmedUpdate(renderable.chops, renderable.spans, renderable.chop_ends)
        super()._display(screen, renderable)


class DirectDrawWidget(Widget):
    """Can draw and lay out without the compositor, which would triple the time for a key."""

    _placement: object = None  # the compositor's, which is a new object after every layout
    _unobscured: Region | None = None

    @property
    def is_undecorated(self) -> bool:
        rules = self.styles.base._rules.keys() | self.styles.inline._rules.keys()
        return rules.isdisjoint(_DECORATIONS) and self.opacity == 1

    def unobscured_area(self) -> Region | None:
        """Where its content is on the terminal, or None if something may lie over it."""
        if (visible := self._visible_widgets()) is None:
            return None
        if (placement := visible.get(self)) is not self._placement:
            self._placement, self._unobscured = placement, self._area_among(visible)
        return self._unobscured

    def can_lay_out_directly(self) -> bool:
        """Whether it shows nothing but its children, and they nothing but their content."""
        if (visible := self._visible_widgets()) is None:
            return False
        others = {widget: place for widget, place in visible.items() if widget.parent is not self}
        return self._area_among(others) is not None and all(
            isinstance(each, DirectDrawWidget) and each.is_undecorated
            for each in (self, *self.children)
        )

    def lay_out_directly(self) -> None:
        """Put its children in their places at once. They get no event, and are not drawn."""
        compositor = self.screen._compositor
        dirty = compositor._dirty_regions.copy()
        self._clear_arrangement_cache()
        _, shown, resized = compositor.reflow(self.screen, compositor.size)
        compositor._dirty_regions = dirty
        for widget in shown | resized:
            place = compositor.find_widget(widget)
            widget._size_updated(place.region.size, place.virtual_size, place.container_size, False)

    def draw_directly(self, output: str) -> None:
        if (driver := self.app._driver) is not None:
            driver.write(output)
        self._styles_cache.clear()  # for the next time that the compositor draws it

    def flush_drawing(self) -> None:
        """Send what has been drawn now. A server would first serve all others who are waiting."""
        if (driver := self.app._driver) is not None:
            driver.flush()

    def _visible_widgets(self) -> _Places | None:
        """Those of the top screen, front to back; or None while they are about to change."""
        app = self.app
        if app._batch_count or not app._running or not app._screen_stack:
            return None
        screen = app.screen
        if screen._layout_required or screen._scroll_required:
            return None
        return screen._compositor.visible_widgets

    def _area_among(self, visible: _Places) -> Region | None:
        area = self.content_region
        for widget, (region, clip) in visible.items():
            if widget is self:
                return area if clip.contains_region(area) else None
            if region.overlaps(area):
                return None
        return None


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


def render_strip(strip: Strip, console: Console) -> str:
    """Replaces `Strip.render`, which caches the colour codes of the first client to draw it."""
    return ansi.joined(_encode(strip, _depth_of(console)))


@functools.cache
def common_widths(unicode_version: str = "auto") -> cells.CellTable:
    """Widths as most terminals measure them: one character at a time, as `wcwidth(3)` does.

    Rich gives the spacing vowel signs of Indic scripts no cell, which would cut names short.
    """
    table = _load_cell_table(unicode_version)
    widths = [entry for entry in table.widths if entry[2]]
    widths += [
        (code, code, 0)
        for first, last, width in table.widths
        if not width
        for code in range(first, last + 1)
        if unicodedata.category(chr(code)) != "Mc"
    ]
    return table._replace(widths=sorted(widths), narrow_to_wide=frozenset())
