"""The six wares, and heaps of them.

A heap is one int with four bits for each kind, so heaps are added and subtracted with `+` and `-`.
"""

from typing import Final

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

    def count_in(self, heap: int) -> int:
        return (heap >> (_BITS * self.index)) & 0xF

    def __repr__(self) -> str:
        return f"<Ware {self.name}>"


WARES: Final = [
    Ware(name, index)
    for index, name in enumerate(["trinket", "hide", "tea", "silk", "fruit", "salt"])
]
WARE_BY_NAME: Final = {ware.name: ware for ware in WARES}


def heap_of(wares: tuple[Ware, ...]) -> int:
    heap = 0
    for ware in wares:
        heap += ware.one
    return heap


def wares_in(heap: int) -> tuple[Ware, ...]:
    return tuple([ware for ware in WARES for _ in range(ware.count_in(heap))])


def kinds_in(heap: int) -> list[Ware]:
    return [ware for ware in WARES if ware.count_in(heap) > 0]


def size_of(heap: int) -> int:
    size = 0
    for ware in WARES:
        size += ware.count_in(heap)
    return size


def covers(heap: int, wanted: int) -> bool:
    # No kind counts over 7, so a kind that falls short borrows its own top bit and no other.
    return ((heap | _TOP_BITS) - wanted) & _TOP_BITS == _TOP_BITS
