"""The sprite sheet, the icons and the colours."""

import re
import struct
import zlib
from xml.etree import ElementTree

import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient as Client
from aiohttp.test_utils import TestServer as Server

from jambo_tui.art.cards import PIXEL_ART
from jambo_tui.art.portraits import CLOTHES
from jambo_tui.engine.cards.catalog import CARDS
from jambo_tui.engine.core.wares import WARES
from jambo_tui.server.web import art
from jambo_tui.text.reactions import Mood


@pytest.fixture
async def http():
    app = web.Application()
    app.add_routes(art.ROUTES)
    async with Client(Server(app)) as client:
        yield client


async def shapes_of(http, *pictures):
    links = [ElementTree.fromstring(each)[0].get("href").split("#") for each in pictures]
    (url,) = {url for url, _ in links}
    sheet = {each.get("id"): each for each in ElementTree.fromstring(await text_at(http, url))}
    return [list(sheet[name].iterfind(".//{*}path")) for _, name in links]


async def text_at(http, url):
    return await (await http.get(url)).text()


def pixels_in(paths):
    runs = re.findall(r"M(\d+) (\d+)h(\d+)", "".join(path.get("d") for path in paths))
    return frozenset((int(x) + at, int(y)) for x, y, length in runs for at in range(int(length)))


async def test_one_request_brings_a_different_picture_for_every_card_and_mood(http):
    pictures = [art.card_art(card.name) for card in CARDS]
    pictures += [art.portrait_art(name, mood) for name in CLOTHES for mood in Mood]
    drawn = {b"".join(map(ElementTree.tostring, each)) for each in await shapes_of(http, *pictures)}
    assert len(drawn) == len(pictures)


async def test_a_card_has_the_pixels_that_the_terminal_draws(http):
    (lion,) = await shapes_of(http, art.card_art("lion"))
    rows = enumerate(PIXEL_ART["lion"])
    assert pixels_in(lion) == {(x, y) for y, row in rows for x, c in enumerate(row) if c != "."}


async def test_wares_differ_in_shape(http):
    tokens = await shapes_of(http, *(art.ware_art(ware.name) for ware in WARES))
    shapes = [pixels_in(each) for each in tokens]
    assert min(len(a ^ b) for at, a in enumerate(shapes) for b in shapes[:at]) >= 20


async def test_every_theme_has_every_colour_of_the_pictures(http):
    used = set(re.findall(r"var\((--[\w-]+)\)", await text_at(http, "/art/sprites.svg")))
    themes = art.PALETTE_CSS.splitlines()
    assert used
    assert [used - set(re.findall(r"--[\w-]+", each)) for each in themes] == [set()] * 3


async def test_the_sheet_is_small_and_is_kept(http):
    reply = await http.get("/art/sprites.svg")
    assert reply.content_length < 12_000
    assert "max-age=31536000" in reply.headers["Cache-Control"]
    uncompressed = await http.get("/art/sprites.svg", headers={"Accept-Encoding": "identity"})
    assert "Content-Encoding" not in uncompressed.headers
    assert await uncompressed.read() == await reply.read()


@pytest.mark.parametrize("size", [180, 192, 512])
async def test_an_icon_has_its_size(http, size):
    png = await (await http.get(f"/art/icon-{size}.png")).read()
    assert png[12:24] == b"IHDR" + struct.pack(">II", size, size)
    rows = zlib.decompressobj().decompress(png.partition(b"IDAT")[2])
    assert len(rows) == (1 + size) * size
