"""A bounded pool of worker processes.

The standard library's pools cannot stop one job that overruns, and outlive a parent that is killed.
"""

import asyncio
import contextlib
import heapq
import itertools
import math
import pickle
from collections.abc import AsyncIterator, Callable
from typing import Any, TypeVar

from jambo_tui.match import worker_process
from jambo_tui.processes import ProcessGroup, python_command, python_environment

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
                *python_command(worker_process.__name__),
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
        self._process.stdin.write(worker_process.framed(message))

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
        pipe, header = self._process.stdout, worker_process.LENGTH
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
