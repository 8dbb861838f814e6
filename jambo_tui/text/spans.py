"""Styled text. A style is one or more names from `styles/theme.tcss`, such as `tea chip`."""

from collections.abc import Iterable, Sequence

Span = tuple[str, str]  # text, style
Spans = Sequence[Span]


class Term(str):
    """Text in a screen's notation, such as `TEA` or `+4`, with the words that it stands for.

    It goes wherever a string does. An f-string keeps only the notation, so use `concat`.
    """

    words: str  # empty for decoration, such as a bar or a tick
    card: str  # the card that it names or is a part of, if any
    ware: str
    touch: str | None = None  # what a browser shows instead; see `keyed`

    def __new__(cls, shown: str, words: str = "", card: str = "", ware: str = "") -> "Term":
        term = super().__new__(cls, shown)
        term.words, term.card, term.ware = words, card, ware
        return term


DOT = Term(" · ", ". ")  # between the parts of a title
COMMA_DOT = Term(" · ", ", ")
PERCENT = Term("%", " percent")
ARROW = Term(" → ", " to ")
ELLIPSIS = Term("…")


def in_words(text: str | Spans) -> str:
    if isinstance(text, str):
        return text.words if isinstance(text, Term) else text
    return "".join(in_words(piece) for piece, _ in text)


def keyed(text: str, touch: str = "") -> str:
    """Text that assumes a terminal, with what a browser says instead. That may have no keys."""
    term = Term(text, in_words(text))
    term.touch = touch
    return term


def for_touch(text: str) -> str:
    return text.touch if isinstance(text, Term) and text.touch is not None else text


def concat(*texts: str) -> str:
    term = Term("".join(texts), "".join(map(in_words, texts)))
    if any(for_touch(each) is not each for each in texts):
        term.touch = "".join(map(for_touch, texts))
    return term


def signed(amount: int) -> str:
    return Term(f"{amount:+}", f"{'minus' if amount < 0 else 'plus'} {abs(amount)}")


def percentage(share: float) -> str:
    return concat(str(round(100 * share)), PERCENT)


def join(separator: Span, groups: Iterable[Spans]) -> list[Span]:
    return [span for group in groups for span in (separator, *group)][1:]


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def enumeration(words: Sequence[str]) -> str:
    """`a, b and c`."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
