"""Keeps `.venv-play` up to date for `make play`. It needs only the standard library.

The interpreted build is installed first, so that the game starts soon. A wheel is then compiled in
the background, from a copy of the sources, and a later start installs it.

    install_for_play.py             what `make play` does before it starts the game
    install_for_play.py compiled    wait for the compiled build, and install it
"""

from __future__ import annotations

import fcntl
import hashlib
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
INSTALL_LOG = VENV / "install.log"
SOURCES = ("pyproject.toml", "setup.py", "jambo_tui", "ai", "styles", "replays")
METADATA = ("README.md", "LICENSE")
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
        """That also stops their compilers."""
        self.folder.mkdir(parents=True, exist_ok=True)
        for other in set(self.folder.parent.iterdir()) - {self.folder}:
            shutil.rmtree(other, ignore_errors=True)

    @contextmanager
    def copy_of_sources(self, name: str) -> Iterator[Path]:
        """Setuptools builds in place, and would pack what an earlier build left there."""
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
        time.sleep(POLL_SECONDS)
    say(f"\r\x1b[K{label} ({time.monotonic() - started:.0f} s)")
    return process.returncode == 0


def run_step(label: str, *command: str | Path, **variables: str) -> bool:
    with INSTALL_LOG.open("wb") as log:
        process = subprocess.Popen(command, stdout=log, stderr=log, env=os.environ | variables)
    return wait_showing_progress(process, label, INSTALL_LOG)


def install_interpreted(build: Build) -> None:
    STAMP.unlink(missing_ok=True)
    with build.copy_of_sources("installing") as copy:
        has_pip = (VENV / "bin/pip").exists() or run_step(
            f"Creating {VENV}", sys.executable, "-m", "venv", VENV
        )
        if not (
            has_pip and run_step("Installing Jambo", *PIP, "install", copy, JAMBO_INTERPRETED="1")
        ):
            sys.exit(f"{INSTALL_LOG.read_text(errors='replace')}\nJambo could not be installed.")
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


def start_compiler(build: Build, seconds: float, lock: IO[str]) -> subprocess.Popen[bytes]:
    """It inherits the lock, and has a process group of its own, so keys send it no signals."""
    with build.log.open("ab") as log:
        return subprocess.Popen(
            [sys.executable, __file__, "compile", build.fingerprint, str(seconds)],
            stdin=lock,
            stdout=log,
            stderr=log,
            process_group=0,
        )


def compile_wheel(build: Build, seconds: float) -> None:
    """What the process of `start_compiler` does. A signal stops it, and records no failure."""
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: sys.exit(1))
    fcntl.flock(sys.stdin, fcntl.LOCK_EX)
    if build.wheel:
        return
    build.failure.unlink(missing_ok=True)
    shutil.rmtree(build.finished, ignore_errors=True)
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
    """False if it was stopped, for taking too long or because its folder has been removed."""
    deadline = time.monotonic() + seconds
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, process_group=0)
    try:
        while process.poll() is None and time.monotonic() < deadline and build.lock.exists():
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
        f"\nIt takes about two minutes, and is stopped after {int(seconds) / 60:.3g}."
    )


def compile_now(build: Build) -> None:
    with build.lock.open("w") as lock:
        compiler = start_compiler(build, float("inf"), lock)
    try:
        wait_showing_progress(compiler, "Compiling, which takes about two minutes", build.log)
    finally:
        compiler.terminate()
    update(build)
    if not build.is_installed("compiled"):
        sys.exit(why_interpreted(build) if build.failure.exists() else "Compiling was stopped.")


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - nothing has checked that yet
        sys.exit("Jambo needs Python 3.11 or newer. Name one: make play PYTHON=python3.13")
    if arguments[:1] == ["compile"]:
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
        sys.exit("\nInterrupted. The next `make play` goes on from here.")
    except OSError as error:
        sys.exit(f"Jambo could not be installed: {error}")
