"""Pictures of the wares and the cards: in half blocks, or for a terminal without them in ASCII.

Half blocks give two pixels to a character.
"""

import functools

from textual.geometry import Region

from jambo_tui.art.cards import PIXEL_ART
from jambo_tui.art.miniatures import SMALL_PIXEL_ART
from jambo_tui.art.pixels import ACCENTS, BLANK, Pixels
from jambo_tui.ui.toolkit.canvas import Canvas

_BLOCKS = {(True, True): "█", (True, False): "▀", (False, True): "▄"}


@functools.cache
def pictures_of(name: str, style: str, is_ascii: bool) -> tuple[Canvas, ...]:
    """A ware's or a card's pictures, the largest first. The two kinds of art are never mixed."""
    if not is_ascii:
        return draw_pixels(PIXEL_ART[name], style), draw_pixels(SMALL_PIXEL_ART[name], style)
    rows = WARE_PICTURES.get(name) or CARD_EMBLEMS[name]
    small = Canvas(max(map(len, rows)), len(rows))
    small.picture(small.area, 0, rows, style)
    return (small,)


def draw_ware(canvas: Canvas, region: Region, ware: str, style: str = "") -> int:
    """Draw the largest picture that fits on the region's bottom edge, and return its height."""
    for picture in pictures_of(ware, style or ware, canvas.is_ascii):
        if picture.width <= region.width and picture.height <= region.height:
            canvas.paste_centred(region, region.bottom - picture.height, picture)
            return picture.height
    return 0


def read_ascii_sheet(sheet: str) -> dict[str, list[str]]:
    """Read rows of pictures that stand side by side, each under its name, 19 columns apart."""
    pictures = {}
    for block in sheet.strip("\n").split("\n\n"):
        names, *rows = block.split("\n")
        for place, name in enumerate(names.split()):
            pictures[name] = [row[19 * place : 19 * (place + 1)].rstrip() for row in rows]
    return pictures


WARE_PICTURES = read_ascii_sheet(r"""
trinket            hide               tea
o. .o              \-^-/               ) )
 'V'               /_._\              \__/)

silk               fruit              salt
@===.               _|/                 .
|~~~|              (___)              .:::.
""")

CARD_EMBLEMS = read_ascii_sheet(r"""
stand              guard              rain-maker         shaman
/\/\/\/\           ^    _              .-~~~-.           \\|||//
|      |           | o ( )            (_______)          ( o.o )
|=o==o=|           |/|\ V              / / / /            \_=_/

psychic            tribal-elder       wise-man           portuguese
 \  |  /            ___  ?            * . *                |\ |\
-( (o) )-          (-.-) |            (o-o)                |_\|_\
 /  |  \           /\W/\_|            /\V/\              ~\_____/~

basket-maker       traveling-merchant arabian-merchant   dancer
 .---.             (_)   o              _  _  ,o         \o    o/
/_____\             `---/|\            / \/ \_/           |\  /|
\#####/             . . / \            |\---|\           / >  < \

carrier            drummer            crocodile          parrot
[###]              \ o /                   _oo___           ,(o>
\ o /               \|/               ^^^^/  vvv'           //\\
 / \               [XXX]              _,__,__^^^.        --//-"--

hyena              snake              elephant           ape
/\___/\               _   (:>-         /\.--./\           .-----.
( o o )              / \  /           (  o  o  )         (( o o ))
 \vVv/             _/   \/             \/ )( \/            \ O /

lion               cheetah            well               drums
 {{{^}}}             ____ ^_^          /^^^\              ___   ___
{{(o.o)}}          ~(.:.:(o.o)         | U |             (___) (___)
 {{{V}}}           _//   \\_          [#####]             \X/   \X/

throne             boat               scale              mask
 |VVV|                  o  /            __|__            .-----.
_|___|_            \___/|\/__/         /  |  \           |<> <>|
|_| |_|            ~~~~~~/~~~~        \_/ | \_/           \ = /

supplies           kettle             leopard-statue     weapons
 \_/  __             ( ( (              ^_^              ^     ^
(   )|\/|          (\_____/)           (o.o):.~           \ _ /
(___)|/\|           \_____/           [=======]           /(_)\
""")


def draw_pixels(pixels: Pixels, style: str) -> Canvas:
    accents = {} if style == "faint" else ACCENTS
    canvas = Canvas(len(pixels[0]), len(pixels) // 2)
    for y, rows in enumerate(zip(pixels[::2], pixels[1::2], strict=True)):
        for x, (upper, lower) in enumerate(zip(*rows, strict=True)):
            if block := _BLOCKS.get((upper != BLANK, lower != BLANK)):
                colour = lower if upper == BLANK else upper
                canvas.text(x, y, block, accents.get(colour, style))
    return canvas
