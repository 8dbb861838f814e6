"""The marks in the program's own texts. Nothing from a user or a file goes through here."""

import re

from jambo_tui.ui import naming
from jambo_tui.ui.spans import Span

_MARKED = re.compile(r"(\*.+?\*|`.+?`|<.+?>)")


def prose(text: str, ink: str = "") -> list[Span]:
    """Reads *a term*, a `key`, and the name of a <ware> or <card>."""
    spans: list[Span] = []
    for place, piece in enumerate(_MARKED.split(text)):
        inner = piece[1:-1]
        if place % 2 == 0:
            spans.append((piece, ink))
        elif piece[0] == "*":
            spans.append((inner, f"{ink} strong"))
        elif piece[0] == "`":
            spans.append((inner, "key"))
        else:
            spans += [naming.ware(inner)] if inner in naming.WARE_LETTERS else naming.card(inner)
    return spans
