"""Drawing and laying out past the compositor, which takes twice as long as all else for a key."""

from textual.geometry import Region
from textual.widget import Widget

from jambo_tui.ui.textual_patches.first_frame import settling

_SIDES = ("top", "right", "bottom", "left")
# With any of these, Textual does more to a widget's lines than filter them.
_DECORATIONS = {
    *(f"{kind}_{side}" for kind in ("border", "outline") for side in _SIDES),
    *("padding", "hatch", "tint", "text_opacity"),
}

_Places = dict[Widget, tuple[Region, Region]]  # each one's region, and what clips it


class DirectDrawWidget(Widget):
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
