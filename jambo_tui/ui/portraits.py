"""The rivals' portraits, in half blocks and in ASCII."""

import functools
import re
from enum import Enum

from textual.geometry import Size

from jambo_tui.art.pixels import doubled
from jambo_tui.art.portraits import CLOTHES, portrait_pixels
from jambo_tui.text.reactions import Mood
from jambo_tui.ui.cards import pictures
from jambo_tui.ui.toolkit.canvas import Canvas

PORTRAIT_WIDTH, PORTRAIT_HEIGHT = 24, 10


class Framing(Enum):
    """How much of a portrait is shown, the largest first."""

    DOUBLE = Size(2 * PORTRAIT_WIDTH, 2 * PORTRAIT_HEIGHT)
    FULL = Size(PORTRAIT_WIDTH, PORTRAIT_HEIGHT)
    HEAD = Size(12, 7)
    FACE = Size(10, 4)


_SKETCHES = pictures.read_ascii_sheet(r"""
Pili               Hamisi             Zawadi             Baraka
  @.---.@             _:::_  [==]       (///)>   |           _.---._
  ( o o )            ( o o )  ||        ( o o ) /_\      <o) ( o o )
   \ u /  oO          \_-_/   ||        o\ u /o  '       ((|  \_-'/
   /`-'\ \##/        /|   |\__/         /`ooo'\__/        "\/`---'\
  /_____\           /_|___|_\          /_______\           /_______\

Neema              Juma               Faraji             Imani
    .-----.           .---.   ()         [===]              .(_).
\|/ | o o |        >=(==o=o)  ()        (-O-O-) _|_        ( - - )  (
 |  \  u  /           \__-/   ||         \_-_/ | | |       o\ u /o   )
  \_/`---'\          /`\ /'\__||        /` | '\U | U       /`-o-'\ \_/)
   /_______\        /___V___\ ||       /___|___\_|_       /_______\
""")


_EYES_AND_MOUTH = {Mood.PLEASED: ("^", "D"), Mood.STARTLED: ("O", "O"), Mood.GLUM: ("-", "n")}
_ROWS_OF_FACE = (4, 5, 7, 8, 9, 11, 12, 13)
_SKETCHED_FACE = re.compile(r"(?<=[(|=-])( ?)[oO-]([ =-])[oO-](?=[ -]?[)|])")


@functools.cache
def portrait_of(
    name: str, is_ascii: bool, mood: Mood = Mood.CALM, framing: Framing = Framing.FULL
) -> Canvas:
    if is_ascii:
        return _sketch(name, mood, framing)
    pixels = portrait_pixels(name, mood)
    if framing is Framing.DOUBLE:
        pixels = doubled(pixels)
    elif framing is not Framing.FULL:
        width, height = framing.value
        rows = _ROWS_OF_FACE if framing is Framing.FACE else range(2 * height)
        pixels = tuple(pixels[y][(PORTRAIT_WIDTH - width) // 2 :][:width] for y in rows)
    return pictures.draw_pixels(pixels, CLOTHES[name])


def _sketch(name: str, mood: Mood, framing: Framing) -> Canvas:
    """Its eyes are on its second row, and its mouth is beneath and between them."""
    hat, eyes, mouth, *body = _SKETCHES[name]
    found = _SKETCHED_FACE.search(eyes)
    assert found is not None
    middle = found.start(2)
    if mood in _EYES_AND_MOUTH:
        eye, lips = _EYES_AND_MOUTH[mood]
        eyes = f"{eyes[: middle - 1]}{eye}{eyes[middle]}{eye}{eyes[middle + 2 :]}"
        mouth = f"{mouth[:middle]}{lips}{mouth[middle + 1 :]}"
    rows = [hat, eyes, mouth, *body]
    if framing in (Framing.HEAD, Framing.FACE):
        rows = [row[middle - 4 : middle + 5] for row in rows[: framing.value.height]]
    canvas = Canvas(*(Framing.FULL if framing is Framing.DOUBLE else framing).value)
    canvas.picture(canvas.area, (canvas.height - len(rows) + 1) // 2, rows, CLOTHES[name])
    return canvas
