"""Keeps `.venv-play` up to date for `make play`. It needs only the standard library.

The interpreted build is installed first, so that the game starts soon. A wheel is then compiled in
the background, from a copy of the sources, and a later start installs it.

    python -m jambo_tui.installer             what `make play` does before it starts the game
    python -m jambo_tui.installer compiled    wait for the compiled build, and install it
"""

from __future__ import annotations

import fcntl
import hashlib
import math
import os
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

VENV = Path(".venv-play")
PIP = (str(VENV / "bin/python"), "-m", "pip", "--disable-pip-version-check", "--no-input")
STAMP = VENV / ".installed"  # which build of which sources; absent while that changes
SOURCES = ("pyproject.toml", "setup.py", "jambo_tui", "ai", "styles", "replays")
METADATA = ("README.md", "LICENSE")
INSTALL_LOG = VENV / "install.log"
MADE_FOR = VENV / ".made-for"  # the folder and the Python that the environment was created with
BACKGROUND_SECONDS = 600
POLL_SECONDS = 0.1


class Build:
    """The folder in which one state of the sources is built."""

    def __init__(self, fingerprint: str) -> None:
        self.fingerprint = fingerprint
        self.folder = VENV / "builds" / fingerprint
        self.log = self.folder / "compile.log"
        self.lock = self.folder / "lock"  # held while it compiles
        self.failure = self.folder / "failure"  # says why, and prevents another try
        self.finished = self.folder / "finished"  # holds the wheel

    @property
    def wheel(self) -> Path | None:
        return None if self.failure.exists() else next(self.finished.glob("*.whl"), None)

    def is_installed(self, kind: str) -> bool:
        return STAMP.exists() and STAMP.read_text() == f"{kind} {self.fingerprint}"

    def mark_installed(self, kind: str) -> None:
        STAMP.write_text(f"{kind} {self.fingerprint}")

    def remove_others(self) -> None:
        """Delete the builds of other sources, which also stops their compilers."""
        self.folder.mkdir(parents=True, exist_ok=True)
        for other in set(self.folder.parent.iterdir()) - {self.folder}:
            shutil.rmtree(other, ignore_errors=True)

    @contextmanager
    def copy_of_sources(self, name: str) -> Iterator[Path]:
        """A fresh copy, since setuptools builds in place and would pack old leftovers."""
        copy = self.folder / name
        shutil.rmtree(copy, ignore_errors=True)
        for path in [*source_files(), *map(Path, METADATA)]:
            (copy / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy / path)
        try:
            yield copy
        finally:
            shutil.rmtree(copy, ignore_errors=True)


def source_files() -> list[Path]:
    paths = (path for name in SOURCES for path in (Path(name), *Path(name).rglob("*")))
    return sorted(path for path in paths if path.is_file() and "__pycache__" not in path.parts)


def fingerprint_of_sources() -> str:
    digest = hashlib.sha256()
    for path in source_files():
        digest.update(bytes(path) + b"\0" + path.read_bytes())
    return digest.hexdigest()[:16]


def start_compiler(build: Build, seconds: float, lock: IO[str]) -> subprocess.Popen[bytes]:
    """The compiler inherits the lock. Its own process group keeps Ctrl+C away from it."""
    with build.log.open("ab") as log:
        return subprocess.Popen(
            [sys.executable, "-m", "jambo_tui.installer", "wheel", build.fingerprint, str(seconds)],
            stdin=lock,
            stdout=log,
            stderr=log,
            process_group=0,
        )


def compile_wheel(build: Build, seconds: float) -> None:
    fcntl.flock(sys.stdin, fcntl.LOCK_EX)
    if build.wheel:
        return
    build.failure.unlink(missing_ok=True)
    shutil.rmtree(build.finished, ignore_errors=True)
    if math.isfinite(seconds):  # otherwise somebody is waiting for it
        os.nice(19)
    with build.copy_of_sources("compiling") as copy:
        output = copy / "dist"
        command = [*PIP, "wheel", "--verbose", "--no-deps", "--wheel-dir", str(output), str(copy)]
        if not run_within(command, seconds, build):
            build.failure.write_text(f"Compiling was stopped after {seconds:.0f} seconds")
        elif not any(map(has_binaries, output.glob("*.whl"))):
            build.failure.write_text("Compiling failed; it needs a C compiler and Python's headers")
        else:
            output.rename(build.finished)


def run_within(command: list[str], seconds: float, build: Build) -> bool:
    """Run a command. False if it took too long, or if the build's folder was removed.

    A signal stops the command too, and ends this process without recording a failure.
    """
    signals: list[int] = []  # an exception could strike before we know the process to kill
    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        signal.signal(number, lambda received, _: signals.append(received))
    deadline = time.monotonic() + seconds
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, process_group=0)
    try:
        while process.poll() is None and time.monotonic() < deadline and build.lock.exists():
            if signals:
                sys.exit(128 + signals[0])
            time.sleep(POLL_SECONDS)
        return process.returncode is not None
    finally:
        if process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def has_binaries(wheel: Path) -> bool:
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(wheel) as archive:
        return any(name.endswith(".so") for name in archive.namelist())
    return False


def say(text: str, end: str = "\n") -> None:
    print(text, end=end, file=sys.stderr, flush=True)


def wait_showing_progress(process: subprocess.Popen[bytes], label: str, log: Path) -> bool:
    """Whether the process succeeded. A terminal shows the time so far and the log's last line."""
    if not sys.stderr.isatty():
        say(label)
        return process.wait() == 0
    started = time.monotonic()
    while process.poll() is None:
        last = log.read_text(errors="replace").strip().rpartition("\n")[2].strip()
        line = f"{label} ({time.monotonic() - started:.0f} s)  {last}"
        width = os.get_terminal_size(sys.stderr.fileno()).columns or 80
        say(f"\r{line[: width - 1]:{width - 1}}", end="")
        time.sleep(POLL_SECONDS)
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
        "Checking it", VENV / "bin/jambo", "--version"
    ):
        build.mark_installed("compiled")
    else:
        shutil.copyfile(INSTALL_LOG, build.log)
        build.failure.write_text("The compiled build does not work")
        install_interpreted(build)


def update(build: Build) -> None:
    """Install the fastest available build of the current sources."""
    with (VENV / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # another `make play` may be installing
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
        f"\nIt takes a few minutes, and is stopped after {int(seconds) / 60:.3g} minutes."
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
    if arguments[:1] == ["wheel"]:  # the process that `start_compiler` starts
        compile_wheel(Build(arguments[1]), float(arguments[2]))
        return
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
        sys.exit("\nInterrupted. The next `make play` continues from here.")
    except OSError as error:
        sys.exit(f"Jambo could not be installed: {error}")
