"""Pictures and colours for the browser.

All pictures are in one sprite sheet, so a page needs one request, which reveals no card.
"""

import functools
import gzip
import struct
import zlib

from aiohttp import web
from markupsafe import Markup

from jambo_tui.art.palette import (
    DAYLIGHT,
    DAYLIGHT_PICTURES,
    HIGH_CONTRAST,
    MARKET,
    Palette,
    colour_name,
)
from jambo_tui.art.pixels import ACCENTS, BLANK
from jambo_tui.art.tokens import ICON
from jambo_tui.server.web.sprites import all_sprites, portrait_id, trace
from jambo_tui.text.reactions import Mood

_SVG = '<svg xmlns="http://www.w3.org/2000/svg"{}>{}</svg>'
_SPRITES = dict(all_sprites())
_SHEET = _SVG.format(
    "",
    "".join(
        f'<g id="{name}" shape-rendering="crispEdges">{sprite.shapes}</g>'
        for name, sprite in _SPRITES.items()
    ),
).encode()
_SHEET_URL = f"/art/sprites.svg?v={zlib.crc32(_SHEET):x}"
_ICON_SIZES = (180, 192, 512)  # what iOS and Android ask for


def _variables(palette: Palette, for_pictures: Palette) -> str:
    colours = {**palette, **{f"art-{name}": for_pictures[name] for name in DAYLIGHT_PICTURES}}
    return ":root{" + "".join(f"--{name}:{colour};" for name, colour in colours.items()) + "}"


PALETTE_CSS = (
    f"{_variables(MARKET, MARKET)}\n"
    f"@media (prefers-contrast:more){{{_variables(HIGH_CONTRAST, HIGH_CONTRAST)}}}\n"
    f"@media (prefers-color-scheme:light){{{_variables(DAYLIGHT, DAYLIGHT_PICTURES)}}}\n"
)


@functools.cache
def picture(name: str) -> Markup:
    """A screen reader skips it, so it needs words beside it."""
    width, height, _ = _SPRITES[name]
    return Markup(
        '<svg class="art art-{}" viewBox="0 0 {} {}" aria-hidden="true"><use href="{}#{}"/></svg>'
    ).format(name.partition("-")[0], width, height, _SHEET_URL, name)


def card_art(name: str) -> Markup:
    return picture(f"card-{name}")


def ware_art(name: str) -> Markup:
    return picture(f"ware-{name}")


def portrait_art(name: str, mood: Mood = Mood.CALM) -> Markup:
    return picture(portrait_id(name, mood))


TEMPLATE_GLOBALS = {each.__name__: each for each in (picture, card_art, ware_art, portrait_art)}


def _icon_svg() -> bytes:
    width, height, shapes = trace(ICON, "primary", MARKET.__getitem__)
    ground = f'<path fill="{MARKET["background"]}" d="M0 0h{width}v{height}H0z"/>'
    attributes = f' viewBox="0 0 {width} {height}" shape-rendering="crispEdges"'
    return _SVG.format(attributes, ground + shapes).encode()


def _icon_png(size: int) -> bytes:
    styles = {BLANK: "background", "#": "primary"} | ACCENTS
    colours = "".join(MARKET[colour_name(style)][1:] for style in styles.values())
    places = [at * len(ICON) // size for at in range(size)]
    rows = [bytes([0, *(list(styles).index(row[x]) for x in places)]) for row in ICON]
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", size, size, 8, 3, 0, 0, 0),  # a byte a pixel, by palette
        b"PLTE" + bytes.fromhex(colours),
        b"IDAT" + zlib.compress(b"".join(rows[y] for y in places)),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


def _route(path: str, content_type: str, body: bytes, days: int) -> web.RouteDef:
    packed = gzip.compress(body)

    async def send(request: web.Request) -> web.Response:
        headers = {"Cache-Control": f"public, max-age={days * 86400}", "Vary": "Accept-Encoding"}
        if len(packed) < len(body) and "gzip" in request.headers.get("Accept-Encoding", ""):
            headers["Content-Encoding"] = "gzip"
            return web.Response(body=packed, content_type=content_type, headers=headers)
        return web.Response(body=body, content_type=content_type, headers=headers)

    return web.get(path, send)


ROUTES = [
    _route("/art/sprites.svg", "image/svg+xml", _SHEET, days=365),
    _route("/art/icon.svg", "image/svg+xml", _icon_svg(), days=7),
    *(_route(f"/art/icon-{n}.png", "image/png", _icon_png(n), days=7) for n in _ICON_SIZES),
]
