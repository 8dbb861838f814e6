"""The figures of the strategy guide. `benchmarks/guide.py` measures them, and writes their file."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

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
