"""Small pictures of the wares and the cards, in ASCII so that every terminal shows them alike."""

import functools

from textual.geometry import Region

from jambo_tui.ui.cards.pixel_art import pixel_picture
from jambo_tui.ui.toolkit.canvas import Canvas


@functools.cache
def pictures_of(name: str, style: str, is_ascii: bool) -> tuple[Canvas, ...]:
    """All that there are of a ware or a card, the largest first."""
    rows = WARE_PICTURES.get(name) or CARD_EMBLEMS[name]
    small = Canvas(max(map(len, rows)), len(rows))
    small.picture(small.area, 0, rows, style)
    return (small,) if is_ascii else (pixel_picture(name, style), small)


def draw_ware(canvas: Canvas, region: Region, ware: str, style: str = "") -> int:
    """Stand its largest picture that fits on the region's bottom edge, and return its height."""
    for picture in pictures_of(ware, style or ware, canvas.is_ascii):
        if picture.width <= region.width and picture.height <= region.height:
            canvas.paste_centred(region, region.bottom - picture.height, picture)
            return picture.height
    return 0


def cut_out(sheet: str) -> dict[str, list[str]]:
    """Read blocks of pictures that stand side by side, each under its name, 19 columns apart."""
    pictures = {}
    for block in sheet.strip("\n").split("\n\n"):
        names, *rows = block.split("\n")
        for place, name in enumerate(names.split()):
            pictures[name] = [row[19 * place : 19 * (place + 1)].rstrip() for row in rows]
    return pictures


WARE_PICTURES = cut_out(r"""
trinket            hide               tea
o. .o              \-^-/               ) )
 'V'               /_._\              \__/)

silk               fruit              salt
@===.               _|/                 .
|~~~|              (___)              .:::.
""")

CARD_EMBLEMS = cut_out(r"""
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
