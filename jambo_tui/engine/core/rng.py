"""A seeded generator that is quick when compiled and the same on every Python."""

from typing import Final, TypeVar

from mypy_extensions import i64

T = TypeVar("T")

_WORD: Final = 0xFFFFFFFF


def _scramble(word: i64) -> i64:
    word = (((word >> 16) ^ word) * 0x45D9F3B) & _WORD
    word = (((word >> 16) ^ word) * 0x45D9F3B) & _WORD
    return (word >> 16) ^ word


class Rng:
    """Marsaglia's xorshift128. Each `stream` of one seed is a sequence of its own."""

    def __init__(self, seed: int, stream: int = 0) -> None:
        salt = _scramble((stream + 0x9E3779B9) & _WORD)
        self._first: i64 = _scramble(salt ^ (seed & _WORD))
        self._second: i64 = _scramble(self._first ^ ((seed >> 32) & _WORD))
        self._third: i64 = _scramble(self._second ^ ((seed >> 64) & _WORD))
        # A state of all zeroes would stay so for ever.
        self._fourth: i64 = _scramble(self._third ^ ((seed >> 96) & _WORD)) | 1
        for _ in range(8):
            self.below(1)

    def below(self, limit: i64) -> i64:
        """A number from 0 up to, not including, `limit`, which is under 2**31."""
        mixed = (self._first ^ (self._first << 11)) & _WORD
        self._first, self._second, self._third = self._second, self._third, self._fourth
        self._fourth ^= (self._fourth >> 19) ^ mixed ^ (mixed >> 8)
        return (self._fourth * limit) >> 32

    def shuffle(self, items: list[T]) -> None:
        last: i64 = len(items) - 1
        while last > 0:
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
            last -= 1
