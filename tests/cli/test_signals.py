"""Signals, job control and a terminal that closes: the terminal and the game are left in order."""

import json
import os
import shlex
import signal
import sys

import psutil
import pytest

from jambo_tui.replay import Recorder
from tests.ui.driving import SETTINGS

if sys.platform == "win32":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

from benchmarks.support.terminal import JAMBO, Terminal

PLAY = [*JAMBO, "play", "--opponent", "greedy", "--seed", "1"]
BASH = ["bash", "--norc", "--noediting", "-i"]


@pytest.fixture(autouse=True)
def settings(tmp_path):
    (tmp_path / "settings.json").write_text(json.dumps(SETTINGS))


def playing_with(change):
    """The command, after a line of Python."""
    program = f"{change}\nfrom jambo_tui.__main__ import run\nrun()"
    return [sys.executable, "-P", "-c", program, *PLAY[len(JAMBO) :]]


def draw_a_card(terminal):
    terminal.until("q menu")
    terminal.settle()
    terminal.send("d")
    terminal.until("Keep")


def moves_to_continue(folder):
    (path,) = (folder / "replays").glob("*.jambo")
    recorder = Recorder.reopen(path)  # which fails while the game is locked
    recorder.close()
    return [step.move for step in recorder.replay.steps]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_signal_restores_the_terminal_and_leaves_the_game_to_continue(tmp_path, number):
    with Terminal(PLAY) as terminal:
        draw_a_card(terminal)
        assert not terminal.is_restored
        terminal.process.send_signal(number)
        assert terminal.wait() == 128 + number
        assert terminal.is_restored
        assert b"Traceback" not in terminal.transcript
    assert moves_to_continue(tmp_path) == ["draw"]


def test_it_exits_when_its_terminal_closes_although_it_gets_no_signal(tmp_path):
    ignoring = playing_with("import signal; signal.signal(signal.SIGHUP, signal.SIG_IGN)")
    with Terminal(ignoring) as terminal:
        terminal.until("q menu")
        terminal.process.send_signal(signal.SIGHUP)
        draw_a_card(terminal)
        terminal.hang_up()
        assert terminal.process.wait(60) == 128 + signal.SIGHUP
    assert moves_to_continue(tmp_path) == ["draw"]


def test_keys_typed_before_it_starts_answer_nothing():
    with Terminal(JAMBO) as terminal:
        terminal.send("q\n")
        terminal.until("New game")
        terminal.send("s")
        terminal.until("Confirmations")


def test_bytes_that_are_no_keys_are_ignored(tmp_path):
    with Terminal(PLAY) as terminal:
        terminal.until("q menu")
        for junk in (b"\xe9", b"\x1b[M \x90%", b"\xff\xfe\x00\x80", b"\x1a"):
            terminal.send(junk)  # the last is Ctrl+Z, with no shell to go to
            terminal.settle()
        draw_a_card(terminal)
        terminal.send("\x03")
        assert terminal.wait() == 0
        assert terminal.is_restored
    assert moves_to_continue(tmp_path) == ["draw"]


@pytest.mark.parametrize("broken", ["terminal:InputDecoder.feed", "toolkit.base_app:BaseApp.tell"])
def test_a_crash_exits_with_1_and_shows_no_hidden_card(broken):
    module, name = broken.split(":")
    change = f"import jambo_tui.ui.{module} as module; module.{name} = lambda *_: 1 / 0"
    with Terminal(playing_with(change)) as terminal:
        terminal.until("q menu")
        terminal.settle()
        terminal.send("é")  # which gets a notice
        assert terminal.wait() == 1
        assert terminal.is_restored
        report = terminal.transcript.rpartition(b"\x1b[?1049l")[2]
        assert b"ZeroDivisionError" in report
        assert b"locals" not in report


def test_ctrl_z_gives_the_shell_its_terminal_and_fg_redraws(tmp_path):
    with Terminal(BASH, PS1="shell$ ", HISTFILE=os.devnull) as terminal:
        # Under another program, as in `make play`: the shell waits for that one to stop.
        terminal.send(f"sh -c {shlex.quote(shlex.join(PLAY) + '; true')}\n")
        terminal.until("q menu")
        (game,) = psutil.Process(terminal.process.pid).children()[0].children()
        terminal.send("\x1a")
        terminal.until("Stopped")
        assert terminal.is_restored

        terminal.send("bg; sleep 0.2; printf '\\033[2J'; echo still $((6 * 7))\n")
        terminal.until("still 42")
        terminal.wait_for(lambda: game.status() == psutil.STATUS_STOPPED)
        assert terminal.is_restored
        terminal.send("fg\n")
        draw_a_card(terminal)
        assert not terminal.is_restored

        terminal.send("\x1a")
        terminal.until("Stopped")
        terminal.send("kill %1\n")
        terminal.wait_for(lambda: not game.is_running() or game.status() == psutil.STATUS_ZOMBIE)
        assert terminal.is_restored
    assert moves_to_continue(tmp_path) == ["draw"]
