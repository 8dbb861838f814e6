"""`make play` and `make compiled`, in a small checkout whose pip and compiler are fakes."""

import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

if not shutil.which("make") or sys.platform == "win32":
    pytest.skip("needs make", allow_module_level=True)

from benchmarks.support.terminal import Terminal

ROOT = Path(__file__).parents[1]
# `wheel` waits for the file `result`, and takes it for its output. `install` writes the command.
FAKE_PIP = """#!/bin/sh
for last; do :; done
case "$*" in
*"/pip --version") echo "pip from $(pwd -P)/$1" ;;
*--editable*) printf '#!%s\n' "$(pwd -P)/.venv/bin/python" > .venv/bin/pytest ;;
*/pytest*) echo tested ;;
*" wheel "*)
    echo $$ >> compilers
    until [ -e result ]; do [ -d .venv-play ] || exit; sleep 0.02; done
    mkdir "$last/dist" && cp result "$last/dist/jambo.whl" ;;
*.whl)
    printf '#!/bin/sh\\nexit 1' > .venv-play/bin/jambo
    [ -e interrupt ] && kill -9 $PPID && exit
    [ -e broken ] || printf '#!/bin/sh\\necho compiled $*' > .venv-play/bin/jambo ;;
*)
    [ -e offline ] && echo "No route to host" && exit 1
    echo "Collecting textual"
    while [ -e slow ]; do sleep 0.02; done
    [ "$JAMBO_INTERPRETED" ] && printf '#!/bin/sh\\necho interpreted $*' > .venv-play/bin/jambo ;;
esac
"""
# It shadows the real module. As there, Python is a link, and each command names its full path.
FAKE_VENV = """
import pathlib, shutil, sys
folder = pathlib.Path(sys.argv[-1], "bin").resolve()
if "--clear" in sys.argv:
    shutil.rmtree(folder.parent, ignore_errors=True)
folder.mkdir(parents=True)
(folder / "../pyvenv.cfg").touch()
(folder / "python").symlink_to(next(folder.parents[2].glob("python*")))
for name in ("pip", "pytest", "jambo"):
    (folder / name).write_text(f"#!{folder}/python" if name == "pip" else "exit 1")
    (folder / name).chmod(0o755)
"""


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Checkout:
    def __init__(self, folder):
        self.folder = folder
        self.said = ""
        self.write("jambo_tui/__init__.py")
        shutil.copy(ROOT / "jambo_tui/installer.py", folder / "jambo_tui")
        shutil.copy(ROOT / "Makefile", folder)
        for name in ("README.md", "LICENSE", "pyproject.toml", "setup.py", "ai/bot.py"):
            self.write(name)
        self.write("venv.py", FAKE_VENV)
        self.write("../python", FAKE_PIP).chmod(0o755)

    @property
    def command(self):
        return ["make", "-s", "-C", self.folder, f"PYTHON={sys.executable}"]

    def write(self, name, text=""):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def make(self, *arguments):
        """What the game printed, or None if make failed."""
        done = subprocess.run([*self.command, *arguments], capture_output=True, text=True)
        self.said = done.stderr
        return None if done.returncode else done.stdout.strip()

    def start_compiling(self, *arguments):
        """The process that the player is told of, and the compiler under it."""
        before = len(self.compilers)
        assert self.make("play", *arguments) == "interpreted"
        wait_until(lambda: len(self.compilers) > before)
        return int(re.search(r"process (\d+)", self.said)[1]), self.compilers[-1]

    def let_compiler_finish(self, with_binaries=True):
        self.write("wheel/_compiled.so" if with_binaries else "wheel/module.py")
        archive = shutil.make_archive(self.folder / "wheel", "zip", self.folder / "wheel")
        Path(archive).rename(self.folder / "result")

    def compile(self, with_binaries=True):
        supervisor, _ = self.start_compiling()
        self.let_compiler_finish(with_binaries)
        wait_until(lambda: has_ended(supervisor))

    @property
    def compilers(self):
        path = self.folder / "compilers"
        return [int(pid) for pid in path.read_text().split()] if path.exists() else []


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    for name in ("JAMBO_INTERPRETED", "MAKEFLAGS"):
        monkeypatch.delenv(name, raising=False)
    checkout = Checkout(tmp_path / "jambo")
    yield checkout
    shutil.rmtree(checkout.folder / ".venv-play", ignore_errors=True)  # which stops any compiler


def test_the_game_starts_before_the_compiler_ends_and_the_next_start_is_compiled(checkout):
    supervisor, compiler = checkout.start_compiling()
    assert psutil.Process(compiler).nice() == 19
    assert checkout.make("play", "ARGS=play --seed 1") == "interpreted play --seed 1"
    assert "still being compiled" in checkout.said
    checkout.let_compiler_finish()
    wait_until(lambda: has_ended(supervisor))
    assert checkout.make("play") == "compiled"
    assert (checkout.make("play"), checkout.said) == ("compiled", "")
    assert checkout.compilers == [compiler]


def test_a_failed_compile_is_reported_and_tried_again_only_on_request(checkout):
    checkout.compile(with_binaries=False)
    assert checkout.make("play") == "interpreted"
    assert "needs a C compiler" in checkout.said
    assert len(checkout.compilers) == 1
    assert checkout.make("compiled") is None
    checkout.let_compiler_finish()
    assert checkout.make("compiled") == ""
    assert checkout.make("play") == "compiled"


def test_a_compiled_build_that_does_not_run_is_taken_back(checkout):
    checkout.compile()
    checkout.write("broken")
    assert checkout.make("play") == "interpreted"
    assert "does not work" in checkout.said


def test_an_install_that_was_killed_half_way_is_redone(checkout):
    checkout.compile()
    interrupt = checkout.write("interrupt")
    assert checkout.make("play") is None
    interrupt.unlink()
    assert checkout.make("play") == "compiled"


def test_an_interrupted_compile_leaves_nothing_running_and_starts_again(checkout):
    processes = checkout.start_compiling()
    psutil.Process(processes[0]).terminate()
    wait_until(lambda: all(map(has_ended, processes)))
    checkout.start_compiling()


def test_a_compile_that_takes_too_long_is_stopped(checkout):
    assert checkout.make("play", "JAMBO_COMPILE_SECONDS=1") == "interpreted"
    wait_until(lambda: has_ended(int(re.search(r"process (\d+)", checkout.said)[1])))
    assert all(map(has_ended, checkout.compilers))
    assert checkout.make("play") == "interpreted"
    assert "was stopped after" in checkout.said


def test_an_edit_stops_the_compiler_of_the_old_sources(checkout):
    old = checkout.start_compiling()
    checkout.write("ai/bot.py", "edited")
    checkout.start_compiling()
    wait_until(lambda: all(map(has_ended, old)))


def test_an_edit_is_never_shadowed_by_an_old_binary(checkout):
    checkout.let_compiler_finish()
    assert checkout.make("compiled") == ""
    checkout.write("ai/bot.py", "edited")
    assert checkout.make("play") == "interpreted"


@pytest.mark.parametrize("change", ["checkout renamed", "Python removed"])
@pytest.mark.parametrize(("target", "output"), [("play", "interpreted"), ("test", "tested")])
def test_a_broken_environment_is_installed_again(checkout, tmp_path, change, target, output):
    assert checkout.make(target, "JAMBO_INTERPRETED=1") == output
    kept = next(checkout.folder.glob(".venv*/bin")) / "kept"
    kept.touch()
    assert checkout.make(target, "JAMBO_INTERPRETED=1") == output
    assert kept.exists()
    if change == "checkout renamed":
        checkout.folder = checkout.folder.rename(tmp_path / "renamed")
    else:
        (tmp_path / "python").rename(tmp_path / "python-new")
    assert checkout.make(target, "JAMBO_INTERPRETED=1") == output
    assert not list(checkout.folder.glob(".venv*/bin/kept"))


def test_compiling_can_be_turned_off(checkout):
    assert checkout.make("play", "JAMBO_INTERPRETED=1") == "interpreted"
    assert "Compiling" not in checkout.said


def test_a_failed_install_shows_what_pip_said(checkout):
    checkout.write("offline")
    assert checkout.make("play") is None
    assert "No route to host" in checkout.said


def test_a_terminal_is_shown_the_progress(checkout):
    slow = checkout.write("slow")
    with Terminal([*checkout.command, "play"]) as terminal:
        terminal.until("s)  Collecting textual")
        slow.unlink()
        terminal.until("interpreted")
