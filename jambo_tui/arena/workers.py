"""The processes that play an arena's games. A plug-in that ends or stalls one forfeits its game."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait

from jambo_tui.arena.game import ArenaGame, Progress, Result
from jambo_tui.processes import ProcessGroup

_POLL_SECONDS = 0.25  # with no timeout, Windows would not let Ctrl+C through


class ArenaError(Exception):
    """The series cannot go on."""


class ArenaWorker:
    """Plays one game at a time. It must be stopped, and starts a new process if used again."""

    def __init__(self, plug_in_sides: Sequence[int], move_seconds: float) -> None:
        self._plug_in_sides = plug_in_sides
        self._move_seconds = move_seconds
        self._running: contextlib.ExitStack | None = None

    def begin(self, game: ArenaGame) -> None:
        if self._running is None:
            self._start()
        self._game = game
        self._moves: list[str] = []
        self._asked: int | None = None  # the side that is thinking
        with contextlib.suppress(OSError):  # `result` finds that it has died
            self.connection.send(game)

    def result(self) -> Result | None:
        """None while the game goes on."""
        try:
            is_alive = self._process.is_alive()
            while self.connection.poll():
                if isinstance(message := self.connection.recv(), Result):
                    return message
                self._note(message)
        except (EOFError, OSError):
            is_alive = False
        if not is_alive:
            return self._forfeit("crashed")
        if self._asked in self._plug_in_sides and time.monotonic() > self._deadline:
            return self._forfeit(f"took more than {self._move_seconds:g} s over a move")
        return None

    def stop(self) -> None:
        running, self._running = self._running, None
        if running is not None:
            running.close()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._running = running = contextlib.ExitStack()
        self._has_played = False
        try:
            group = running.enter_context(contextlib.closing(ProcessGroup()))
            self.connection, theirs = context.Pipe()
            running.enter_context(self.connection)
            arguments = theirs, group.id, bool(self._plug_in_sides)
            self._process = context.Process(target=_serve, args=arguments, daemon=True)
            with theirs, _holding_back_interrupts():
                self._process.start()
                running.callback(self._process.join)
                running.callback(self._process.kill)
        except OSError as error:
            raise ArenaError(f"a worker process could not be started: {error.strerror}") from error

    def _note(self, progress: Progress) -> None:
        self._has_played = True
        self._moves += progress.moves
        self._asked = progress.asked
        self._deadline = time.monotonic() + self._move_seconds

    def _forfeit(self, offence: str) -> Result:
        self.stop()
        if not self._has_played:  # no plug-in has run in it
            raise ArenaError("a worker process died in the middle of a game")
        # A plug-in's own thread may end the process while the other side thinks.
        side = next((s for s in self._plug_in_sides if s == self._asked), self._plug_in_sides[0])
        return self._game.forfeited(self._moves, side, offence)


def wait_for_any(workers: Sequence[ArenaWorker]) -> None:
    wait([worker.connection for worker in workers], _POLL_SECONDS)


@contextlib.contextmanager
def _holding_back_interrupts() -> Iterator[None]:
    """A child inherits this, so Ctrl+C cannot draw a traceback from it while it starts."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # starting it would undo the mask
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _serve(connection: Connection, group: int | None, reports_progress: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    multiprocessing.current_process().daemon = False  # or a bot could start no process
    os.dup2(2, 1)  # what a bot prints must not mix with the report
    sys.stdout = sys.stderr
    with contextlib.suppress(EOFError, ConnectionError, PermissionError):  # the parent has gone
        if group is None:
            threading.Thread(target=_exit_with_parent, daemon=True).start()
        else:
            os.setpgid(0, group)
            signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # it may print from the background
        while True:
            game: ArenaGame = connection.recv()
            result = game.play(connection.send if reports_progress else None)
            print(end="", flush=True)  # this process is killed with no warning
            connection.send(result)


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
