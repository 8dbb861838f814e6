"""Output that cannot be encoded or written, and Ctrl+C at a bad moment, print no traceback."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from jambo_tui.paths import SAMPLE_REPLAYS

JAMBO = [sys.executable, "-P", "-m", "jambo_tui"]
SAMPLE = SAMPLE_REPLAYS / "against-dummy.jambo"
ARENA = ["arena", "random", "random", "--games", "2", "--jobs", "1"]
unix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a shell or a signal")


def run(command, stdout=subprocess.PIPE, **variables):
    return subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        stdout=stdout,
        stderr=subprocess.PIPE,
        env=os.environ | variables,
    )


def test_a_letter_that_the_encoding_lacks_becomes_a_question_mark():
    done = run([*JAMBO, "--help"], PYTHONIOENCODING="cp1251")
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"R?diger" in done.stdout


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize(
    "arguments", [["--help"], ARENA, ["replay", SAMPLE, "--json"], ["play", "--plain"]]
)
def test_a_full_disk_is_one_line_and_status_1(arguments):
    with Path("/dev/full").open("wb") as full:
        done = run([*JAMBO, *arguments], full)
    assert (done.returncode, done.stderr) == (1, b"Error: No space left on device\n")


@unix_only
@pytest.mark.parametrize("arguments", [["--help"], ["--plain"]])
def test_a_reader_that_has_gone_ends_it_silently(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = run([*JAMBO, *arguments], writer)
    os.close(writer)
    assert done.stderr == b""


@unix_only
@pytest.mark.parametrize("arguments", [["replay", SAMPLE, "--text"], ["--plain"]])
def test_streams_that_are_closed_are_no_crash(arguments):
    done = run(["sh", "-c", '"$@" <&- >&-', "sh", *JAMBO, *arguments])
    assert b"Traceback" not in done.stderr


INTERRUPTING = """
import signal, sys

class Finder:
    def find_spec(self, name, *_):
        if name == "{module}":
            type("Wrapping", (), {{"field": self}})

    def __set_name__(self, *_):  # Python 3.11 wraps what this raises in a RuntimeError
        signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Finder())
from jambo_tui.__main__ import run
run()
"""


@unix_only
@pytest.mark.parametrize(("module", "status"), [("click", -signal.SIGINT), ("jambo_tui.arena", 1)])
def test_ctrl_c_during_an_import_ends_it_quietly(module, status):
    done = run([sys.executable, "-P", "-c", INTERRUPTING.format(module=module), *ARENA])
    assert done.returncode == status
    assert done.stderr.strip() in (b"", b"Aborted!")
