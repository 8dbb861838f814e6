"""Child processes for code that may exit, hang, print, or start processes of its own."""

import contextlib
import os
import signal
import subprocess
import sys
from typing import BinaryIO

# The pipe closes however its owner dies. A thread could not do this job: a bot may hold the GIL.
_WATCHDOG = "trap '' HUP INT TERM TSTP TTIN TTOU; read _; kill -s KILL 0"


class ProcessGroup:
    """Its members and their children are killed when it is closed, or when this process dies.

    The terminal's Ctrl+C does not reach them. Windows has no such groups, and there `id` is None.
    """

    def __init__(self) -> None:
        self._watchdog: subprocess.Popen[bytes] | None = None
        if sys.platform != "win32":
            self._watchdog = subprocess.Popen(
                ["/bin/sh", "-c", _WATCHDOG],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                process_group=0,
            )

    @property
    def id(self) -> int | None:
        return None if self._watchdog is None else self._watchdog.pid

    def close(self) -> None:
        watchdog, self._watchdog = self._watchdog, None
        if watchdog is not None:
            with watchdog, contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(watchdog.pid, signal.SIGKILL)


def python_command(module: str) -> tuple[str, ...]:
    # -P keeps the current folder, which may hold another `ai`, off the import path.
    return sys.executable, "-P", "-m", module


def python_environment() -> dict[str, str]:
    """With it, a child finds the same modules and plug-ins as this process."""
    return os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}


def claim_pipes() -> tuple[BinaryIO, BinaryIO]:
    """In a child: take standard input and output, so that `input` or `print` cannot garble them."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)

    def let_go_of(*descriptors: int) -> None:
        for descriptor in descriptors:
            os.dup2(nowhere, descriptor)

    let_go_of(0, 1)
    if sys.platform != "win32":  # a fork that kept them open would hide this process's death
        os.register_at_fork(after_in_child=lambda: let_go_of(*(pipe.fileno() for pipe in pipes)))
    return pipes
