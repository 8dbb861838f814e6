"""Short rows of cards or wares are tuples, so that copies of a state can share them."""

from typing import TypeVar

T = TypeVar("T")


def copies(items: tuple[T, ...], wanted: T) -> int:
    found = 0
    for item in items:
        if item is wanted:
            found += 1
    return found


def without(items: tuple[T, ...], unwanted: T) -> tuple[T, ...]:
    """The row less its first copy of `unwanted`, if it has one."""
    for place in range(len(items)):
        if items[place] is unwanted:
            return items[:place] + items[place + 1 :]
    return items
