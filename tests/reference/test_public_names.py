"""What earlier releases offered to programmers must keep working.

A line of `public_names.txt` is `module:name.member(arguments)`; `=` marks an optional argument.
"""

import importlib
import inspect
from functools import cache
from pathlib import Path

import pytest

from benchmarks.support.games import random_moves, record
from jambo_tui import arena, opponents, replay
from jambo_tui.engine import Game

LINES = Path(__file__).with_name("public_names.txt").read_text(encoding="utf-8").splitlines()


@cache
def instances():
    """An example of each class whose attributes exist only on its instances."""
    recorder = record(None, ["end"])
    recorder.resign(0)
    game, entrant, move = recorder.replay, arena.Entrant("random"), Game.new(1).legal_moves()[0]
    found = [recorder, game, game.header, game.players[0], game.resignation, replay.Cursor(game)]
    found += [entrant, arena.Series((entrant, entrant), 1, 1), arena.Tally(("a", "b"), 1)]
    found += [arena.Result(), move, opponents.RatedMove(move, 0.5, (move,))]
    for variant in ("standard", "solo"):
        played = Game.new(1, variant)
        found += [event for move in random_moves(1, 1500, variant) for event in played.play(move)]
    found += [each.source for each in found if hasattr(each, "source")]
    return {type(each): each for each in found}


def look_up(path):
    module_name, _, dotted = path.partition(":")
    name, _, member = dotted.partition(".")
    module = importlib.import_module(f"jambo_tui.{module_name}")
    assert name in getattr(module, "__all__", [name])
    owner = getattr(module, name)
    if not member:
        return owner
    return getattr(owner if hasattr(owner, member) else instances()[owner], member)


def arguments_of(function):
    """In the file's notation."""
    words = []
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind == parameter.KEYWORD_ONLY and "*" not in words:
            words.append("*")
        star = "*" if parameter.kind == parameter.VAR_POSITIONAL else ""
        optional = "" if parameter.default is parameter.empty else "="
        words.append(f"{star}{parameter.name}{optional}")
    return [word for word in words if word != "self"]


@pytest.mark.parametrize("line", LINES)
def test_a_released_name_is_there_and_takes_the_same_arguments(line):
    path, parenthesis, listed = line.removesuffix(")").partition("(")
    found = look_up(path)
    if not parenthesis:
        return
    if path.startswith("engine") and not inspect.isfunction(Game.play):
        pytest.skip("compiled code keeps no reliable signatures")
    released, now = listed.split(", ") if listed else [], arguments_of(found)
    assert now[: len(released)] == released
    assert all(added == "*" or added.endswith("=") for added in now[len(released) :])
