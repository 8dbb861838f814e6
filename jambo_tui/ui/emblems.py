"""Small pictures of the wares and the cards, in ASCII so that every terminal shows them alike."""


def _cut_out(sheet: str) -> dict[str, list[str]]:
    """Read blocks of pictures that stand side by side, each under its name, 19 columns apart."""
    pictures = {}
    for block in sheet.strip("\n").split("\n\n"):
        names, *rows = block.split("\n")
        for place, name in enumerate(names.split()):
            pictures[name] = [row[19 * place : 19 * (place + 1)].rstrip() for row in rows]
    return pictures


WARE_PICTURES = _cut_out(r"""
trinket            hide               tea
o. .o              \-^-/               ) )
 'V'               /_._\              \__/)

silk               fruit              salt
@===.               _|/                 .
|~~~|              (___)              .:::.
""")

CARD_EMBLEMS = _cut_out(r"""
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

# For a card too small for its text. Each fits two rows of ten columns.
CARD_GISTS = {
    "stand": "3 more spaces",
    "guard": "stops an animal",
    "rain-maker": "takes a ware card",
    "shaman": "changes your wares",
    "psychic": "best of 6 cards",
    "tribal-elder": "fill or cut a hand",
    "wise-man": "prices 2 better",
    "portuguese": "2 gold for each ware",
    "basket-maker": "2 wares for 2 gold",
    "traveling-merchant": "auctions 2 wares",
    "arabian-merchant": "auctions 3 cards",
    "dancer": "sells any 3 wares",
    "carrier": "2 wares or 2 cards",
    "drummer": "fetches a utility",
    "crocodile": "eats a utility",
    "parrot": "steals a ware",
    "hyena": "swaps a card",
    "snake": "1 utility each",
    "elephant": "drafts all wares",
    "ape": "drafts all cards",
    "lion": "drafts utilities",
    "cheetah": "2 gold or 2 cards",
    "well": "a card for 1 gold",
    "drums": "a card for a ware",
    "throne": "swaps a ware",
    "boat": "a ware for a card",
    "scale": "a card each",
    "mask": "takes top discard",
    "supplies": "finds a ware card",
    "kettle": "redraws 1-2 cards",
    "leopard-statue": "a ware for 2 gold",
    "weapons": "2 gold for a card",
}
