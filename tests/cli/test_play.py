import json

import pytest
from click.testing import CliRunner

from jambo_tui.cli import main


def jambo(*arguments):
    result = CliRunner().invoke(main, [str(argument) for argument in arguments])
    assert result.exception is None or isinstance(result.exception, SystemExit)
    return result.exit_code, result.output


def test_without_a_terminal_it_says_so():
    for arguments in ((), ("play", "--opponent", "greedy")):
        status, output = jambo(*arguments)
        assert status == 1
        assert "needs a terminal" in output


def test_a_wrong_opponent_lists_the_right_ones():
    status, output = jambo("play", "--opponent", "gredy")
    assert status == 2
    assert "dummy, random, greedy, mcts, rival, or human" in output


@pytest.mark.parametrize(
    "opponent", ["mcts:0", "mcts:-3ms", "mcts:brutal", "greedy:1", "", "human:" + "o" * 21]
)
def test_a_wrong_option_is_a_wrong_call(opponent):
    assert jambo("play", "--opponent", opponent)[0] == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"players": [{"gold": -1}, {}]}', "gold"),
        ('{"deck": ["unicorn"]}', "unicorn"),
        ('{"colour": 1}', "colour"),
        ('{"deck": [}', "line 1"),
        ("[]", "position"),
    ],
)
def test_a_bad_position_names_the_fault(tmp_path, content, cause):
    (tmp_path / "bad.json").write_text(content)
    status, output = jambo("play", "--position", tmp_path / "bad.json")
    assert status == 1
    assert cause in output


def test_a_missing_position_file_is_named(tmp_path):
    status, output = jambo("play", "--position", tmp_path / "gone.json")
    assert status == 1
    assert "gone.json: No such file" in output


def test_the_opponent_must_fit_the_position(tmp_path):
    (tmp_path / "solo.json").write_text(json.dumps({"variant": "solo", "default_ware": "tea"}))
    status, output = jambo("play", "--position", tmp_path / "solo.json", "--opponent", "greedy")
    assert status == 2
    assert "'solo'" in output


def test_the_version_names_the_build():
    status, output = jambo("--version")
    assert status == 0
    assert "compiled" in output or "interpreted" in output
