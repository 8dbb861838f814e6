"""The pixel art as SVG shapes. Their colours are CSS variables, so they follow the theme."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from jambo_tui.art.cards import PIXEL_ART
from jambo_tui.art.palette import DAYLIGHT_PICTURES, MARKET, colour_name
from jambo_tui.art.pixels import ACCENTS, Pixels
from jambo_tui.art.portraits import CLOTHES, FACE_COLUMNS, FACE_ROWS, portrait_pixels
from jambo_tui.art.scenery import LOGO, TREE_PIXELS, YOU_WIN
from jambo_tui.art.tokens import SIGN_STYLES, SIGNS, WARE_TOKENS
from jambo_tui.engine.cards.catalog import CARDS
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.text.notation import style_of
from jambo_tui.text.reactions import Mood

_SHADES = {
    "d": 'fill="#000" opacity=".25"',
    "l": 'fill="#fff" opacity=".4"',
    "k": f'fill="{MARKET["background"]}"',
}
_HOLE_IN_FACE = re.compile(r"(?<=w)\.+(?=w)")
_PLACES_OF_WARES = {
    3: ((14, 0), (6, 13), (22, 13)),
    6: ((0, 0), (14, 0), (28, 0), (0, 13), (14, 13), (28, 13)),
}


class Sprite(NamedTuple):
    width: int
    height: int
    shapes: str

    def at(self, x: int, y: int, scale: int = 1) -> str:
        return f'<g transform="matrix({scale} 0 0 {scale} {x} {y})">{self.shapes}</g>'


def _variable(colour: str) -> str:
    return f"var(--art-{colour})" if colour in DAYLIGHT_PICTURES else f"var(--{colour})"


def trace(pixels: Pixels, style: str, fill: Callable[[str], str] = _variable) -> Sprite:
    """One path for each colour, made of the runs of pixels in each row."""
    styles = {"#dl": style} | ACCENTS
    paints = {inks: f'fill="{fill(colour_name(each))}"' for inks, each in styles.items()} | _SHADES
    paths = ((paint, _runs(pixels, inks)) for inks, paint in paints.items())
    shapes = "".join(f'<path {paint} d="{runs}"/>' for paint, runs in paths if runs)
    return Sprite(len(pixels[0]), len(pixels), shapes)


def _runs(pixels: Pixels, inks: str) -> str:
    return "".join(
        f"M{run.start()} {y}h{len(run[0])}v1h-{len(run[0])}z"
        for y, row in enumerate(pixels)
        for run in re.finditer(f"[{re.escape(inks)}]+", row)
    )


def portrait_id(name: str, mood: Mood) -> str:
    return f"portrait-{name}-{mood.name}".lower()


def all_sprites() -> Iterator[tuple[str, Sprite]]:
    """Each with its id in the sprite sheet."""
    for ware, pixels in WARE_TOKENS.items():
        yield f"ware-{ware}", trace(pixels, ware)
    for card in CARDS:
        if isinstance(card, WareCard):
            yield f"card-{card.name}", _wares_on(card)
        else:
            yield f"card-{card.name}", trace(PIXEL_ART[card.name], style_of(card.name))
    for name, clothes in CLOTHES.items():
        for mood in Mood:
            yield portrait_id(name, mood), trace(_dark_eyed(portrait_pixels(name, mood)), clothes)
    for name, pixels in SIGNS.items():
        yield name, trace(pixels, SIGN_STYLES[name])
    yield "you-win", trace(YOU_WIN[1:], "gold")
    yield "tree", trace(TREE_PIXELS, "tea")
    yield "back", _card_back()
    yield "title", _stall()


def _dark_eyed(portrait: Pixels) -> Pixels:
    """Eyes and mouths are holes, which would be white on a light page."""

    def filled(hole: re.Match[str]) -> str:
        is_in_face = hole.start() in FACE_COLUMNS and hole.end() - 1 in FACE_COLUMNS
        return "k" * len(hole[0]) if is_in_face else hole[0]

    return tuple(
        _HOLE_IN_FACE.sub(filled, row) if y in FACE_ROWS else row for y, row in enumerate(portrait)
    )


def _ware_at(ware: str, x: int, y: int) -> str:
    return trace(WARE_TOKENS[ware], ware).at(x, y)


def _wares_on(card: WareCard) -> Sprite:
    placed = zip(card.wares, _PLACES_OF_WARES[len(card.wares)], strict=True)
    return Sprite(40, 25, "".join(_ware_at(ware.name, x, y) for ware, (x, y) in placed))


def _card_back() -> Sprite:
    """Diamonds, as on the terminal's cards, spreading from the middle."""
    across, down = 12, 17  # from the middle to the edge

    def pixel(x: int, y: int) -> str:
        from_edge = min(across - abs(x), down - abs(y))
        return "#d"[from_edge] if from_edge < 2 else "oo#dd#dd"[(abs(x) + abs(y)) % 8]

    xs, ys = range(-across, across + 1), range(-down, down + 1)
    return trace(tuple("".join(pixel(x, y) for x in xs) for y in ys), "secondary")


def _stall() -> Sprite:
    """The game's name under an awning, over a counter with the wares."""
    stripes = "".join("#r"[at % 2] * 5 for at in range(11))
    fringe = "".join(f".{'#r'[at % 2] * 3}." for at in range(11))
    posts = ".w" + "." * 51 + "w."
    stall = trace((*[stripes] * 4, fringe, *[posts] * 18, "w" * 55, posts), "awning")
    wares = (_ware_at(ware, 9 + 16 * at, 34) for at, ware in enumerate(WARE_TOKENS))
    return Sprite(
        110, 50, stall.at(0, 0, 2) + trace(LOGO, "primary").at(14, 16, 2) + "".join(wares)
    )
