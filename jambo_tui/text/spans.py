"""Styled text. A style is one or more names from `styles/theme.tcss`, such as `tea chip`."""

import re
from collections.abc import Iterable, Sequence

from rich.cells import cached_cell_len, cell_len, set_cell_size

Span = tuple[str, str]  # text, style
Spans = Sequence[Span]


class Term(str):
    """Text in a screen's notation, such as `TEA` or `+4`, with the words that it stands for.

    It goes wherever a string does. An f-string keeps only the notation, so use `concat`.
    """

    words: str  # empty for decoration, such as a bar or a tick
    card: str  # the card that it names or is a part of, if any
    ware: str

    def __new__(cls, shown: str, words: str = "", card: str = "", ware: str = "") -> "Term":
        term = super().__new__(cls, shown)
        term.words, term.card, term.ware = words, card, ware
        return term


DOT = Term(" · ", ". ")  # between the parts of a title
ARROW = Term(" → ", " to ")
ELLIPSIS = Term("…")


def in_words(text: str | Spans) -> str:
    if isinstance(text, str):
        return text.words if isinstance(text, Term) else text
    return "".join(in_words(piece) for piece, _ in text)


def concat(*texts: str) -> str:
    return Term("".join(texts), "".join(map(in_words, texts)))


def signed(amount: int) -> str:
    return Term(f"{amount:+}", f"{'minus' if amount < 0 else 'plus'} {abs(amount)}")


def percentage(share: float) -> str:
    return Term(f"{round(100 * share)}%", f"{round(100 * share)} percent")


_RUNS = re.compile(r" +|[^ ]+")


def width_of(spans: Spans) -> int:
    width = 0
    for text, _ in spans:
        width += len(text) if text.isascii() else cached_cell_len(text)
    return width


def cut(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def join(separator: Span, groups: Iterable[Spans]) -> list[Span]:
    return [span for group in groups for span in (separator, *group)][1:]


def first_fitting(width: int, *wordings: Spans) -> Spans:
    """The first wording that fits, or else the last."""
    for spans in wordings:
        if width_of(spans) <= width:
            return spans
    return wordings[-1]


def wrap(spans: Spans, width: int, indent: int = 0) -> list[list[Span]]:
    """Break into rows at spaces. Rows after the first are indented."""
    rows: list[list[Span]] = [[]]
    used = 0
    for word in _words(spans):
        size = width_of(word)
        is_space = word[0][0].isspace()
        if used + size > width and not is_space and used > indent:
            while rows[-1] and rows[-1][-1][0].isspace():
                rows[-1].pop()
            rows.append([(" " * indent, "")])
            used = indent
        rows[-1] += word
        used += size
    return rows


def _words(spans: Spans) -> list[list[Span]]:
    """Runs of spaces, and runs of all else, which may change style on the way."""
    words: list[list[Span]] = []
    for text, style in spans:
        for piece in _RUNS.findall(text):
            if words and piece[0] != " " and words[-1][-1][0][0] != " ":
                words[-1].append((piece, style))
            else:
                words.append([(piece, style)])
    return words


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
