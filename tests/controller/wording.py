"""Reading the table's words back into cards and wares."""

from collections import Counter

from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.text import notation

WARE_BY_LETTERS = {letters: ware for ware, letters in notation.WARE_LETTERS.items()}


def text(spans):
    return "".join(piece for piece, _ in spans)


def texts(lines):
    return [text(line) for line in lines]


CARD_BY_LABEL = {text(notation.card(name)): name for name in CARD_BY_NAME}


def wares_in(words):
    """Of a list of wares, with or without counts."""
    parts = [word.partition("×") for word in words.split()]
    return Counter(WARE_BY_LETTERS[ware] for ware, _, n in parts for _ in range(int(n or 1)))
