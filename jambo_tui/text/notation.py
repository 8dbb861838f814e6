"""How wares, cards, gold and keys are written on a screen, and their words for reading out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.text.markup import pieces
from jambo_tui.text.narration import BETWEEN_WARES, Line, Mention
from jambo_tui.text.spans import Span, Term, join, signed

# A key and what it does. One with no words shares those of the next.
KeyHints = Sequence[tuple[str, str]]
Ticked = tuple[str, bool | None]  # a ware, and whether the card's holder has one for it

_KEY_LABELS = {
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "escape": "esc",
    "minus": "-",
    "plus": "+",
    "slash": "/",
    "percent_sign": "%",
    "question_mark": "?",
    "exclamation_mark": "!",
    "left_square_bracket": "[",
    "right_square_bracket": "]",
}


def key_label(key: str) -> str:
    """Keys go by Textual's names for them."""
    return _KEY_LABELS.get(key, key)


WARE_LETTERS = {
    "trinket": "TRK",
    "hide": "HID",
    "tea": "TEA",
    "silk": "SLK",
    "fruit": "FRT",
    "salt": "SLT",
}
_SILENT_SPACE: Span = (Term(" "), "")


def ware(name: str, count: int = 1) -> Span:
    """A `count` is only said: the screen shows it in the spans that follow."""
    words = name if count == 1 else f"{count} {name}" if count else ""
    return Term(WARE_LETTERS[name], words, ware=name), f"{name} strong"


def ware_name(name: str) -> Span:
    return Term(name, name, ware=name), f"{name} strong"


def wares(names: Iterable[str]) -> list[Span]:
    runs = [_repeated(name, len(list(run))) for name, run in groupby(names)]
    return join((BETWEEN_WARES, ""), runs)


def counted_wares(names: Iterable[str]) -> list[Span]:
    groups = [[ware(name, count), _times(count, "")] for name, count in Counter(names).items()]
    return join((BETWEEN_WARES, ""), groups)


def by_kind(names: Iterable[str]) -> list[str]:
    """Wares in the order in which stands and the supply show them."""
    return sorted(names, key=list(WARE_LETTERS).index)


def ticked_wares(wares: list[str], owned: Sequence[str] | None) -> list[Ticked]:
    """The card's wares, each with whether its holder has one, or None if nobody holds it."""
    if owned is None:
        return [(ware, None) for ware in wares]
    left = Counter(owned)
    ticked: list[Ticked] = []
    for ware in wares:
        ticked.append((ware, left[ware] > 0))
        left[ware] -= 1
    return ticked


def card(name: str) -> list[Span]:
    return list(_CARDS[name])


def cards(names: Iterable[str | None]) -> list[Span]:
    counts = Counter(names)
    hidden = counts.pop(None, 0)
    groups = [
        [*card(name), _times(count, f" ({count} copies)")]
        for name, count in counts.items()
        if name is not None
    ]
    if hidden:
        groups.append([(f"{hidden} unseen", "muted")])
    return join((", ", ""), groups)


def style_of(card_name: str) -> str:
    kind = CARD_BY_NAME[card_name].kind
    return "wood" if kind == "stand" else kind


def gold(amount: int) -> Span:
    return signed(amount), "good strong" if amount > 0 else "bad strong"


def sentence(line: Line, style: str = "") -> list[Span]:
    """A log line without its gold."""
    spans: list[Span] = []
    for part in line.parts:
        if not isinstance(part, Mention):
            spans.append((part, style))
        else:
            spans += card(part.name) if part.kind == "card" else _repeated(part.name, part.times)
    return spans


def with_gold(line: Line) -> list[Span]:
    spans = sentence(line, "muted" if line.kind == "rule" else "")
    return [*spans, (": ", ""), gold(line.gold), (" gold", "")] if line.gold else spans


def parse_markup(text: str, style: str = "") -> list[Span]:
    """A <ware> is only its symbol, which the text follows with its name."""
    spans: list[Span] = []
    for mark, piece in pieces(text):
        if mark == "<":
            spans += [ware(piece, 0)] if piece in WARE_LETTERS else card(piece)
        else:
            spans.append((piece, {"": style, "*": f"{style} strong", "`": "key"}[mark]))
    return spans


def _times(count: int, words: str) -> Span:
    return Term(f"×{count}", words) if count > 1 else "", "muted"


def _repeated(name: str, count: int) -> list[Span]:
    return [ware(name, count), *[_SILENT_SPACE, ware(name, 0)] * (count - 1)]


def _card_spans(name: str) -> list[Span]:
    design = CARD_BY_NAME[name]
    if not isinstance(design, WareCard) or len(design.wares) != 3:
        return [(Term(design.title, design.title, name), f"{style_of(name)} strong")]
    parts = [
        [(Term(WARE_LETTERS[kind.name], kind.name, name, kind.name), f"{kind.name} strong")]
        for kind in design.wares
    ]
    return join((Term("·", "-", name), "muted"), parts)


_CARDS = {name: _card_spans(name) for name in CARD_BY_NAME}
