"""What panes and screens may ask of the app: its styles, its settings and its toasts."""

import os
from collections.abc import Sequence
from typing import ClassVar

from rich.style import Style
from textual.filter import LineFilter
from textual.widget import Widget

from jambo_tui.app.session import Session
from jambo_tui.paths import STYLES
from jambo_tui.settings import Settings
from jambo_tui.text.sanitize import printable
from jambo_tui.ui.textual_patches.apps import patch_process
from jambo_tui.ui.textual_patches.drawing import SpanRenderer
from jambo_tui.ui.theme import TERMINAL, THEMES, AsciiFilter, PaleTextFilter, in_256_colours
from jambo_tui.ui.toolkit.input_routing import InputRoutingApp

_STYLES = (
    "strong chip marked key muted faint primary secondary accent gold good bad warning wood awning "
    "trinket hide tea silk fruit salt ware person animal utility qr-code"
)


class BaseApp(InputRoutingApp):
    COMPONENT_CLASSES: ClassVar[set[str]] = {f"style--{name}" for name in _STYLES.split()}

    def __init__(self, session: Session, ascii_only: bool) -> None:
        patch_process()
        self._named_styles: dict[str, Style] = {}
        self._span_renderers: dict[object, SpanRenderer] = {}
        # With NO_COLOR, this has Textual drop colours rather than turn them grey.
        colourless = True if "NO_COLOR" in os.environ else None
        # Of two equally specific rules the later wins, so the shared sheet comes first.
        sheets = sorted(STYLES.glob("*.tcss"), key=lambda path: (path.stem != "toolkit", path))
        super().__init__(css_path=[*sheets], ansi_color=colourless)
        self.session = session
        self._ascii_only = ascii_only
        self._ascii_filter = AsciiFilter()
        self._pale_text_filter = PaleTextFilter()
        self._was_ascii = self.is_ascii
        self.animation_level = "none"
        has_256_colours = self.console.color_system == "256"
        for theme in THEMES:
            self.register_theme(in_256_colours(theme) if has_256_colours else theme)
        self.theme = self._theme_name()

    @property
    def settings(self) -> Settings:
        return self.session.settings

    @property
    def is_ascii(self) -> bool:
        return self._ascii_only or self.settings.ascii

    @property
    def ignored_settings(self) -> frozenset[str]:
        overridden = {"theme": self._has_few_colours, "ascii": self._ascii_only}
        return frozenset(name for name in overridden if overridden[name])

    def apply_settings(self) -> None:
        self.theme = self._theme_name()
        if self.is_ascii != self._was_ascii:
            self._was_ascii = self.is_ascii
            self._redraw()

    async def run_pending(self) -> None:
        await self.session.run_pending()

    def tell(self, text: str) -> None:
        self.clear_notifications()
        self.notify(printable(text), timeout=2.5, markup=False)

    def warn(self, text: str) -> None:
        self.notify(printable(text), severity="warning", timeout=8, markup=False)

    def alert(self, text: str, is_urgent: bool = False, address: str = "") -> None:
        self.notify(printable(text), timeout=60 if is_urgent else 8, markup=False)

    def named_style(self, names: str) -> Style:
        if names not in self._named_styles:
            parts = [self.get_component_styles(f"style--{name}") for name in names.split()]
            self._named_styles[names] = sum((part.partial_rich_style for part in parts), Style())
        return self._named_styles[names]

    def span_renderer_for(self, pane: Widget) -> SpanRenderer:
        colours = pane.rich_style, pane.background_colors[1]
        if colours not in self._span_renderers:
            self._span_renderers[colours] = SpanRenderer(pane)
        return self._span_renderers[colours]

    def refresh_css(self, animate: bool = True) -> None:
        super().refresh_css(animate)
        self._named_styles.clear()
        self._redraw()  # some lines have just been drawn in the old styles

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        if self.theme == TERMINAL.name:
            filters = [*filters, self._pale_text_filter]
        return [*filters, self._ascii_filter] if self.is_ascii else filters

    def _redraw(self) -> None:
        self._span_renderers.clear()
        for screen in self.screen_stack:
            for widget in screen.walk_children(with_self=True):
                widget.refresh()

    @property
    def _has_few_colours(self) -> bool:
        return self.no_color or self.console.color_system not in ("truecolor", "256")

    def _theme_name(self) -> str:
        return TERMINAL.name if self._has_few_colours else self.settings.theme
