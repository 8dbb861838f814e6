"""The process that compiles a wheel: in the background, at low priority and within a limit."""

from __future__ import annotations

import fcntl
import math
import os
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import IO

from jambo_tui.installer.builds import PIP, Build

POLL_SECONDS = 0.1


def start_compiler(build: Build, seconds: float, lock: IO[str]) -> subprocess.Popen[bytes]:
    """It inherits the lock, and has a process group of its own, so keys send it no signals."""
    with build.log.open("ab") as log:
        return subprocess.Popen(
            [sys.executable, "-m", __name__, build.fingerprint, str(seconds)],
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
    """False if it was stopped, for taking too long or because its folder has been removed.

    A signal stops it too, and ends this process with no failure on record.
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


if __name__ == "__main__":
    compile_wheel(Build(sys.argv[1]), float(sys.argv[2]))
