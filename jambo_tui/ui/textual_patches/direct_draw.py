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
from jambo_tui.ui.textual_patches.first_frame import settling

# With any of these, Textual does more to a widget's lines than filter them.
_DECORATIONS = frozenset(
    [
        f"{kind}_{side}"
        for kind in ("border", "outline")
        for side in ("top", "right", "bottom", "left")
    ]
    + ["padding", "hatch", "tint", "text_opacity"]
)

NamedStyle = Callable[[str], Style]
_Places = dict[Widget, tuple[Region, Region]]  # each one's region, and what clips it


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


class DirectDrawWidget(Widget):
    """Sends its changes past the compositor, which takes twice as long as all else for a key."""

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
        if screen._layout_required or screen._scroll_required or screen in settling:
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
