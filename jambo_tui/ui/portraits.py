"""The rivals' portraits, in half blocks and in ASCII. Each shows a tool of its owner's trade."""

import functools
import re
from collections.abc import Iterable
from enum import Enum

from textual.geometry import Size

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


_CLOTHES = {
    "Pili": "tea",
    "Hamisi": "salt",
    "Zawadi": "fruit",
    "Baraka": "animal",
    "Neema": "person",
    "Juma": "trinket",
    "Faraji": "utility",
    "Imani": "silk",
}
_PIXELS = pictures.read_pixel_sheet("""
Pili                        Hamisi                      Zawadi
........................    ........................    ...........###..###.....
........................    ........................    .........##########.....
.........~~~~~~..~~.....    ........~~~~~~~~........    .......####.######...w..
........~~~~~~~~~~~~....    .......~~~~~~~~~~..+++++    ......####.######....w..
.......~~~~~~~~~~.~~....    .......~~~~~~~~~~..+++++    ......###.#######...ooo.
.......~~~~~~~~~~.......    .......~~~~~~~~~~..++r++    ......############..ooo.
.......wwwwwwwwww.......    .......wwwwwwwwww....r..    .......wwwwwwwwww...ooo.
.......wwwwwwwwww.......    .......wwwwwwwwww....r..    .......wwwwwwwwww..ooooo
.......ww.wwww.ww.......    ......www.wwww.www...r..    .......ww.wwww.ww....+..
.......wwwwwwwwww.......    ......wwwwwwwwwwww...r..    .......wwwwwwwwww.......
.......wwwwwwwwww.......    .......wwwwwwwwww...www.    .....o.wwwwwwwwww.o.....
........ww.ww.ww........    .......wwwwwwwwww...www.    .....o.ww.wwww.ww.o.....
........www..www...**...    .......www....www....r..    ........ww....ww........
..........wwww.....*....    ........wwwwwwww.....r..    .........wwwwww.........
..........wwww...rrr.ooo    ..........wwww......##..    ..........wwww..........
..........wwww...rrr.ooo    ..........wwww.....###..    ..........wwww..........
.......###....##.+++++++    ...######......######...    .....###.oooooo.###.....
......##########.+.+.+.+    ..###.##########.###....    ....#####.oooo.#####....
.....###########..+.+.+.    .####.##########.###....    ...#######....#######...
.....###########..+++++.    .####.####..####.###....    ...##################...

Baraka                      Neema                       Juma
........................    ........................    .....................++.
........................    .........######.........    ....................++++
.........++++++.........    .......##########.......    .........~~~~~~.....++++
........++++++++........    ......############......    ........~~~~~~~~....++++
........++++++++........    w.w.w.#############.....    ..rr...rrrrrrrrrr...++++
....++++++++++++++++....    w.w.w.##........###.....    ....rrrrrrrrrrrrr....++.
.......wwwwwwwwww.......    wwwww.#.wwwwwwww.##.....    ..rr...wwwwwwwwww....+..
.......wwwwwwwwww.......    wwwww.#.wwwwwwww.##.....    .......wwwwwwwwww....+..
..***.www.wwww.www......    .www..#.w.wwww.w.##.....    ......wwwww.www.w....+..
.**.**wwwwwwwwwwww......    .www..#.wwwwwwww.##.....    ......wwwwwwwwwwww...+..
.****o.wwwwwwwwww.......    .ooo.##.wwwwwwww.##.....    .......wwwwwwwwww....+..
.***.o.wwwwwww.ww.......    .ooo.##.w.wwww.w.##.....    .......wwww.wwwww....+..
.~~**...www...ww........    .www.###.w....w.###.....    ........wwww...w....www.
.~~**....wwwwww.........    .www.###..wwww..###.....    .........wwwwww.....www.
~~~*......wwww..........    .###..###......###......    ..........wwww.......+..
~~.*......wwww..........    .####..##########.......    ..........wwww.......+..
~..######......######...    ..####..#######..###....    .....####......####..+..
..########....########..    ...#####.......######...    ....######....######.+..
.##########..##########.    ....##################..    ...########..#######.+..
.######################.    .....#################..    ...#################.+..

Faraji                      Imani
........................    ..........++++..........
........................    .........++++++.........
........########........    ..........++++..........
........########........    ........++++++++........
.......##########.......    ......++++++++++++......
.......##########.......    ......++++++++++++......
.......wwwwwwwwww.......    ......+wwwwwwwwww+......
.......wwwwwwwwww.......    ......+wwwwwwwwww+......
......www.wwww.www......    .......w..wwww..w.......
......wwwwwwwwwwww......    .......wwwwwwwwww.......
.......wwwwwwwwww.......    .....o.wwwwwwwwww.o..+..
.......wwwwwwwwww.......    .......www.ww.www...+...
.......+++....+++....o..    ........www..www.....+..
........++++++++..oooooo    .........wwwwww.....+...
.........++++++...o..o.o    ..........wwww..........
..........++++....o..o.o    ..........wwww..........
....#####......##oo..ooo    ....####.o.oo.o.##.****.
...#######.##.###....o..    ...######.o..o.###.*****
..########....####...o..    ..########.oo.####.****.
..#########..#####..ooo.    ..#########..#####..**..
""")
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


# These lie over a face, from this pixel on. A beard stays.
_FACE_LEFT, _FACE_TOP = 8, 7
_EXPRESSIONS = pictures.read_pixel_sheet("""
PLEASED   STARTLED  GLUM
wwwwwwww  w..ww..w  wwwwwwww
w.wwww.w  w..ww..w  w..ww..w
wwwwwwww  wwwwwwww  wwwwwwww
wwwwwwww  wwwwwwww  wwwwwwww
w......w  www..www  ww....ww
ww....ww  www..www  w.wwww.w
?wwwwww?  ?wwwwww?  ?wwwwww?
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
    pixels = _with_expression(_PIXELS[name], mood)
    if framing is Framing.DOUBLE:
        pixels = list(doubled(pixels))
    elif framing is not Framing.FULL:
        width, height = framing.value
        rows = _ROWS_OF_FACE if framing is Framing.FACE else range(2 * height)
        pixels = [pixels[y][(PORTRAIT_WIDTH - width) // 2 :][:width] for y in rows]
    return pictures.draw_pixels(tuple(pixels), _CLOTHES[name])


def doubled(pixels: Iterable[str]) -> tuple[str, ...]:
    return tuple("".join(2 * each for each in row) for row in pixels for _ in range(2))


def _with_expression(pixels: tuple[str, ...], mood: Mood) -> list[str]:
    rows = [list(row) for row in pixels]
    for y, row in enumerate(_EXPRESSIONS.get(mood.name, ()), _FACE_TOP):
        for x, pixel in enumerate(row, _FACE_LEFT):
            if pixel == "." or (pixel == "w" and rows[y][x] == "."):
                rows[y][x] = pixel
    return ["".join(row) for row in rows]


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
    canvas.picture(canvas.area, (canvas.height - len(rows) + 1) // 2, rows, _CLOTHES[name])
    return canvas
