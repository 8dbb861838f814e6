"""Small puzzles, each made to show one thing."""

from jambo_tui.engine import Game
from jambo_tui.practice.puzzles import Puzzle, pack_position
from tests.ui.driving import position

ALL_GUARDS = " ".join(["guard"] * 6)


def puzzle(me, them=None, themes=("prices",), **piles):
    start = position(me, {"gold": 60} | (them or {}), last_turn=True, **piles)
    return Puzzle("test1", 1000, themes, (), pack_position(Game.from_position(start, 1).position()))


TEA = {"hand": "tea-tea-tea wise-man", "wares": "tea tea tea"}
WISE_MAN_FIRST = puzzle(TEA | {"gold": 47})
# A second sale lies on top of the deck, and would win.
LUCKY_DRAW = puzzle(
    {"gold": 44, "hand": "tea-tea-tea wise-man wise-man", "wares": "tea tea tea silk silk silk"},
    {"gold": 59},
    deck="silk-silk-silk",
)
_PARROT = {"gold": 49, "hand": "tea-tea-tea parrot", "wares": "tea tea"}
NO_GUARD_LEFT = puzzle(_PARROT, {"hand": "well", "wares": "tea"}, discard=ALL_GUARDS)
# Their only card is a Well, but the solver cannot know that.
GUARD_POSSIBLE = puzzle(
    _PARROT | {"hand": "tea-tea-tea parrot basket-maker wise-man"},
    {"hand": "well", "wares": "tea"},
)
CHEETAH = puzzle({"gold": 55, "hand": "cheetah"})
# The other seat takes wares too, and the solver must still end up with three tea.
ELEPHANT = puzzle(
    {"gold": 49, "hand": "tea-tea-tea elephant", "wares": "tea tea"},
    {"wares": "tea tea tea silk"},
)
