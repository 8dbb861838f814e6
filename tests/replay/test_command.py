import json

import pytest
from click.testing import CliRunner

from benchmarks.support.games import eventful_game, packed, record, unpacked, whole_game
from jambo_tui.cli import main
from jambo_tui.engine import Game
from jambo_tui.replay import Player

SECRET = {"players": [{"hand": ["drums"]}, {"hand": ["psychic"]}], "deck": ["dancer"]}
DRAWING = ["end", "draw", "keep dancer"]


def jambo(*arguments, charset="utf-8"):
    return CliRunner(charset).invoke(main, ["replay", *map(str, arguments)])


def test_the_text_tells_the_game_and_its_result(tmp_path):
    recorder = record(tmp_path, whole_game(1), seed=1)
    result = jambo(recorder.path, "--text")
    winner = recorder.replay.players[recorder.replay.winner].name
    assert result.exit_code == 0
    assert "Turn 2: Greedy" in result.stdout
    assert result.stdout.splitlines()[-1].startswith(f"{winner} wins with")


def test_the_json_is_enough_to_play_the_game_again(tmp_path):
    data = json.loads(jambo(record(tmp_path, whole_game(1), seed=1).path, "--json").stdout)
    game = Game.from_position(data["opening"])
    for entry in data["moves"]:
        assert (entry["seat"], entry["turn"]) == (game.to_move, game.turn)
        game.play(entry["move"], entry.get("shuffle"))
    assert (game.winner, game.turn) == (data["winner"], data["turns"])


@pytest.mark.parametrize("form", ["--text", "--json"])
def test_an_unfinished_game_needs_reveal(tmp_path, form):
    path = record(tmp_path, DRAWING, seed=424242, position=SECRET).path
    hidden, revealed = (
        jambo(path, form).stdout.lower(),
        jambo(path, form, "--reveal").stdout.lower(),
    )
    for secret in ("psychic", "dancer", "424242"):
        assert secret not in hidden
        assert secret in revealed


def test_fallbacks_redeals_and_resignations_are_told(tmp_path):
    path = eventful_game(tmp_path).path
    text = jambo(path, "--text").stdout
    for phrase in ("dealt again", "fallback move", "Ana resigned", "hints used: 1"):
        assert phrase in text
    assert json.loads(jambo(path, "--json", "--reveal").stdout)["moves"][1]["redeal"] == 0


def test_a_file_cut_short_opens_with_a_notice(tmp_path):
    path = record(tmp_path, DRAWING, position=SECRET).path
    path.write_bytes(path.read_bytes()[:-2])
    result = jambo(path, "--json")
    assert (result.exit_code, result.stderr) == (0, "The file is cut short after move 2.\n")
    assert len(json.loads(result.stdout)["moves"]) == 2


def test_names_in_a_file_stay_plain_in_any_encoding(tmp_path):
    path = record(tmp_path, [], players=(Player("Ana"), Player("Ben"))).path
    header = unpacked(path.read_bytes())[0]
    header["players"][0]["name"] = "\x1b]0;x\x07\n李"
    path.write_bytes(packed([header]))
    assert jambo(path, "--text", charset="latin-1").stdout.startswith("?]0;x??? against Ben\n")


@pytest.mark.parametrize("form", [[], ["--text"], ["--json"]])
@pytest.mark.parametrize("name", ["empty.jambo", "missing.jambo", "."])
def test_a_bad_file_gets_one_line_and_status_1(tmp_path, name, form):
    (tmp_path / "empty.jambo").touch()
    result = jambo(tmp_path / name, *form)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("Error: ")
    assert result.stderr.count("\n") == 1


@pytest.mark.parametrize("arguments", [["--text"], ["a.jambo", "--text", "--json"]])
def test_a_wrong_call_gets_status_2(arguments):
    assert jambo(*arguments).exit_code == 2
