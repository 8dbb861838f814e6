"""The rivals' portraits. Each shows a tool of its owner's trade."""

from jambo_tui.art.pixels import Pixels, read_pixel_sheet
from jambo_tui.text.reactions import Mood

CLOTHES = {
    "Pili": "tea",
    "Hamisi": "salt",
    "Zawadi": "fruit",
    "Baraka": "animal",
    "Neema": "person",
    "Juma": "trinket",
    "Faraji": "utility",
    "Imani": "silk",
}
_PIXELS = read_pixel_sheet("""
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

FACE_COLUMNS, FACE_ROWS = range(8, 16), range(7, 14)
# These lie over a face. A beard stays.
_EXPRESSIONS = read_pixel_sheet("""
PLEASED   STARTLED  GLUM
wwwwwwww  w..ww..w  wwwwwwww
w.wwww.w  w..ww..w  w..ww..w
wwwwwwww  wwwwwwww  wwwwwwww
wwwwwwww  wwwwwwww  wwwwwwww
w......w  www..www  ww....ww
ww....ww  www..www  w.wwww.w
?wwwwww?  ?wwwwww?  ?wwwwww?
""")


def portrait_pixels(name: str, mood: Mood) -> Pixels:
    rows = [list(row) for row in _PIXELS[name]]
    for y, row in enumerate(_EXPRESSIONS.get(mood.name, ()), FACE_ROWS.start):
        for x, pixel in enumerate(row, FACE_COLUMNS.start):
            if pixel == "." or (pixel == "w" and rows[y][x] == "."):
                rows[y][x] = pixel
    return tuple("".join(row) for row in rows)
