"""Text as it is read out: `TEA·TEA·SLK` is `tea-tea-silk`, and `+4` is `plus 4`."""

from collections.abc import Iterable

from jambo_tui.page import Text
from jambo_tui.text import notation
from jambo_tui.text.spans import in_words


def spoken(text: Text) -> str:
    return " ".join(in_words(text).split())


def sentence(text: str) -> str:
    """With a full stop, at which a screen reader pauses."""
    return text if not text or text.removesuffix('"').endswith(tuple(".?!:")) else f"{text}."


def cards(names: Iterable[str | None]) -> str:
    return spoken(notation.cards(names)) or "none"


def wares(names: Iterable[str]) -> str:
    return spoken(notation.counted_wares(names)) or "none"
