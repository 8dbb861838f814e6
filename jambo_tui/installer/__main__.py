"""Keeps `.venv-play` up to date for `make play`. It needs only the standard library.

The interpreted build is installed first, so that the game starts soon. A wheel is then compiled in
the background, from a copy of the sources, and a later start installs it.

    python -m jambo_tui.installer             what `make play` does before it starts the game
    python -m jambo_tui.installer compiled    wait for the compiled build, and install it
"""

from __future__ import annotations

import fcntl
import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import IO

from jambo_tui.installer.builds import PIP, STAMP, VENV, Build, fingerprint_of_sources
from jambo_tui.installer.compiler import start_compiler

INSTALL_LOG = VENV / "install.log"
MADE_FOR = VENV / ".made-for"  # the folder and the Python that the environment was created with
BACKGROUND_SECONDS = 600
PROGRESS_SECONDS = 0.1


def say(text: str, end: str = "\n") -> None:
    print(text, end=end, file=sys.stderr, flush=True)


def wait_showing_progress(process: subprocess.Popen[bytes], label: str, log: Path) -> bool:
    """Whether it succeeded. A terminal also gets the seconds so far, and the log's last line."""
    if not sys.stderr.isatty():
        say(label)
        return process.wait() == 0
    started = time.monotonic()
    while process.poll() is None:
        last = log.read_text(errors="replace").strip().rpartition("\n")[2].strip()
        line = f"{label} ({time.monotonic() - started:.0f} s)  {last}"
        width = os.get_terminal_size(sys.stderr.fileno()).columns or 80
        say(f"\r{line[: width - 1]:{width - 1}}", end="")
        time.sleep(PROGRESS_SECONDS)
    say(f"\r\x1b[K{label} ({time.monotonic() - started:.0f} s)")
    return process.returncode == 0


def run_step(label: str, *command: str | Path, **variables: str) -> bool:
    with INSTALL_LOG.open("wb") as log:
        process = subprocess.Popen(command, stdout=log, stderr=log, env=os.environ | variables)
    return wait_showing_progress(process, label, INSTALL_LOG)


def run_step_or_exit(label: str, *command: str | Path, **variables: str) -> None:
    if not run_step(label, *command, **variables):
        sys.exit(f"{INSTALL_LOG.read_text(errors='replace')}\nJambo could not be installed.")


def ensure_venv() -> None:
    """A virtual environment breaks when it is moved, or when its Python is removed or replaced."""
    python = VENV / "bin/python"

    def paths() -> bytes:
        return bytes(VENV.resolve()) + b"\n" + bytes(python.resolve())

    if python.exists() and MADE_FOR.exists() and MADE_FOR.read_bytes() == paths():
        return
    MADE_FOR.unlink(missing_ok=True)
    STAMP.unlink(missing_ok=True)
    for folder in ("bin", "lib", "builds"):
        shutil.rmtree(VENV / folder, ignore_errors=True)
    run_step_or_exit(f"Creating {VENV}", sys.executable, "-m", "venv", VENV)
    MADE_FOR.write_bytes(paths())


def install_interpreted(build: Build) -> None:
    STAMP.unlink(missing_ok=True)
    with build.copy_of_sources("installing") as copy:
        run_step_or_exit("Installing Jambo", *PIP, "install", copy, JAMBO_INTERPRETED="1")
    build.mark_installed("interpreted")


def install_compiled(build: Build, wheel: Path) -> None:
    STAMP.unlink()
    command = (*PIP, "install", "--no-deps", "--no-index", "--force-reinstall", wheel)
    if run_step("Installing the compiled build", *command) and run_step(
        "Trying it", VENV / "bin/jambo", "--version"
    ):
        build.mark_installed("compiled")
    else:
        shutil.copyfile(INSTALL_LOG, build.log)
        build.failure.write_text("The compiled build does not work")
        install_interpreted(build)


def update(build: Build) -> None:
    """Install the best build that there is of the present sources."""
    with (VENV / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # another `make play` may be at it
        ensure_venv()
        build.remove_others()
        if build.is_installed("compiled"):
            return
        if not build.is_installed("interpreted"):
            install_interpreted(build)
        if wheel := build.wheel:
            install_compiled(build, wheel)


def try_to_lock(lock: IO[str]) -> bool:
    with suppress(BlockingIOError):
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False


def why_interpreted(build: Build) -> str:
    return f"{build.failure.read_text()}, so Jambo runs interpreted. See {build.log}."


def compile_in_background(build: Build) -> None:
    if build.failure.exists():
        say(f"{why_interpreted(build)} `make compiled` tries again.")
        return
    seconds = os.environ.get("JAMBO_COMPILE_SECONDS", str(BACKGROUND_SECONDS)).strip()
    if not seconds.isdecimal():
        sys.exit(f"JAMBO_COMPILE_SECONDS should be a whole number, not {seconds!r}.")
    with build.lock.open("w") as lock:
        if not try_to_lock(lock):
            say("A faster build is still being compiled in the background, for a later start.")
            return
        compiler = start_compiler(build, int(seconds), lock)
    say(
        f"Compiling a faster build for the next start, in the background (process {compiler.pid})."
        f"\nIt takes a few minutes, and is stopped after {int(seconds) / 60:.3g}."
    )


def compile_now(build: Build) -> None:
    with build.lock.open("w") as lock:
        compiler = start_compiler(build, float("inf"), lock)
    try:
        wait_showing_progress(compiler, "Compiling, which takes a few minutes", build.log)
    finally:
        compiler.terminate()
    update(build)
    if not build.is_installed("compiled"):
        sys.exit(why_interpreted(build) if build.failure.exists() else "Compiling was stopped.")


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - nothing has checked that yet
        sys.exit("Jambo needs Python 3.11 or newer. Name one: make play PYTHON=python3.13")
    VENV.mkdir(exist_ok=True)
    build = Build(fingerprint_of_sources())
    update(build)
    if build.is_installed("compiled"):
        return
    if arguments == ["compiled"]:
        os.environ.pop("JAMBO_INTERPRETED", None)
        compile_now(build)
    elif not os.environ.get("JAMBO_INTERPRETED"):
        compile_in_background(build)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("\nInterrupted. The next `make play` goes on from here.")
    except OSError as error:
        sys.exit(f"Jambo could not be installed: {error}")
