"""Pieces of the table's HTML, kept by their inputs and shared between all visitors."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache

from markupsafe import Markup

from jambo_tui.server.web.rendering import render

_KEPT = 1024  # of each template, so that one that seldom repeats pushes no others out


def fragment(template: str, /, **values: Hashable) -> Markup:
    """Pass spans as HTML: two that look alike are equal, though they may be read out apart."""
    return _renderer(template)(**values)


@cache
def _renderer(template: str) -> Callable[..., Markup]:
    @lru_cache(maxsize=_KEPT)
    def rendered(**values: Hashable) -> Markup:
        return Markup(render(f"table/{template}.html", **values))

    return rendered
