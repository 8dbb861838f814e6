"""How wares, cards and gold are written on screen."""

from collections import Counter
from collections.abc import Iterable

from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.text.narration import Line, Mention
from jambo_tui.text.spans import Span, join

WARE_LETTERS = {
    "trinket": "TRK",
    "hide": "HID",
    "tea": "TEA",
    "silk": "SLK",
    "fruit": "FRT",
    "salt": "SLT",
}


def ware(name: str) -> Span:
    return WARE_LETTERS[name], f"{name} strong"


def wares(names: Iterable[str]) -> list[Span]:
    return join((" ", ""), [[ware(name)] for name in names])


def counted_wares(names: Iterable[str]) -> list[Span]:
    groups = [[ware(name), _times(count)] for name, count in Counter(names).items()]
    return join((" ", ""), groups)


def by_kind(names: Iterable[str]) -> list[str]:
    """Wares in the order in which stands and the supply show them."""
    return sorted(names, key=list(WARE_LETTERS).index)


def card(name: str) -> list[Span]:
    design = CARD_BY_NAME[name]
    if isinstance(design, WareCard) and len(design.wares) == 3:
        return join(("·", "muted"), [[ware(kind.name)] for kind in design.wares])
    return [(design.title, f"{style_of(name)} strong")]


def cards(names: Iterable[str | None]) -> list[Span]:
    counts = Counter(names)
    hidden = counts.pop(None, 0)
    groups = [[*card(name), _times(count)] for name, count in counts.items() if name is not None]
    if hidden:
        groups.append([(f"{hidden} unseen", "muted")])
    return join((", ", ""), groups)


def style_of(card_name: str) -> str:
    kind = CARD_BY_NAME[card_name].kind
    return "wood" if kind == "stand" else kind


def gold(amount: int) -> Span:
    return f"{amount:+}", "good strong" if amount > 0 else "bad strong"


def sentence(line: Line, style: str = "") -> list[Span]:
    """A log line without its gold."""
    spans: list[Span] = []
    for part in line.parts:
        if not isinstance(part, Mention):
            spans.append((part, style))
        else:
            spans += card(part.name) if part.kind == "card" else [ware(part.name)]
    return spans


def with_gold(line: Line) -> list[Span]:
    spans = sentence(line, "muted" if line.kind == "rule" else "")
    return [*spans, (": ", ""), gold(line.gold), (" gold", "")] if line.gold else spans


def _times(count: int) -> Span:
    return f"×{count}" if count > 1 else "", "muted"
