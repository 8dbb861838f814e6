"""The marks in the program's own texts. Nothing from a user or a file goes through here."""

import re

from jambo_tui.text import notation
from jambo_tui.text.spans import Span

_MARKED = re.compile(r"(\*.+?\*|`.+?`|<.+?>)")


def parse_markup(text: str, style: str = "") -> list[Span]:
    """Reads *a term*, a `key`, a <card>, and a <ware>'s symbol, which goes before its name."""
    spans: list[Span] = []
    for place, piece in enumerate(_MARKED.split(text)):
        inner = piece[1:-1]
        if place % 2 == 0:
            spans.append((piece, style))
        elif piece[0] == "*":
            spans.append((inner, f"{style} strong"))
        elif piece[0] == "`":
            spans.append((inner, "key"))
        else:
            spans += (
                [notation.ware(inner, 0)]
                if inner in notation.WARE_LETTERS
                else notation.card(inner)
            )
    return spans
