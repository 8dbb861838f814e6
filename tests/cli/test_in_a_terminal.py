"""The command as it is installed, in a real terminal. CI also runs these on the wheel."""

import json
import subprocess
import sys
import time

import pytest

from tests.ui.driving import SETTINGS, position

if sys.platform == "win32":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

from benchmarks.support.terminal import JAMBO, Terminal


@pytest.fixture(autouse=True)
def settings(tmp_path):
    (tmp_path / "settings.json").write_text(json.dumps(SETTINGS))


def test_a_game_is_played_to_its_end_and_recorded(tmp_path):
    start = tmp_path / "start.json"
    start.write_text(json.dumps(position(them={"gold": 56})))
    command = [*JAMBO, "play", "--opponent", "mcts:hard", "--position", start, "--seed", "1"]
    with Terminal(command) as terminal:
        deadline = time.monotonic() + 120
        while "Rematch" not in terminal.text:
            assert time.monotonic() < deadline, terminal.text
            assert terminal.process.poll() is None, terminal.text
            if not terminal.read(0.3):
                terminal.send("e" if "End the turn" in terminal.text else "\r")
        assert "MCTS hard wins" in terminal.text
        while terminal.read(1):  # a key that comes too soon after the result is dropped
            pass
        terminal.send("q")
        terminal.until("New game")
        terminal.send("q")
        while terminal.process.poll() is None:
            terminal.read(0.05)
        assert terminal.process.returncode == 0
    (replay,) = (tmp_path / "replays").glob("*.jambo")
    record = subprocess.run([*JAMBO, "replay", replay, "--json"], capture_output=True, check=True)
    assert b'"fallback": true' not in record.stdout


@pytest.mark.parametrize(("opponent", "name"), [("human", "Friend"), ("human: [b]Bo", "[b]Bo")])
def test_a_second_person_can_be_named(opponent, name):
    with Terminal([*JAMBO, "play", "--opponent", opponent, "--seed", "1"]) as terminal:
        terminal.until(f"{name}, look away and let Ada")


def test_a_solo_position_brings_its_own_dummy(tmp_path):
    start = tmp_path / "start.json"
    start.write_text(json.dumps({"variant": "solo-ruthless", "default_ware": "tea"}))
    with Terminal([*JAMBO, "play", "--position", start, "--seed", "1"]) as terminal:
        terminal.until("Ruthless Dummy")


def test_the_sample_replays_are_there():
    with Terminal([*JAMBO, "replay"]) as terminal:
        for opponent in ("Dummy", "Greedy", "MCTS"):
            terminal.until(opponent)


def test_a_terminal_without_utf_8_or_many_colours_gets_neither():
    poor = {"PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii", "TERM": "vt100", "COLORTERM": ""}
    with Terminal([*JAMBO, "play", "--opponent", "dummy", "--seed", "1"], **poor) as terminal:
        output = b""
        while "q menu" not in terminal.text:
            assert terminal.process.poll() is None, terminal.text
            output += terminal.read(1)
    assert output.isascii()
    assert b"38;5;" not in output
    assert b"38;2;" not in output


def test_moving_the_selection_sends_little_and_draws_what_a_full_repaint_would(tmp_path):
    hand = "tea-tea-silk all-six dancer guard crocodile well"
    start = tmp_path / "start.json"
    start.write_text(json.dumps(position({"hand": hand}, phase="playing")))
    with Terminal([*JAMBO, "play", "--opponent", "greedy", "--position", start]) as terminal:
        terminal.until("q menu")
        terminal.send("5")
        terminal.until("Guard. ")
        terminal.settle()
        terminal.send("6")
        terminal.until("Crocodile. ")
        terminal.settle()
        assert terminal.received_since_key < 4000
        patched = terminal.text
        terminal.send("r")
        terminal.until("esc")
        terminal.send("q")
        terminal.until(patched)
