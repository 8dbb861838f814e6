"""Pieces of the table's HTML, kept by their inputs and shared between all visitors."""

from collections.abc import Hashable
from functools import lru_cache

from markupsafe import Markup

from jambo_tui.server.web.rendering import render


@lru_cache(maxsize=4096)
def fragment(template: str, /, **values: Hashable) -> Markup:
    """Pass spans as HTML: two that look alike are equal, though they may be read out apart."""
    return Markup(render(f"table/{template}.html", **values))
