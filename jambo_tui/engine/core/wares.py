"""The six wares, and counts of them.

Ware counts are one int with four bits for each kind, so they are added and subtracted with `+` and
`-`. No kind counts over 7.
"""

from typing import Final

from mypy_extensions import i64

from jambo_tui.engine.core.moves import Move, define

COPIES: Final = 6
_BITS: Final = 4
_ONE_OF_EACH: Final = 0x111111
_TOP_BITS: Final = 0x888888
FULL_SUPPLY: Final = COPIES * _ONE_OF_EACH


class Ware:
    def __init__(self, name: str, index: int) -> None:
        self.name: Final = name
        self.index: Final = index
        self.one: Final = 1 << (_BITS * index)
        self.take_move: Final[Move] = define("take", name, ware=self)
        self.give_move: Final[Move] = define("give", name, ware=self)
        self.return_move: Final[Move] = define("return", name, ware=self)
        self.offer_move: Final[Move] = define("offer", name, ware=self)

    def count_in(self, counts: int) -> int:
        return (counts >> (_BITS * self.index)) & 0xF

    def __repr__(self) -> str:
        return f"<Ware {self.name}>"


WARES: Final = [
    Ware(name, index)
    for index, name in enumerate(["trinket", "hide", "tea", "silk", "fruit", "salt"])
]
WARE_BY_NAME: Final = {ware.name: ware for ware in WARES}


def ware_of(move: Move) -> Ware:
    assert isinstance(move._ware, Ware)
    return move._ware


def counts_of(wares: tuple[Ware, ...]) -> int:
    counts = 0
    for ware in wares:
        counts += ware.one
    return counts


def wares_in(counts: int) -> tuple[Ware, ...]:
    return tuple([ware for ware in WARES for _ in range(ware.count_in(counts))])


def kinds_in(counts: int) -> list[Ware]:
    return [ware for ware in WARES if ware.count_in(counts) > 0]


def size_of(counts: i64) -> i64:
    pairs = (counts & 0x0F0F0F) + ((counts >> 4) & 0x0F0F0F)
    return ((pairs * 0x010101) >> 16) & 0xFF


def covers(counts: int, wanted: int) -> bool:
    # A kind that falls short borrows its own top bit and no other.
    return ((counts | _TOP_BITS) - wanted) & _TOP_BITS == _TOP_BITS


def lacking(counts: i64, wanted: i64) -> i64:
    """The counts of those wanted wares that `counts` does not have."""
    # A kind keeps its top bit unless there is more of it than is wanted.
    gaps = (wanted | _TOP_BITS) - counts
    return gaps & (((gaps & _TOP_BITS) >> 3) * 7)


def shortfall(counts: i64, wanted: i64) -> i64:
    return size_of(lacking(counts, wanted))


def is_one_kind(counts: i64) -> bool:
    """Whether the wares are all of one kind. It works only for one or two wares."""
    return counts & (counts - 1) == 0


def covered_by(wares: tuple[Ware, ...], counts: int) -> tuple[Ware, ...]:
    """Those of `wares`, in order, that `counts` has enough of."""
    found: list[Ware] = []
    for ware in wares:
        if ware.count_in(counts) > 0:
            counts -= ware.one
            found.append(ware)
    return tuple(found)
