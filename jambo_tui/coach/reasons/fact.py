"""One thing that is true of a plan and not of its rival."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple, Self

from jambo_tui.coach.reasons.projection import Projection


class Fact(NamedTuple):
    kind: str  # `wording.PHRASES` says what each means
    weight: float  # roughly in gold; it only decides which facts are worth telling
    figures: Mapping[str, int]
    cards: tuple[str, ...]
    wares: tuple[str, ...]

    @classmethod
    def of(
        cls,
        kind: str,
        weight: float,
        cards: Iterable[str] = (),
        wares: Iterable[str] = (),
        **figures: int,
    ) -> Self:
        return cls(kind, weight, figures, tuple(cards), tuple(wares))


# Given a plan and its rival, it yields facts on one topic. A reason tells one of them at most.
Finder = Callable[[Projection, Projection], Iterator[Fact]]
