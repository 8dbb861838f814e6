"""The screen's notation in whole words: `TEA·TEA·SLK` is `tea-tea-silk`, and `+4` is `plus 4`."""

import re
from collections.abc import Callable, Iterable

from jambo_tui.text import notation
from jambo_tui.text.markup import parse_markup
from jambo_tui.text.spans import Spans

_WARE_NAMES = {letters: name for name, letters in notation.WARE_LETTERS.items()}
_WARE = rf"\b(?:{'|'.join(_WARE_NAMES)})\b"
_LEGEND = "|".join(f"{letters} (?={name})" for letters, name in _WARE_NAMES.items())
_Replacement = str | Callable[[re.Match[str]], str]


def _counted(run: re.Match[str]) -> str:
    return f"{run[1]}×{len(run[0].split())}"


def _unshouted(capitals: re.Match[str]) -> str:
    """A screen reader may spell out a word in capitals."""
    return capitals[0].lower() if capitals.start() else capitals[0].capitalize()


# In this order, since each may rely on those before it.
_REWRITES: list[tuple[re.Pattern[str], _Replacement]] = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (_LEGEND, ""),
        (rf"(?<!·)({_WARE})(?: \1\b)+(?![·×])", _counted),
        (rf"({_WARE}(?:×\d+)?) (?={_WARE})", r"\1, "),
        (rf"(?<!·)({_WARE})×(\d+)", r"\2 \1"),
        (rf"({_WARE})·(?={_WARE})", r"\1-"),
        (r" ?×(\d+)", r" (\1 copies)"),
        (r" · (?=[A-Z])", ". "),
        (r"\s*·\s*", "; "),
        (r"\bLAST( TURN)?\b", _unshouted),
        (r"(?<=[\w%])  +(?=[A-Za-z])", ": "),  # the gap between two columns
        (r"(?<![^\s(])\+(?=\d)", "plus "),
        (r"(?<![^\s(])[-−](?=\d)", "minus "),
        (r"(?<!\S)>(?=\d)", "over "),
        (r"(?<!\S)<(?=\d)", "under "),
        (r"(?<=\d)%", " percent"),
        (r"\s*→\s*", " to "),
        (r",? ?…", ""),
    )
]


def in_words(text: str) -> str:
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return " ".join(re.sub(_WARE, lambda found: _WARE_NAMES[found[0]], text).split())


def spoken(spans: Spans) -> str:
    return in_words("".join(text for text, _ in spans))


def from_markup(text: str) -> str:
    return spoken(parse_markup(text))


def sentence(text: str) -> str:
    """With a full stop, at which a screen reader pauses."""
    return text if not text or text.removesuffix('"').endswith(tuple(".?!:")) else f"{text}."


def cards(names: Iterable[str | None]) -> str:
    return spoken(notation.cards(names)) or "none"


def wares(names: Iterable[str]) -> str:
    return spoken(notation.counted_wares(names)) or "none"
