"""Drawing a card at any size, from 8 columns by 5 rows up. With more room, it shows more."""

import functools
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from textual.geometry import Region, Size

from jambo_tui.art.miniatures import CAPTIONS
from jambo_tui.engine.cards.catalog import CARD_BY_NAME, CARDS
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.core.card import Card
from jambo_tui.text import notation
from jambo_tui.text.notation import Ticked, ticked_wares
from jambo_tui.text.spans import Span, Spans, join
from jambo_tui.ui.cards.pictures import draw_ware, pictures_of
from jambo_tui.ui.toolkit.canvas import (
    DASHED,
    HEAVY,
    ROUND,
    Canvas,
    cut,
    first_fitting,
    width_of,
    wrap,
)

NARROWEST, LOWEST = 10, 5
_WIDEST = 32
_LARGE_PICTURE = Size(18, 8)  # the smallest card that has room for one
_ROW_OF_WARES = 22  # the least width for three large pictures


class Look(NamedTuple):
    """A card's state. Each part shows in its shape or letters as well as in its colour."""

    key: str = ""
    copies: int = 1
    selected: bool = False
    playable: bool = True
    fresh: bool = False
    owned: tuple[str, ...] | None = None  # the wares that its holder has, to tick off
    note: tuple[Span, ...] = ()  # at its foot, if there is room
    # What comes first where there is no room for both the text and the picture.
    stress: Literal["text", "picture"] | None = None


def width_for(height: int) -> int:
    """The width at which a card of this height looks best."""
    return max(14, min(2 * height + 1, 26))


@functools.lru_cache(maxsize=512)
def width_to_read(name: str, height: int) -> int:
    """Wider than `width_for`, if that lets the card show its text, and its picture too."""
    card = CARD_BY_NAME[name]
    if isinstance(card, WareCard):
        return max(width_for(height), _ROW_OF_WARES if height >= _LARGE_PICTURE.height else 0)
    usual = max(width_for(height), _LARGE_PICTURE.width if height >= _LARGE_PICTURE.height else 0)
    rows = height - 3 - pictures_of(name, "", is_ascii=True)[0].height
    if rows < 1:  # no picture leaves room for words
        rows = height - 3
    widths = range(usual, _WIDEST + 1)
    return next((each for each in widths if _fitted([(card.text, "")], each - 2, rows)), usual)


def draw_card(canvas: Canvas, region: Region, name: str, look: Look) -> None:
    canvas.paste(region.x, region.y, _render(name, look, *region.size, canvas.is_ascii))


@functools.lru_cache(maxsize=2048)
def _render(name: str, look: Look, width: int, height: int, is_ascii: bool) -> Canvas:
    canvas = Canvas(width, height, is_ascii)
    region, card, style = canvas.area, CARD_BY_NAME[name], notation.style_of(name)
    # The face takes longest, and is the same for many looks.
    plain = Look(playable=look.playable, owned=look.owned, note=look.note, stress=look.stress)
    canvas.paste(0, 0, _render_face(name, plain, width, height, is_ascii))
    edges = HEAVY if look.selected else ROUND if look.playable else DASHED
    _frame(canvas, region, look, edges, style)
    face = region.shrink((1, 1, 1, 1))
    if isinstance(card, WareCard):
        footer = _prices(card, face.width)
    else:
        kind = "reaction" if card.is_reaction else card.kind
        footer = first_fitting(face.width, [(f" {kind} ", style)], [(kind[: face.width], style)])
    canvas.centre(face, region.bottom - 1, footer)
    return canvas


@functools.lru_cache(maxsize=2048)
def _render_face(name: str, look: Look, width: int, height: int, is_ascii: bool) -> Canvas:
    canvas, card = Canvas(width, height, is_ascii), CARD_BY_NAME[name]
    face = canvas.area.shrink((1, 1, 1, 1))
    if isinstance(card, WareCard):
        _ware_face(canvas, face, card, look)
    else:
        _effect_face(canvas, face, card, look)
    return canvas


@functools.lru_cache(maxsize=4096)
def wares_to_tick(name: str, wares: tuple[str, ...]) -> tuple[str, ...]:
    """Those of a player's wares that a card asks for. No others change its look."""
    card = CARD_BY_NAME[name]
    wanted = [ware.name for ware in card.wares] if isinstance(card, WareCard) else []
    return tuple((Counter(wanted) & Counter(wares)).elements())


def draw_back(canvas: Canvas, region: Region) -> None:
    canvas.box(region, ROUND, "secondary")
    for y in range(region.y + 1, region.bottom - 1):
        pattern = ("◆◇" * region.width)[y % 2 :][: region.width - 2]
        canvas.text(region.x + 1, y, pattern, "secondary")


def _frame(canvas: Canvas, region: Region, look: Look, edges: str, style: str) -> None:
    edge_style = "accent strong" if look.selected else style if look.playable else "faint"
    canvas.box(region, edges, edge_style)
    canvas.text(region.x + 1, region.y, look.key, "key")
    copies: list[Span] = [(f"×{look.copies}", "strong")] if look.copies > 1 else []
    marks = first_fitting(
        region.width - 2 - max(1, len(look.key)),
        [("new", "good strong"), *copies] if look.fresh else copies,
        [("+", "good strong"), *copies],
        copies,
    )
    canvas.write(region.right - 1 - sum(len(text) for text, _ in marks), region.y, marks)


def _effect_face(canvas: Canvas, face: Region, card: Card, look: Look) -> None:
    style, title = notation.style_of(card.name), _title_rows(card.title, face.width)
    band = f"{style} chip" if look.playable else f"{style} strong"
    for y, row in enumerate(title, face.y):
        canvas.text(face.x, y, cut(row, face.width).center(face.width), band)
    body = face.shrink((len(title), 0, 0, 0))
    pictures = pictures_of(card.name, style if look.playable else "faint", canvas.is_ascii)
    picture, spare = _choose_picture(pictures, card, body, look) or (Canvas(0, 0), 0)
    ink, width, height = "" if look.playable else "muted", body.width, body.height - picture.height
    wordings = card.text, card.gist, CAPTIONS.get(card.name, card.gist)
    rows = next(filter(None, (_fitted([(each, ink)], width, height) for each in wordings)), [])
    rows += _fitted(look.note, width, height - len(rows))
    top = min((spare + 2) // 3, height - len(rows))
    canvas.paste_centred(body, body.y + top, picture)
    _draw_rows(canvas, body.shrink((top + picture.height, 0, 0, 0)), rows)


def _choose_picture(
    pictures: Sequence[Canvas], card: Card, body: Region, look: Look
) -> tuple[Canvas, int] | None:
    """The largest that leaves room for words, and the rows that are then to spare.

    The wordiest card of all decides, so that cards of one size look alike.
    """
    for_text, for_gist = _most_rows(body.width)
    wants_text = look.stress == "text" and _fitted([(card.text, "")], *body.size)
    fallback = 0 if look.stress == "picture" else max(2, for_gist)
    for rows in (for_text,) if wants_text else (for_text, fallback):
        for picture in pictures:
            if picture.width <= body.width and picture.height + rows <= body.height:
                return picture, body.height - picture.height - rows
    smallest = pictures[-1]
    spare = body.height - smallest.height
    wordings = [card.text if wants_text else card.gist]
    if not _fitted([(card.text, "")], *body.size):
        wordings.append(CAPTIONS.get(card.name, card.gist))
    is_no_loss = any(_fitted([(each, "")], body.width, spare) for each in wordings)
    return (smallest, 0) if smallest.width <= body.width and spare >= 0 and is_no_loss else None


@functools.cache
def _most_rows(width: int) -> tuple[int, int]:
    """The rows that the longest text takes, and the longest gist."""
    texts, gists = zip(*((card.text, card.gist) for card in CARDS if card.gist), strict=True)

    def most(wordings: Sequence[str]) -> int:
        return max(len(wrap([(words, "")], width)) for words in wordings)

    return most(texts), most(gists)


def _fitted(words: Spans, width: int, height: int) -> list[list[Span]]:
    """All of the words in rows, with a margin if that takes no more of them; or else none."""
    rows = min(wrap(words, width - 2), wrap(words, width), key=len)
    return rows if words and len(rows) <= height and max(map(width_of, rows)) <= width else []


def _draw_rows(canvas: Canvas, area: Region, rows: Sequence[Spans]) -> None:
    for y, row in enumerate(rows, area.y + (area.height - len(rows)) // 2):
        canvas.centre(area, y, row)


def _title_rows(title: str, width: int) -> list[str]:
    if len(title) <= width:
        return [title]
    rows: list[str] = []
    for word in title.split():
        half = (len(word) + 1) // 2
        rows += [word] if len(word) <= width else [f"{word[:half]}-", word[half:]]
    return rows if len(rows) <= 3 else title.split()


def _ware_face(canvas: Canvas, face: Region, card: WareCard, look: Look) -> None:
    wares = ticked_wares([ware.name for ware in card.wares], look.owned)
    grid = _ware_grid(len(wares), face, pictures_of(wares[0][0], "", canvas.is_ascii))
    used = 3 if grid is None else len(wares[:: grid[0]]) * grid[1]
    if note := _fitted(look.note or _lack(wares), face.width, face.height - used):
        face, foot = face.split_horizontal(face.height - len(note))
        _draw_rows(canvas, foot, note)
    if grid is None:
        _ware_labels(canvas, face, wares)
        return
    per_row, height = grid
    gap = int(face.height > used + 1 and len(wares) > per_row)
    y = face.y + (face.height - used - gap + 1) // 2
    for start in range(0, len(wares), per_row):
        pitch = min(10, (face.width + 1) // per_row)
        _ware_row(canvas, Region(face.x, y, face.width, height), wares[start:][:per_row], pitch)
        y += height + gap


def _lack(wares: list[Ticked]) -> list[Span]:
    missing = [ware for ware, owned in wares if owned is False]
    return [("lacks ", "muted"), *notation.counted_wares(missing)] if missing else []


def _ware_grid(count: int, face: Region, samples: Sequence[Canvas]) -> tuple[int, int] | None:
    """How many pictures go in a row, and how high a row is with its letters."""
    for picture in samples:
        height = picture.height + 1
        for per_row in (2, 3) if count == 3 and face.height > 2 * height + 1 else (3, 2):
            is_narrow_enough = per_row * (picture.width + 1) - 1 <= face.width
            if is_narrow_enough and -(-count // per_row) * height <= face.height:
                return per_row, height
    return None


def _ware_row(canvas: Canvas, region: Region, wares: list[Ticked], pitch: int) -> None:
    left = region.x + (region.width - len(wares) * pitch + 1) // 2
    for place, (ware, owned) in enumerate(wares):
        column = Region(left + place * pitch, region.y, pitch - 1, region.height - 1)
        draw_ware(canvas, column, ware)
        if not canvas.is_ascii:  # a chip would run into the blocks above it
            label = [notation.ware(ware), *[(" ", ""), ("✓", "good chip")] * bool(owned)]
        else:
            tick = ("✓" if owned else " ", "good strong")
            label = [(" ", ""), _letters(ware, owned, padded=column.width >= 7), tick]
        canvas.centre(column, column.bottom, label)


def _ware_labels(canvas: Canvas, face: Region, wares: list[Ticked]) -> None:
    per_row = len(wares) // 3
    gap = (" " if face.width > 6 and face.width != 8 else "", "")
    labels = [_label(*ware, face.width // per_row) for ware in wares]
    _draw_rows(canvas, face, [join(gap, labels[row::3]) for row in range(3)])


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
