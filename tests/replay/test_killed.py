"""A real `jambo play` is killed in mid-game, and a second one continues."""

import json
import signal
import sys
import time

import filelock
import pytest

from jambo_tui.replay import load
from tests.ui.driving import SETTINGS, position

if sys.platform == "win32":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

from benchmarks.support.terminal import JAMBO, Terminal

# It thinks for ever, and holds a lock that only its process's death gives back.
BROODER = """
import pathlib, time, filelock

class Brooder:
    def choose(self, view):
        here = pathlib.Path(__file__)
        with filelock.FileLock(here.with_name("alive.lock")):
            here.with_name("thinking").touch()
            time.sleep(120)
"""


@pytest.fixture(autouse=True)
def settings(tmp_path):
    (tmp_path / "settings.json").write_text(json.dumps(SETTINGS))


@pytest.fixture
def plug_in(tmp_path):
    metadata = tmp_path / "plug-in" / "brooder-1.dist-info"
    metadata.mkdir(parents=True)
    (metadata / "METADATA").write_text("Name: brooder\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("[jambo.opponents]\nbrooder = brooder:Brooder\n")
    (metadata.parent / "brooder.py").write_text(BROODER)
    return metadata.parent


def saved(home):
    (path,) = (home / "replays").glob("*.jambo")
    return load(path)


def wait(terminal, condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, terminal.text
        terminal.read(0.02)


def choose_to_continue(terminal):
    terminal.until("New game")
    terminal.send("c")
    terminal.until("Unfinished")
    terminal.send("\r")


def test_killed_in_the_middle_of_a_card(tmp_path):
    start = tmp_path / "start.json"
    start.write_text(json.dumps(position({"hand": "basket-maker"})))
    command = [*JAMBO, "play", "--opponent", "greedy", "--position", start]
    with Terminal(command) as first, Terminal(JAMBO) as second:
        first.until("Your turn")
        first.send("1\r")
        first.until("Basket Maker: ")
        choose_to_continue(second)
        second.until("elsewhere")
        before = saved(tmp_path).game_after().view(0)

        first.process.kill()
        assert first.process.wait() == -signal.SIGKILL
        second.send("\r")
        second.until("Basket Maker: ")
        assert saved(tmp_path).game_after().view(0) == before
        second.send("3")
        second.until("Your turn")
    replay = saved(tmp_path)
    assert [step.move for step in replay.steps] == ["play basket-maker", "take tea"]
    assert replay.game_after().position()["deck"] == replay.header.opening["deck"]


@pytest.mark.parametrize("cause", ["SIGKILL", "SIGHUP"])
def test_killed_while_the_opponent_thinks(tmp_path, plug_in, cause):
    with Terminal([*JAMBO, "play", "--opponent", "brooder"], PYTHONPATH=str(plug_in)) as first:
        first.until("Your turn")
        first.send("e")
        wait(first, (plug_in / "thinking").exists)
        worker_is_alive = filelock.FileLock(plug_in / "alive.lock")
        with pytest.raises(filelock.Timeout):
            worker_is_alive.acquire(blocking=False)

        first.process.send_signal(signal.Signals[cause])
        wait(first, lambda: first.process.poll() is not None)
        worker_is_alive.acquire(timeout=30)
        worker_is_alive.release()
    assert [step.move for step in saved(tmp_path).steps] == ["end"]

    with Terminal(JAMBO) as second:
        choose_to_continue(second)
        second.until("no longer installed")
        second.send("2")
        wait(second, lambda: len(saved(tmp_path).steps) > 1)
    assert saved(tmp_path).players[1].opponent == "greedy"
