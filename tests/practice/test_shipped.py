import json
import random
from collections import Counter

from click.testing import CliRunner

from benchmarks.puzzles import is_solved_by_greedy, redealt, wins_against_every_answer
from jambo_tui.cli import main
from jambo_tui.engine import Game
from jambo_tui.practice.puzzles import THEMES, shipped
from tests.practice.setting import LUCKY_DRAW, puzzle


def sample(count):
    return random.Random(1).sample(list(shipped().values()), count)


def test_every_printed_solution_wins_with_no_gold_to_spare():
    puzzles = json.loads(CliRunner().invoke(main, ["puzzle", "--json"]).output)
    visible = set()
    for seed, each in enumerate(puzzles):
        assert each.keys() == {"id", "position", "difficulty", "themes", "solution"}
        position = each["position"]
        game, solver = Game.from_position(position, seed), position["active"]
        assert game.position() == position
        own, other = position["players"]
        assert own["gold"] + 10 <= other["gold"]
        assert own["gold"] < 60 <= other["gold"]
        for move in each["solution"]:
            game.play(move)
        assert game.winner == solver, each["id"]
        visible.add(json.dumps([own | {"gold": 0}, other["wares"], other["utilities"]]))
    assert len({each["id"] for each in puzzles}) == len(puzzles)
    assert len(visible) >= 1000


def test_every_theme_and_a_wide_range_of_difficulty_are_there():
    puzzles = shipped().values()
    assert all(each.themes for each in puzzles)
    assert {theme for each in puzzles for theme in each.themes} == THEMES.keys()
    bands = Counter(each.difficulty // 200 * 200 for each in puzzles)
    assert min(bands[band] for band in range(600, 1800, 200)) >= 10


def test_a_sample_survives_redealing_and_every_answer():
    for each in sample(5):
        for seed in (0, 1):
            assert wins_against_every_answer(redealt(each, seed)), each.id


def test_that_check_fails_a_win_that_needs_luck():
    too_far = puzzle({"gold": 49, "wares": "tea tea tea"}, deck="tea-tea-tea")
    assert not wins_against_every_answer(too_far.game())
    assert wins_against_every_answer(LUCKY_DRAW.game())


def test_greedy_solves_few():
    assert sum(is_solved_by_greedy(each, against_itself=True) for each in sample(30)) <= 6


def test_a_wrong_call_names_its_cause():
    for arguments, cause in (
        (["nope\x1b[2J"], "there is no puzzle 'nope"),
        (["--mine", "abc"], "--mine takes no ID"),
    ):
        result = CliRunner().invoke(main, ["puzzle", *arguments])
        assert (result.exit_code, cause in result.output, "\x1b" in result.output) == (
            2,
            True,
            False,
        )


def test_an_id_may_be_typed_in_capitals():
    name = next(iter(shipped()))
    (found,) = json.loads(CliRunner().invoke(main, ["puzzle", f" {name.upper()}", "--json"]).output)
    assert found["id"] == name
