"""The figures of the strategy guide. `benchmarks/guide.py` measures them, and writes their file."""

from functools import cache
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from pydantic import BaseModel

from jambo_tui.engine import View

PATH = Path(__file__).with_name("guide_figures.json")

STAGES = ("early", "late")
EARLY_BELOW, LATE_FROM = 30, 45  # the leader's gold
FEW_CARDS, MANY_CARDS = 2, 6  # in a hand: at most, and at least


class Figure(NamedTuple):
    value: float
    margin: float  # half its 95% interval
    games: int  # that it comes from


class Figures(BaseModel):
    seed: int
    network: str  # the start of its SHA-256
    games: int
    figures: dict[str, Figure]  # by names such as `worth/well/early`


@cache
def shipped() -> Figures:
    return Figures.model_validate_json(PATH.read_bytes())


def worth(thing: str, view: View) -> float:
    """In gold, at the stage of this game."""
    return fmean(figure.value for figure in _worths(thing, view))


def is_less(thing: str, than: str, view: View) -> bool:
    """Whether it is worth less beyond doubt. The figures are of games between two players."""
    pairs = zip(_worths(thing, view), _worths(than, view), strict=True)
    is_clear = all(a.value + a.margin < b.value - b.margin for a, b in pairs)
    return is_clear and not view.ruleset.is_solo


def _worths(thing: str, view: View) -> list[Figure]:
    """Between the two stages, both count."""
    gold = max(player.gold for player in view.players)
    stages = ["early"] * (gold < LATE_FROM) + ["late"] * (gold >= EARLY_BELOW)
    return [shipped().figures[f"worth/{thing}/{stage}"] for stage in stages]
