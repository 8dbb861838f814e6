"""Worker processes, for code that is slow or that may exit, hang, print or start processes.

The standard library's pools cannot stop one job that overruns, and outlive a parent that is killed.
A worker runs this module as its program.
"""

import asyncio
import contextlib
import heapq
import itertools
import os
import pickle
import queue
import signal
import struct
import subprocess
import sys
import threading
import time
from collections.abc import AsyncIterator, Callable, Generator
from typing import Any, BinaryIO, NoReturn, TypeVar

T = TypeVar("T")

_LENGTH = struct.Struct("!I")  # comes before each pickled message
_START_SECONDS = 30.0
_SLICE_SECONDS = 0.5
_QUEUE_SECONDS = 0.5  # how long a queue of jobs should take to clear
# The pipe closes however its owner dies. A thread could not do this job: a bot may hold the GIL.
_WATCHDOG = "trap '' HUP INT TERM TSTP TTIN TTOU; read _; kill -s KILL 0"


class WorkerError(Exception):
    """A job gave no answer. The message, which completes "it ...", says why."""

    def __init__(self, problem: str, cause: str | None = None, details: str = "") -> None:
        explanation = f"{cause}: {details}" if details else cause
        super().__init__(f"{problem} ({explanation})" if cause else problem)
        # Without the details, which could name the cards in an opponent's hand.
        self.briefly = f"{problem} with {cause}" if cause else problem


class WorkerTimeout(WorkerError):
    """A job took too long."""


class Worker:
    """A child process that runs one job at a time. It must be stopped, and can be started again.

    What a job prints goes to standard error if `may_print`, and is otherwise discarded.
    """

    def __init__(self, may_print: bool = False) -> None:
        self._output = None if may_print else subprocess.DEVNULL
        self._group: _ProcessGroup | None = None
        self._process: asyncio.subprocess.Process | None = None

    async def start(self) -> None:
        """Start the process, unless it is running."""
        if self._group and self._process and self._process.returncode is None:
            return
        await self.stop()
        try:
            self._group = _ProcessGroup()
            self._process = await asyncio.create_subprocess_exec(
                # -P keeps the current folder, which may hold another `ai`, off the import path.
                *(sys.executable, "-P", "-u", "-m", __name__),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._output,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                process_group=self._group.id,
            )
        except OSError as error:
            raise WorkerError("could not be started", error.strerror) from error
        finally:
            if self._process is None:
                await self.stop()
        await self.receive(_START_SECONDS)

    def send(self, job: Callable[..., object], *arguments: object) -> None:
        """Have it call `job(*arguments)`, all of which must survive pickling."""
        assert self._process is not None
        assert self._process.stdin is not None
        self._process.stdin.write(_framed((job, arguments)))

    async def receive(self, seconds: float) -> Any:
        """The job's result, or the next value if the job is a generator.

        The process is stopped if it takes longer than `seconds`, or if this call is cancelled.
        """
        reading = asyncio.create_task(self._read())
        try:
            # In slices, so that the time for which Ctrl+Z has stopped this process is not counted.
            while not (await asyncio.wait([reading], timeout=min(seconds, _SLICE_SECONDS)))[0]:
                if (seconds := seconds - _SLICE_SECONDS) <= 0:
                    raise WorkerTimeout("took too long")
            if (answer := reading.result()) is None:
                raise WorkerError("crashed")
        except BaseException as error:
            if isinstance(error, asyncio.CancelledError):
                # From Python 3.14 the frame of `asyncio.wait` holds the task, which makes a cycle.
                error.__traceback__ = None
            reading.cancel()
            try:
                await asyncio.wait([reading])  # `stop` reads the pipe too, and may begin at once
            finally:
                await self.stop()
            raise
        succeeded, result = answer
        if not succeeded:
            raise WorkerError("failed", *result)
        return result

    async def stop(self) -> None:
        """Kill the process and its children. If this call is cancelled, the next one finishes."""
        if self._group is not None:
            self._group.close()
            self._group = None
        if self._process is not None:
            # Not `kill()`, which may reap the process before asyncio does, and so log a warning.
            if self._process.returncode is None:
                with contextlib.suppress(OSError):
                    os.kill(self._process.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
            await self._process.communicate(b"")
            self._process = None

    async def _read(self) -> Any:
        """The next message, or None if the process has ended."""
        assert self._process is not None
        pipe = self._process.stdout
        assert pipe is not None
        try:
            (length,) = _LENGTH.unpack(await pipe.readexactly(_LENGTH.size))
            return pickle.loads(await pipe.readexactly(length))
        except asyncio.IncompleteReadError:
            return None


class WorkerPool:
    """Up to `size` workers, started when needed. `grace` is how far a job may overrun its time."""

    def __init__(self, size: int = 1, grace: float = 3.0) -> None:
        self._size = size
        self._grace = grace
        self._idle: list[Worker] = []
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
        async with self._slot(background):
            worker = self._idle.pop() if self._idle else Worker()
            try:
                await worker.start()
                share = seconds if background else self._share(seconds)
                worker.send(_call_with_deadline, job, share, arguments)
                answer: T = await worker.receive(seconds + self._grace)
            finally:
                self._idle.append(worker)
        return answer

    async def close(self) -> None:
        """Stop the idle workers. Cancelling a job stops its own."""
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


class _ProcessGroup:
    """A process group that is killed when it is closed, or when this process dies.

    The terminal's Ctrl+C does not reach its members. On Windows there is none, and `id` is None.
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


def _call_with_deadline(job: Callable[..., T], seconds: float, arguments: tuple[object, ...]) -> T:
    return job(time.monotonic() + seconds, *arguments)


def _framed(message: object) -> bytes:
    body = pickle.dumps(message)
    return _LENGTH.pack(len(body)) + body


def _serve() -> NoReturn:
    """A worker's program: read a job from standard input, answer on standard output, and repeat."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # a job may print from the background
        os.nice(10)  # drawing the screen comes first
    requests, answers = _claim_pipes()
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, jobs), daemon=True).start()

    def answer(succeeded: bool, value: object) -> None:
        answers.write(_framed((succeeded, value)))
        answers.flush()

    answer(True, "ready")
    while True:
        try:
            job, arguments = pickle.loads(jobs.get())
            result = job(*arguments)
            for value in result if isinstance(result, Generator) else [result]:
                answer(True, value)
        except BaseException as error:  # noqa: BLE001 - a plug-in may raise anything
            answer(False, (type(error).__name__, str(error)))


def _listen(requests: BinaryIO, jobs: queue.SimpleQueue[bytes]) -> NoReturn:
    while len(header := requests.read(_LENGTH.size)) == _LENGTH.size:
        jobs.put(requests.read(_LENGTH.unpack(header)[0]))
    os._exit(0)  # the parent has died, and Windows has no process group to end this one


def _claim_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Take over standard input and output, so that `input` or `print` cannot garble them."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(2, 1)
    if sys.platform != "win32":  # a fork that kept them open would hide this process's death
        os.register_at_fork(after_in_child=lambda: [os.dup2(nowhere, p.fileno()) for p in pipes])
    return pipes


if __name__ == "__main__":
    _serve()
