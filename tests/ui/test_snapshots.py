"""The main screens, as text. After an intended change, run with JAMBO_SNAPSHOTS=update."""

import os
from pathlib import Path

import pytest

from tests.ui.driving import game, position, using

ME = {
    "gold": 38,
    "hand": "tea-tea-silk fruit-fruit-fruit dancer guard arabian-merchant stand",
    "wares": "tea tea silk hide",
    "utilities": "drums kettle",
}
THEM = {"gold": 41, "hand": "ape", "wares": "tea salt fruit", "stands": 1, "utilities": "well"}
TABLE = position(ME, THEM, deck="boat parrot all-six lion", discard="parrot")
SOLO = TABLE | {"variant": "solo", "default_ware": "salt"}

SCREENS = {
    "menu": (None, (80, 24), ""),
    "table": (game("greedy", TABLE), (80, 24), "d k 2"),
    "table-large": (game("greedy", TABLE), (140, 40), "d k 2"),
    "auction": (game("dummy", SOLO), (80, 24), "4 enter"),
}


@pytest.mark.parametrize("name", SCREENS)
async def test_a_screen_looks_as_it_did(tmp_path, name):
    opening, size, keys = SCREENS[name]
    async with using(tmp_path, opening, size) as user:
        await user.press(*keys.split())
        picture = "".join(line.rstrip() + "\n" for line in user.lines)
    path = Path(__file__).with_name("snapshots") / f"{name}.txt"
    if os.environ.get("JAMBO_SNAPSHOTS") == "update":
        path.write_text(picture, encoding="utf-8")
    assert picture == path.read_text(encoding="utf-8")
