"""Arithmetic on the engine's heaps of wares, which hold four bits for each kind."""

from typing import Final

from mypy_extensions import i64

_ONES: Final = 0x111111
_TOP_BITS: Final = 0x888888


def lacking(heap: i64, wanted: i64) -> i64:
    """The heap of those wanted wares that `heap` does not have."""
    # A kind keeps its top bit unless the heap has more of it than is wanted.
    gaps = (wanted | _TOP_BITS) - heap
    return gaps & (((gaps & _TOP_BITS) >> 3) * 7)


def size(heap: i64) -> i64:
    """For a heap of 15 wares at most."""
    return ((heap * _ONES) >> 20) & 0xF


def shortfall(heap: i64, wanted: i64) -> i64:
    return size(lacking(heap, wanted))


def is_one_kind(heap: i64) -> bool:
    """For a heap of one or two wares."""
    return heap & (heap - 1) == 0
