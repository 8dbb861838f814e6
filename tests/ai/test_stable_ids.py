"""Edits to the engine's steps and cards, each made in a copy of the source, leave the AI as is."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ai
import jambo_tui
from tests.builds import interpreted_only
from tests.reference.games import recorded

pytestmark = interpreted_only

NEW_STEP = 'Step(90, "aardvark", "First in the alphabet")'
# Its id is the Drums' plus 64. With no copies, the deals stay the same.
NEW_UTILITY = 'Utility(85, "lamp", {copies}, "does nothing", NO_GAIN)'
NEW_WARE_CARD = 'WareCard(86, "tea-tea-tea-tea", 1, 5, 14)'


def renamed(module, old, new):
    return module, f', "{old}", ', f', "{new}", '


def added(module, before, line):
    return module, f"\n{before}", f"\n{line}\n{before}"


def output_after(edits, script, folder):
    for package in (Path(ai.__file__).parent, Path(jambo_tui.__file__).parent):
        shutil.copytree(package, folder / package.name, ignore=shutil.ignore_patterns("*.so"))
    for module, old, new in edits:
        path = folder / "jambo_tui" / "engine" / "cards" / f"{module}.py"
        source = path.read_text(encoding="utf-8")
        assert old in source
        path.write_text(source.replace(old, new), encoding="utf-8")
    prelude = f"import sys; sys.path[:0] = {[str(folder), str(Path(__file__).parents[2])]}\n"
    command = [sys.executable, "-c", prelude + script]
    return subprocess.check_output(command, text=True, cwd=folder).splitlines()


@pytest.mark.parametrize(
    "edit",
    [
        renamed("animals", "crocodile-use", "use-borrowed"),
        renamed("people", "carrier", "porter"),
        added("utilities", "WELL:", NEW_STEP),
        added("utilities", "WELL:", NEW_UTILITY.format(copies=0)),
    ],
    ids=["renamed step", "renamed card", "new step", "new card"],
)
def test_no_decision_of_a_reference_game_changes(edit, tmp_path):
    name, count = "mcts-easy-normal", 190  # up to the last turn, whose solver is slow interpreted
    script = f"from tests.reference.games import play; print(*play{name, count}, sep='\\n')"
    lines = output_after([edit], script, tmp_path)
    old, new = (text.strip(', "') for text in edit[1:])
    assert [line.replace(new, old) for line in lines] == recorded(name)[:count]


def test_new_cards_have_inputs_of_their_own_and_can_be_searched_with(tmp_path):
    edits = [
        added("utilities", "WELL:", NEW_UTILITY.format(copies=1)),
        added("trade", "WARE_CARDS:", NEW_WARE_CARD),
    ]
    script = """
from ai.evaluation.features import Features
from ai.observation import observation_of
from jambo_tui.engine.cards.catalog import UTILITIES
from jambo_tui.engine.cards.utilities import Utility
from tests.ai.positions import choice, position, side

Utility.use_obstacle = lambda *_: "it does nothing"
features, seen = Features(extended=True), set()
for card in UTILITIES:
    features.encode(observation_of(position(side(utilities=card.name), side()).view(0)), 0)
    seen.add(tuple(features.active[: features.count]))
print(len(UTILITIES) - len(seen))
game = position(side(30, "tea-tea-tea-tea", "tea tea tea tea"), side(30, "lamp"), actions=1)
print(choice(game, "mcts:20"))
"""
    assert output_after(edits, script, tmp_path) == ["0", "sell tea-tea-tea-tea"]
