"""What a ware or a card shows where room is short: a small picture, or a very short caption."""

from jambo_tui.art.pixels import read_pixel_sheet

SMALL_PIXEL_ART = read_pixel_sheet("""
trinket  hide   tea    silk   fruit  salt
..o..    #...#  ..###  .####  ..**.  .....
.###.    #####  .####  ####.  .###.  ..#..
#...#    .###.  ####.  .####  #####  .###.
.###.    ##.##  #.#..  ####.  .###.  #####

stand      guard      rain-maker  shaman     psychic    tribal-elder  wise-man   portuguese
.rorororo  +..##....  ...###...   o.o.o.o.o  ...###...  ..##...ww     o..###..o  ....wr...
rrorororo  +..##....  .#######.   .o.o.o.o.  .##...##.  ..##..w.w     ..#####..  .++.w.+..
.#......#  w.####.rr  #########   .#######.  #...o...#  .####...w     ..#.#.#..  +++.w.++.
.#.**.~.#  w#####.rr  .........   .#..#..#.  #...o...#  ########w     ..#####..  ....w....
.########  w..##..rr  .~..~..~.   .#######.  .##...##.  .oooo...w     .##+++##.  #########
.#......#  w.#..#...  ~..~..~..   ..##.##..  ...###...  .#..#...w     ###.+.###  .#######.

basket-maker  traveling-merchant  arabian-merchant  dancer     carrier    drummer    crocodile
..wwwww..     ww...##..           ......###         #...#...#  .wwwwwww.  #...#...#  ......###
.w.....w.     ..ww.##..           .o.o..##.         .#..#..#.  .ww.w.ww.  .#######.  .#.#.##..
#########     oo..####.           #######..         ..#####..  #...#...#  ..+++++..  ######...
#########     oo..###.#           #######..         ....#....  .#..#..#.  ..+++++..  #########
.#.#.#.#.     ....#.#..           .#...#...         ..ooooo..  ..#####..  ...www...  #.#..#...
..#####..     ...#...#.           .#...#...         ...#..##.  ...#.#...  ..wwwww..  #.##.##..

parrot     hyena      snake      elephant   ape        lion       cheetah    well
....###..  ......#.#  .....###.  ..###.##.  ..#####..  .o.ooo.o.  #.....#.#  ..rrrrr..
....#.#oo  ...#.####  .....#.#o  .####.###  ##.###.##  ooooooooo  #.....###  rrrrrrrrr
..~~###..  .########  .###.##..  #####.#.#  #########  oo#.#.#oo  .########  .w..~..w.
.~~~###..  #.####...  .#.#..#..  #########  ..#...#..  oo#####oo  .#.#.##..  .w..~..w.
##..w....  ..#..#...  .#.#..#..  .##.##..#  ..#####..  .oo#.#oo.  .##...##.  #########
#.wwwwww.  ..#..#...  ##.####..  .##.##.##  ...###...  ..ooooo..  #.......#  ####.####

drums      throne     boat       scale      mask       supplies   kettle     leopard-statue
++++.....  ..o.o.o..  ....w+...  ....o....  .#.....#.  .#.#.....  ..+..+...  .#.#.....
++++.++++  ..ooooo..  ..+.w++..  .#######.  .#######.  ..#......  ...+..+..  .###....#
####.####  ..#####..  .++.w+++.  .#..#..#.  .#..#..#.  .###..www  #.#####.#  .####...#
.##..####  #.#####.#  ....w....  .#..#..#.  .#######.  #####.w.w  .#######.  ..######.
.##...##.  #rrrrrrr#  #########  ooo.#.ooo  ..#...#..  #####.www  ..#####..  ..#..##..
####.####  #.......#  .#######.  ...###...  ...###...  .###..www  ...###...  wwwwwwwww

weapons
+..###..+
+.#####.+
w.##o##.w
w.##o##.w
w.#####.w
w..###..w
""")

# For the cards whose gist is too long for the smallest card: eight columns, under their title.
CAPTIONS = {
    "stand": "+3 room",
    "rain-maker": "+1 card",
    "shaman": "changes wares",
    "tribal-elder": "draw/cut",
    "portuguese": "2 / ware",
    "basket-maker": "+2 wares",
    "traveling-merchant": "auction",
    "arabian-merchant": "auction",
    "dancer": "sells 3 wares",
    "carrier": "wares or cards",
    "drummer": "fetches utility",
    "crocodile": "eats one",
    "snake": "leaves 1 utility",
    "elephant": "ware draft",
    "ape": "card draft",
    "lion": "utility draft",
    "cheetah": "gold or cards",
    "well": "1 gold → card",
    "drums": "ware → card",
    "boat": "card → ware",
    "mask": "top discard",
    "supplies": "finds a trade",
    "kettle": "redraws cards",
    "leopard-statue": "+1 ware",
    "weapons": "card → 2 gold",
}
