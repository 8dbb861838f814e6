"""Drawing a card at any size, from 8 columns by 5 rows up. With more room, it shows more."""

import functools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from textual.geometry import Region

from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.core.card import Card
from jambo_tui.text import notation
from jambo_tui.text.spans import Span, cut, first_fitting, join, wrap
from jambo_tui.ui.cards.pictures import CARD_EMBLEMS, WARE_PICTURES
from jambo_tui.ui.toolkit.canvas import DASHED, HEAVY, ROUND, Canvas

NARROWEST = 10


@dataclass(frozen=True)
class Look:
    """Each of these shows in a card's shape or letters as well as in its colour."""

    key: str = ""
    count: int = 1
    selected: bool = False
    playable: bool = True
    fresh: bool = False
    owned: tuple[str, ...] | None = None  # the wares that its holder has, to tick off


def width_for(height: int) -> int:
    """The width at which a card of this height looks best."""
    return max(14, min(2 * height + 1, 32))


def draw_card(canvas: Canvas, region: Region, name: str, look: Look) -> None:
    canvas.paste(region.x, region.y, _render(name, look, region.width, region.height))


@functools.lru_cache(maxsize=512)
def _render(name: str, look: Look, width: int, height: int) -> Canvas:
    canvas = Canvas(width, height)
    region, card, style = canvas.area, CARD_BY_NAME[name], notation.style_of(name)
    edges = HEAVY if look.selected else ROUND if look.playable else DASHED
    _frame(canvas, region, look, edges, style)
    face = region.shrink((1, 1, 1, 1))
    if isinstance(card, WareCard):
        _ware_face(canvas, face, card, look)
        footer = _prices(card, face.width)
    else:
        _effect_face(canvas, face, card, style, look.playable)
        kind = "reaction" if card.is_reaction else card.kind
        footer = first_fitting(face.width, [(f" {kind} ", style)], [(kind[: face.width], style)])
    canvas.centre(face, region.bottom - 1, footer)
    return canvas


def draw_back(canvas: Canvas, region: Region) -> None:
    canvas.box(region, ROUND, "secondary")
    for y in range(region.y + 1, region.bottom - 1):
        pattern = ("◆◇" * region.width)[y % 2 :][: region.width - 2]
        canvas.text(region.x + 1, y, pattern, "secondary")


def _frame(canvas: Canvas, region: Region, look: Look, edges: str, style: str) -> None:
    edge_style = "accent strong" if look.selected else style if look.playable else "faint"
    canvas.box(region, edges, edge_style)
    canvas.text(region.x + 1, region.y, look.key, "key")
    copies: list[Span] = [(f"×{look.count}", "strong")] if look.count > 1 else []
    marks = first_fitting(
        region.width - 3,
        [("new", "good strong"), *copies] if look.fresh else copies,
        [("+", "good strong"), *copies],
    )
    canvas.write(region.right - 1 - sum(len(text) for text, _ in marks), region.y, marks)


def _effect_face(canvas: Canvas, face: Region, card: Card, style: str, playable: bool) -> None:
    words = _title_rows(card.title, face.width)
    band = f"{style} chip" if playable else f"{style} strong"
    for offset, word in enumerate(words):
        canvas.text(face.x, face.y + offset, cut(word, face.width).center(face.width), band)
    body = face.shrink((len(words), 0, 0, 0))
    emblem = CARD_EMBLEMS[card.name]
    has_emblem = body.height >= len(emblem) and body.width >= max(map(len, emblem))
    spare = body.height - (len(emblem) if has_emblem else 0)
    text = _text_rows(card, "" if playable else "muted", body.width - (body.width > 22) * 2, spare)
    gap = min(1, (spare - len(text)) // 2) if text and has_emblem else 0
    y = body.y + (spare - len(text) - gap) // 2
    if has_emblem:
        canvas.picture(body, y, emblem, style if playable else "muted")
        y += len(emblem) + gap
    for offset, row in enumerate(text):
        canvas.centre(body, y + offset, row)


def _text_rows(card: Card, style: str, width: int, height: int) -> list[list[Span]]:
    """The card's text if there is room for it, or else its gist, or nothing."""
    for words in (card.text, card.gist):
        rows = wrap([(words, style)], width)
        if len(rows) <= height and max(map(len, words.split())) <= width:
            return rows
    return []


def _title_rows(title: str, width: int) -> list[str]:
    if len(title) <= width:
        return [title]
    rows: list[str] = []
    for word in title.split():
        half = (len(word) + 1) // 2
        rows += [word] if len(word) <= width else [f"{word[:half]}-", word[half:]]
    return rows if len(rows) <= 3 else title.split()


def _ware_face(canvas: Canvas, face: Region, card: WareCard, look: Look) -> None:
    wares = _ticked([ware.name for ware in card.wares], look.owned)
    ware_rows = [wares[start : start + 3] for start in range(0, len(wares), 3)]
    if face.width >= 17 and face.height >= 4 * len(ware_rows):
        top = face.y + (face.height - 4 * len(ware_rows) + 1) // 2
        for number, row_wares in enumerate(ware_rows):
            _ware_row(canvas, Region(face.x, top + 4 * number, face.width, 4), row_wares)
        return
    if len(wares) == 3 and face.width >= 12 and face.height >= 6:
        _ware_column(canvas, face, wares)
        return
    per_row = len(wares) // 3
    for row in range(3):
        labels = [_label(*ware, face.width // per_row) for ware in wares[row::3]]
        gap = " " if face.width > 6 and face.width != 8 else ""
        canvas.centre(face, face.y + (face.height - 3) // 2 + row, join((gap, ""), labels))


def _ware_row(canvas: Canvas, region: Region, wares: list[tuple[str, bool | None]]) -> None:
    pitch = min(8, (region.width + 1) // 3)
    left = region.x + (region.width - 2 * pitch - 5) // 2
    for place, (ware, owned) in enumerate(wares):
        column = Region(left + place * pitch, region.y, 5, 4)
        canvas.picture(column, column.y, WARE_PICTURES[ware], ware)
        canvas.centre(column, column.y + 2, [_letters(ware, owned, padded=True)])
        canvas.centre(column, column.y + 3, [("✓" if owned else "", "good strong")])


def _ware_column(canvas: Canvas, face: Region, wares: list[tuple[str, bool | None]]) -> None:
    pitch = 3 if face.height >= 8 else 2
    x, top = face.x + (face.width - 12) // 2, face.y + (face.height - 2 * pitch - 2) // 2
    for place, (ware, owned) in enumerate(wares):
        y = top + place * pitch
        canvas.picture(Region(x, y, 5, 2), y, WARE_PICTURES[ware], ware)
        tick = ("✓" if owned else "", "good strong")
        canvas.write(x + 6, y + 1, [_letters(ware, owned, padded=True), tick])


def _ticked(wares: list[str], owned: Sequence[str] | None) -> list[tuple[str, bool | None]]:
    """Each ware, and whether its holder has one for it; None where nobody holds the card."""
    if owned is None:
        return [(ware, None) for ware in wares]
    left = Counter(owned)
    ticked: list[tuple[str, bool | None]] = []
    for ware in wares:
        ticked.append((ware, left[ware] > 0))
        left[ware] -= 1
    return ticked


def _letters(ware: str, owned: bool | None, padded: bool) -> Span:
    letters = notation.WARE_LETTERS[ware]
    return f" {letters} " if padded else letters, f"{ware} chip" if owned else f"{ware} strong"


def _label(ware: str, owned: bool | None, width: int) -> list[Span]:
    tick = ("✓", "good strong") if owned else (" ", "")
    return list(
        first_fitting(
            width,
            [("  ", ""), _letters(ware, owned, padded=True), (" ", ""), tick],
            [_letters(ware, owned, padded=False), tick],
            [_letters(ware, owned, padded=False)],
        )
    )


def _prices(card: WareCard, width: int) -> Sequence[Span]:
    buy, sell = (str(card.buy_price), "gold strong"), (str(card.sell_price), "gold strong")
    return first_fitting(
        width,
        [(" buy ", "muted"), buy, (" · sell ", "muted"), sell, (" ", "")],
        [("buy ", "muted"), buy, (" sell ", "muted"), sell],
        [(" ", ""), buy, (" / ", "muted"), sell, (" ", "")],
        [buy, ("/", "muted"), sell],
    )
