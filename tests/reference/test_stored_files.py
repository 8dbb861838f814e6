"""What earlier releases stored must open, whole."""

import math
import shutil
from pathlib import Path

import pytest

from ai.evaluation.evaluator import MODELS
from ai.mcts import Mcts
from jambo_tui.engine import Game
from jambo_tui.paths import Home
from jambo_tui.practice.puzzle_record import PuzzleRecord
from jambo_tui.practice.study import Study
from jambo_tui.progress.record import load_record
from jambo_tui.replay import load
from jambo_tui.settings import Settings, SettingsFile
from tests.reference.games import recorded
from tests.ui.driving import using

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASE = FIXTURES / "648dd49"


@pytest.mark.parametrize(
    ("pattern", "reference"),
    [
        ("5dbbce7/standard.jambo", "greedy-standard"),
        ("5dbbce7/solo.jambo", "greedy-solo"),
        ("648dd49/home/replays/*greedy*.jambo", "greedy-standard"),
    ],
)
def test_a_replay_has_all_its_moves(pattern, reference):
    (path,) = FIXTURES.glob(pattern)
    replay = load(path)
    moves = [line.partition(": ")[2] for line in recorded(reference)]
    assert [step.move for step in replay.steps] == moves
    assert (replay.winner, replay.notice) == (0, None)


def test_every_kind_of_record_is_read():
    replay = load(RELEASE / "every-record.jambo")
    assert (replay.inherited_steps, replay.hints, replay.resignation.seat) == (2, 1, 0)
    assert replay.players[1].opponent == "random"
    assert [step.move for step in replay.steps[-2:]] == ["end", "draw"]
    assert sum(step.fallback for step in replay.steps[2:]) == 2
    assert any(step.shuffle for step in replay.steps[2:])


def test_every_setting_is_read():
    file = SettingsFile(RELEASE / "home" / "settings.json")
    assert file.problem is None
    assert file.current == Settings(
        name="Zoë",
        theme="daylight",
        pace="instant",
        confirmations=False,
        tutorial_offered=True,
        opponent="mcts:hard",
    )


async def test_a_saved_game_goes_on_at_its_prompt(tmp_path):
    async with using(shutil.copytree(RELEASE / "home", tmp_path / "home")) as user:
        await user.press("c")
        await user.until("MCTS hard")
        await user.press("enter")
        await user.until("Keep this card")
        assert "Trinket-silk-salt" in user.text
        await user.press("k")
        assert "4 actions left" in user.text


def test_weights_judge_as_they_did():
    analyst = Mcts(weights=RELEASE / "small.weights")
    chances = [analyst.chance(Game.new(seed).view(0)) for seed in (1, 2, 3)]
    # The slope and the offset follow the master's network, so they are taken out again.
    _, slope, offset = MODELS["standard"]
    logits = [(math.log(chance / (1 - chance)) - offset) / slope for chance in chances]
    assert logits == pytest.approx([0.1134, 0.20514, 0.22275], abs=1e-5)


def test_results_puzzles_and_drills_are_read_without_their_replays(tmp_path):
    without_replays = shutil.ignore_patterns("replays")
    folder = shutil.copytree(FIXTURES / "42d22aa/home", tmp_path / "home", ignore=without_replays)
    home = Home(folder, folder)
    assert [game.won for game in load_record(home).games] == [False, True]
    assert [each.is_solved for each in PuzzleRecord.read(home).tries.values()] == [True, False]
    study = Study.read(home, None)
    assert (study.accuracies, study.learned, study.drills) == ([5, 100], 1, [])
