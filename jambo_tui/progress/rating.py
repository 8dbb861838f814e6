"""Ratings on Elo's scale, each with its uncertainty. openskill does the arithmetic."""

import functools
import math
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from openskill.models import BradleyTerryFull

_POINTS_FOR_TEN_TO_ONE = 400
_DRIFT = 10.0  # how far a player's strength may change from one game to the next
_PROVISIONAL_ABOVE = 110.0


class Rating(NamedTuple):
    """`Rating()` is a newcomer's. `Rating(1200, 0)` is a strength that is known exactly."""

    value: float = 1200.0
    deviation: float = 350.0  # one standard deviation

    @property
    def points(self) -> int:
        return round(self.value)

    @property
    def margin(self) -> int:
        """The true strength is within so many points, 19 times in 20."""
        return round(2 * self.deviation)

    @property
    def is_provisional(self) -> bool:
        return self.deviation > _PROVISIONAL_ABOVE

    def after(self, opponent: "Rating", won: bool) -> "Rating":
        """Between two people, call it for each with the other's rating from before the game."""
        model = _model()
        own, other = [model.rating(*self)], [model.rating(*opponent)]
        teams = model.rate([own, other] if won else [other, own])
        (updated,) = teams[0 if won else 1]
        return Rating(updated.mu, updated.sigma)

    def __str__(self) -> str:
        return f"{self.points} ± {self.margin}"


def win_chance(own: float, other: float) -> float:
    return 1 / (1 + math.pow(10, (other - own) / _POINTS_FOR_TEN_TO_ONE))


@functools.cache
def _model() -> "BradleyTerryFull":
    from openskill.models import BradleyTerryFull  # slow to import

    # Between known strengths the model's odds are exp(difference / (beta * sqrt(2))).
    beta = _POINTS_FOR_TEN_TO_ONE / math.log(10) / math.sqrt(2)
    # The default gamma damps the fall of the deviation, which would then overstate the error.
    return BradleyTerryFull(beta=beta, tau=_DRIFT, gamma=lambda *_: 1.0)
