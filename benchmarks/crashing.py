"""For the crash benchmarks: a child process that runs a lobby, reports, and is killed."""

import asyncio
import contextlib
import logging
import multiprocessing
import os
import signal

from jambo_tui.processes import WorkerPool
from jambo_tui.server.limits import Limits
from jambo_tui.server.lobby.lobby import Lobby
from jambo_tui.server.store.store import Store

PATIENCE = 120  # seconds


@contextlib.asynccontextmanager
async def opened(folder):
    lobby = Lobby(Store(folder, Limits()), WorkerPool(), Limits())
    try:
        await lobby.store.replays.deliver()
        yield lobby
    finally:
        await lobby.store.database.close()


def run_child(job, folder, pipe, argument):
    logging.disable()
    asyncio.run(job(folder, pipe.send, argument))
    signal.pause()


class Child:
    def __init__(self, job, folder, argument):
        self.reports = []
        self._pipe, theirs = multiprocessing.Pipe(duplex=False)
        self._process = multiprocessing.get_context("fork").Process(
            target=run_child, args=(job, folder, theirs, argument)
        )
        self._process.start()
        self.pid = self._process.pid
        theirs.close()

    def wait_for(self, count):
        for _ in range(count):
            assert self._pipe.poll(PATIENCE), "the child hangs"
            self.reports.append(self._pipe.recv())

    def kill(self):
        os.kill(self.pid, signal.SIGKILL)
        self._process.join()
        assert self._process.exitcode == -signal.SIGKILL, "the child had crashed"
        with contextlib.suppress(EOFError, OSError):
            while True:
                self.reports.append(self._pipe.recv())
