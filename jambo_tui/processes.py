"""Child processes for code that may exit, hang, print, or start processes of its own."""

import asyncio
import contextlib
import heapq
import itertools
import math
import os
import pickle
import queue
import signal
import struct
import subprocess
import sys
import threading
import time
from collections.abc import AsyncIterator, Callable
from typing import Any, BinaryIO, NoReturn, TypeVar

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


T = TypeVar("T")

_START_SECONDS = 30.0
_SLICE_SECONDS = 0.5
_QUEUE_SECONDS = 0.5  # how long a queue of jobs should take to clear


class WorkerError(Exception):
    """A job gave no answer. The message, which completes "it ...", says why."""

    def __init__(self, problem: str, cause: str | None = None, details: str = "") -> None:
        explanation = f"{cause}: {details}" if details else cause
        super().__init__(f"{problem} ({explanation})" if cause else problem)
        # Without the details, which could name the cards in an opponent's hand.
        self.briefly = f"{problem} with {cause}" if cause else problem


class _Process:
    def __init__(self, process: asyncio.subprocess.Process, group: ProcessGroup) -> None:
        self._process = process
        self._group = group

    @classmethod
    async def start(cls) -> "_Process":
        group = ProcessGroup()
        try:
            process = await asyncio.create_subprocess_exec(
                *python_command(__name__),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.DEVNULL,
                env=python_environment(),
                process_group=group.id,
            )
        except BaseException:
            group.close()
            raise
        return cls(process, group)

    @property
    def alive(self) -> bool:
        return self._process.returncode is None

    def send(self, message: object) -> None:
        assert self._process.stdin is not None
        self._process.stdin.write(framed(message))

    async def receive(self, seconds: float) -> tuple[bool, Any]:
        reading = asyncio.create_task(self._read())
        # In slices, so that the time for which Ctrl+Z has stopped this process is not counted.
        slices = math.ceil(seconds / _SLICE_SECONDS) or 1
        try:
            for _ in range(slices):
                await asyncio.wait([reading], timeout=seconds / slices)
                if reading.done():
                    break
            else:
                raise WorkerError("took too long")
        finally:
            reading.cancel()
        if (answer := reading.result()) is None:
            raise WorkerError("crashed")
        return answer

    async def _read(self) -> tuple[bool, Any] | None:
        pipe, header = self._process.stdout, LENGTH
        assert pipe is not None
        try:
            (length,) = header.unpack(await pipe.readexactly(header.size))
            succeeded, result = pickle.loads(await pipe.readexactly(length))
        except asyncio.IncompleteReadError:
            return None
        return succeeded, result

    async def stop(self) -> None:
        with contextlib.suppress(ProcessLookupError):
            self._process.kill()
        self._group.close()
        await self._process.communicate(b"")


class WorkerPool:
    """Processes start when first needed. `grace` is how far a job may overrun its time."""

    def __init__(self, size: int = 1, grace: float = 3.0) -> None:
        self._size = size
        self._grace = grace
        self._idle: list[_Process] = []
        self._free_slots = size
        self._queue: list[tuple[bool, int, asyncio.Future[None]]] = []
        self._arrivals = itertools.count()

    async def run(
        self, job: Callable[..., T], *arguments: object, seconds: float, background: bool = False
    ) -> T:
        """Call `job(deadline, *arguments)` in a worker; it must be a module's own function.

        While other jobs wait, the deadline is nearer than `seconds`. A `background` job lets all
        others go first, and then has its full time.
        """
        async with self._slot(background), self._process() as process:
            process.send((job, seconds if background else self._share(seconds), arguments))
            succeeded, result = await process.receive(seconds + self._grace)
        if not succeeded:
            raise WorkerError("failed", *result)
        answer: T = result
        return answer

    async def close(self) -> None:
        """Stop the idle processes. Cancelling a job stops its own."""
        while self._idle:
            await self._idle.pop().stop()

    def _share(self, seconds: float) -> float:
        waiting = sum(not background and not slot.done() for background, _, slot in self._queue)
        return min(seconds, _QUEUE_SECONDS * self._size / (waiting + 1)) if waiting else seconds

    @contextlib.asynccontextmanager
    async def _slot(self, background: bool) -> AsyncIterator[None]:
        slot = asyncio.get_running_loop().create_future()
        heapq.heappush(self._queue, (background, next(self._arrivals), slot))
        self._admit()
        try:
            await slot
            yield
        finally:
            if not slot.cancelled():
                self._free_slots += 1
                self._admit()

    def _admit(self) -> None:
        while self._free_slots and self._queue:
            _, _, slot = heapq.heappop(self._queue)
            if not slot.done():
                self._free_slots -= 1
                slot.set_result(None)

    @contextlib.asynccontextmanager
    async def _process(self) -> AsyncIterator[_Process]:
        while self._idle and not self._idle[-1].alive:
            await self._idle.pop().stop()
        is_new = not self._idle
        try:
            process = await _Process.start() if is_new else self._idle.pop()
        except OSError as error:
            raise WorkerError("could not be started", error.strerror) from error
        try:
            if is_new:
                await process.receive(_START_SECONDS)
            yield process
        except BaseException:
            await process.stop()
            raise
        self._idle.append(process)


LENGTH = struct.Struct("!I")


def framed(message: object) -> bytes:
    body = pickle.dumps(message)
    return LENGTH.pack(len(body)) + body


def _listen(requests: BinaryIO, jobs: queue.SimpleQueue[bytes]) -> NoReturn:
    while len(header := requests.read(LENGTH.size)) == LENGTH.size:
        jobs.put(requests.read(LENGTH.unpack(header)[0]))
    os._exit(0)  # the parent has died, and Windows has no process group to end this one


def _answer(request: bytes) -> bytes:
    try:
        job, seconds, arguments = pickle.loads(request)
        return framed((True, job(time.monotonic() + seconds, *arguments)))
    except BaseException as error:  # noqa: BLE001 - a plug-in may raise anything
        return framed((False, (type(error).__name__, str(error))))


def main() -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)  # drawing the screen comes first
    requests, answers = claim_pipes()
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, jobs), daemon=True).start()
    answers.write(framed((True, "ready")))
    while True:
        answers.flush()
        answers.write(_answer(jobs.get()))


if __name__ == "__main__":
    main()
