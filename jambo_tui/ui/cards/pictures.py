"""Pictures of the wares and the cards: in half blocks, or for a terminal without them in ASCII.

Half blocks give two pixels to a character. Each picture is a silhouette, so that it needs no
colour, and `#` stands for the style of its ware or card.
"""

import functools

from textual.geometry import Region

from jambo_tui.ui.cards import miniatures
from jambo_tui.ui.toolkit.canvas import Canvas

_STYLES = {"o": "gold", "~": "silk", "*": "tea", "w": "wood", "+": "salt", "r": "secondary"}
_BLANK = "."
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


def read_pixel_sheet(sheet: str) -> dict[str, tuple[str, ...]]:
    """Read rows of pictures that stand side by side, each under its name."""
    pictures: dict[str, tuple[str, ...]] = {}
    for block in sheet.strip("\n").split("\n\n"):
        names, *rows = map(str.split, block.split("\n"))
        pictures |= zip(names, zip(*rows, strict=True), strict=True)
    return pictures


PIXEL_ART = read_pixel_sheet("""
trinket  hide     tea      silk     fruit    salt
..oo..   #....#   ...###   .#####   ...**.   ......
.oooo.   ######   .#####   #####.   ..*...   ..##..
.####.   .####.   ####.#   ####..   .####.   ..##..
#....#   .####.   ###.##   .####.   ######   .####.
#....#   ######   ##.##.   ..####   ######   ######
.####.   #.##.#   #.#...   #####.   .####.   ######

stand               guard               rain-maker          shaman
.rroorroorroorr.    .+..............    .....####.......    ..o..o.oo.o..o..
rrroorroorroorrr    +++..###........    ...########.##..    ...o.o.oo.o.o...
rrroorroorroorrr    .w...###....r...    .##############.    ....########....
.r.o..r..o..r.o.    .w....#....rrr..    ################    ....#..##..#....
.#............#.    .w..#####.rr.rr.    .##############.    .o..########..o.
.#..**...~~...#.    .w.#.###..rr.rr.    ................    .o...##..##...o.
.#.****..~~~..#.    .w...###..rr.rr.    ..~...~...~...~.    .w....####....w.
.##############.    .w...#.#...rrr..    .~...~...~...~..    .w############w.
.##############.    .w...#.#....r...    ....~...~...~...    .w...######...w.
.#............#.    .w..##.##.......    ...~...~...~....    .w..########..w.

psychic             tribal-elder        wise-man            portuguese
..o....oo....o..    .....###....ww..    .o....####....o.    .......wrr......
...o........o...    .....###...w..w.    ooo..######..ooo    .......w....w...
.....######.....    ......#.......w.    .o...#.##.#...o.    ..++++.w.++.w...
...##......##...    ...#######....w.    .....######.....    .+++++.w.++.w+..
.##....oo....##.    ..############w.    ......++++......    .+++++.w.++.w++.
#.....oooo.....#    ..#.######....w.    ....#.++++.#....    ..++++.w....w...
.##....oo....##.    ..#.oooooo....w.    ...###.++.###...    ################
...##......##...    ....oooooo....w.    ...####..####...    .##############.
.....######.....    ....######....w.    .##############.    ~..~~..~~..~~..~
................    ....##..##....w.    ################    .~~..~~..~~..~~.

basket-maker        traveling-merchant  arabian-merchant    dancer
.....wwwwww.....    ..ww.....###....    ............###.    ..#....##....#..
....w......w....    ...www...###....    ....oo..oo..####    ..#....##....#..
...w.rr..**.w...    .oo..wwww.#.....    ...ooo..ooo.##..    ...#........#...
...wrrrr****w...    oooo....#####...    ..#########.##..    ....########....
.##############.    oooo....###..##.    .#############..    .......##.......
.##############.    .oo.....###.....    .############...    .......##.......
..#.#.#.#.#.##..    ........###.....    .#.########.....    .....oooooo.....
..##.#.#.#.#.#..    .......##.##....    ...#.#...#.#....    ....oooooooo....
...#.#.#.#.##...    ......##...#....    ...#.#...#.#....    ......#...###...
....########....    .....##....##...    ...#.#...#.#....    .....##.....#...

carrier             drummer             crocodile           parrot
....wwwwwwww....    .......##.......    ................    .........####...
....ww.ww.ww....    .#.....##.....#.    ..............##    ........##.##oo.
...#wwwwwwww#...    ..#..........#..    ........##..###.    ........#####oo.
...#........#...    ...##########...    ..#.#.#.#.###.#.    .......#####..o.
...#...##...#...    .......##.......    .###########....    ......~~~###....
....#..##..#....    ....++++++++....    ############.#.#    .....~~~~###....
.....######.....    ....wwwwwwww....    ##.#############    ....~~~~###.....
......####......    .....w.ww.w.....    #...##...##.....    ...~~~..#.......
......#..#......    ......wwww......    ~..~~..~~..~~..~    ..##.wwwwwwwwww.
.....##..##.....    .....wwwwww.....    .~~..~~..~~..~~.    .##.............

hyena               snake               elephant            ape
..........#..#..    ..........####..    .......###.###..    .....######.....
.......#.#####..    .........###.##o    ..#####.###.###.    ....########....
.....#######.##.    .........#####..    .######.###.#.##    .##.#..##..#.##.
...#############    .........##.....    #######.###.####    .####.####.####.
.####.##.###.##.    ...####...##....    ########...#####    .##.########.##.
#.##.##.###.....    ..##..##...##...    #.##########+.##    ....###..###....
#.#########.....    ..##..##...##...    ..#########..+##    ...##########...
..##....#.#.....    ..##..##...##...    ..###...###...##    ...##......##...
..#.#...#.#.....    #.##..##..###...    ..###...###..##.    ....########....
..#.#...#.#.....    .##....#####....    ..###...###.....    .....######.....

lion                cheetah             well                drums
....o.oooo.o....    ................    .....rrrrrr.....    +++++++.........
..oooooooooooo..    ............#.#.    ...rrrrrrrrrr...    +++++++.........
.ooo########ooo.    #...........###.    ..rrrrrrrrrrrr..    #######..+++++++
oooo#..##..#oooo    #...........#.##    ....w...w..w....    #.#.#.#..+++++++
.ooo########ooo.    .##############.    ....w..~~~.w....    .#.#.#...#######
oooo###..###oooo    ...##.##.##.#...    ....w..~~~.w....    .#####...#.#.#.#
.oooo######oooo.    ...#.##.##.##...    ..############..    ..###.....#.#.#.
..ooo#.##.#ooo..    ..###......###..    ..###.####.###..    ..###......###..
...ooo####ooo...    .##.#......#.##.    ..############..    .#####.....###..
.....o.oo.o.....    ##..#......#..##    ..#.####.####.#.    .#####....#####.

throne              boat                scale               mask
....o..oo..o....    .......w........    .......oo.......    ...#........#...
....oooooooo....    .......w++......    ..############..    ...##.####.##...
....########....    .....+.w++++....    ..#....##....#..    ....########....
....###..###....    ...+++.w+++++...    .#.#...##...#.#.    ...##########...
....########....    ..++++.w++++++..    #...#..##..#...#    ...#...##...#...
..#.########.#..    #......w.......#    #...#..##..#...#    ...####..####...
..#rrrrrrrrrr#..    ################    ooooo..##..ooooo    ...o.##..##.o...
..#rrrrrrrrrr#..    ..############..    .ooo...##...ooo.    ....########....
..############..    ~..~~..~~..~~..~    .......##.......    .....#....#.....
..##........##..    .~~..~~..~~..~~.    ....########....    ......####......

supplies            kettle              leopard-statue      weapons
..#.#.#.........    .....+..+..+....    ...#..#.........    +++..........+++
...###..........    ....+..+..+.....    ...####.........    ++w...####...w++
...ooo...wwwwww.    ................    ..##.###........    ...w.######.w...
..#####..w.ww.w.    ..############..    ..#######.....#.    ....###..###....
.#######.wwwwww.    #..##########..#    .....##.##.....#    ....##.oo.##....
########........    .##############.    .....####.#....#    ....##.oo.##....
########.wwwwwww    ..############..    .....#.#.###..#.    ....###..###....
########.w.w.w.w    ...##########...    ....##.#######..    ...w.######.w...
########.w.w.w.w    ....r..rr..r....    ..wwwwwwwwwwww..    ..w...####...w..
.######..wwwwwww    ..rrrrrrrrrrrr..    .wwwwwwwwwwwwww.    .w............w.
""")
SMALL_PIXEL_ART = read_pixel_sheet(miniatures.SHEET)


def draw_pixels(pixels: tuple[str, ...], style: str) -> Canvas:
    accents = {} if style == "faint" else _STYLES
    canvas = Canvas(len(pixels[0]), len(pixels) // 2)
    for y, rows in enumerate(zip(pixels[::2], pixels[1::2], strict=True)):
        for x, (upper, lower) in enumerate(zip(*rows, strict=True)):
            if block := _BLOCKS.get((upper != _BLANK, lower != _BLANK)):
                colour = lower if upper == _BLANK else upper
                canvas.text(x, y, block, accents.get(colour, style))
    return canvas
