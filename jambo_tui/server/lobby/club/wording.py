"""How long, and how long ago."""

import time

from jambo_tui.text.spans import plural


def span(seconds: float) -> str:
    """Roughly: `3 days`."""
    for unit, size in (("day", 86_400), ("hour", 3600)):
        if seconds >= size:
            return plural(round(seconds / size), unit)
    return plural(max(1, round(seconds / 60)), "minute")


def ago(moment: float) -> str:
    seconds = time.time() - moment
    return "just now" if seconds < 60 else f"{span(seconds)} ago"
