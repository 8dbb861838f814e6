"""The Python names that the docs show must keep working, and so must the examples of docs/bots.md.

A line of `public_names.txt` is `module:name.member(arguments)`; `=` marks an optional argument.
"""

import doctest
import importlib
import inspect
import re
from functools import cache
from pathlib import Path

import pytest

from benchmarks.support.games import random_moves, record
from jambo_tui import opponents, replay
from jambo_tui.engine import Game

LINES = Path(__file__).with_name("public_names.txt").read_text(encoding="utf-8").splitlines()
PAGE = (Path(__file__).parents[2] / "docs" / "bots.md").read_text(encoding="utf-8")


@cache
def instances():
    """An example of each class whose attributes exist only on its instances."""
    recorder, game = record(None, ["end"]), Game.new(1)
    move = game.legal_moves()[0]
    found = [recorder, recorder.replay, replay.Cursor(recorder.replay), game, game.view(0), move]
    found += [opponents.RatedMove(move, 0.5, (move,))]
    for variant in ("standard", "solo"):
        played = Game.new(1, variant)
        found += [event for move in random_moves(1, 1500, variant) for event in played.play(move)]
    return {type(each): each for each in found}


def look_up(path):
    module_name, _, dotted = path.partition(":")
    name, *members = dotted.split(".")
    module = importlib.import_module(f"jambo_tui.{module_name}")
    assert name in getattr(module, "__all__", [name])
    found = getattr(module, name)
    if members:
        found = instances().get(found, found)
    for member in members:
        found = getattr(found[0] if type(found) is tuple else found, member)
    return found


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


def test_only_documented_names_are_pinned():
    members = {re.split(r"[:.]", line.partition("(")[0])[-1] for line in LINES}
    assert members - set(re.findall(r"\w+", PAGE)) == set()


def test_the_examples_print_what_the_page_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```pycon\n(.*?)```", PAGE, re.DOTALL)
    session = doctest.DocTestParser().get_doctest("\n".join(examples), {}, "bots.md", None, 0)
    assert len(examples) == 3
    assert doctest.DocTestRunner().run(session).failed == 0
