"""A bounded pool of worker processes.

The standard library's pools cannot stop one job that overruns, and outlive a parent that is killed.
"""

import asyncio
import contextlib
import heapq
import itertools
import pickle
import sys
from collections.abc import AsyncIterator, Callable
from typing import Any, TypeVar

from jambo_tui.match import worker_process

T = TypeVar("T")

_START_SECONDS = 30.0
_QUEUE_SECONDS = 0.5  # how long a queue of jobs should take to clear


class WorkerError(Exception):
    """A job gave no answer. The message, which completes "it ...", says why."""

    def __init__(self, problem: str, cause: str | None = None, details: str = "") -> None:
        explanation = f"{cause}: {details}" if details else cause
        super().__init__(f"{problem} ({explanation})" if cause else problem)
        # Without the details, which could name the cards in an opponent's hand.
        self.briefly = f"{problem} with {cause}" if cause else problem


class _Process:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process

    @classmethod
    async def start(cls) -> "_Process":
        # -P keeps the current folder, which may hold another `ai`, off the import path.
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", worker_process.__name__),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,
        )
        return cls(process)

    @property
    def alive(self) -> bool:
        return self._process.returncode is None

    def send(self, message: object) -> None:
        assert self._process.stdin is not None
        self._process.stdin.write(worker_process.framed(message))

    async def receive(self, seconds: float) -> tuple[bool, Any]:
        pipe = self._process.stdout
        assert pipe is not None
        try:
            async with asyncio.timeout(seconds):
                (length,) = worker_process.LENGTH.unpack(
                    await pipe.readexactly(worker_process.LENGTH.size)
                )
                succeeded, result = pickle.loads(await pipe.readexactly(length))
        except TimeoutError:
            raise WorkerError("took too long") from None
        except asyncio.IncompleteReadError:
            raise WorkerError("crashed") from None
        return succeeded, result

    async def stop(self) -> None:
        with contextlib.suppress(ProcessLookupError):
            self._process.kill()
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
        self._idle = [process for process in self._idle if process.alive]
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
