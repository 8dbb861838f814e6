"""The SQLite database: opening and migrating it, and writing to it off the event loop."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from contextvars import Context, ContextVar
from pathlib import Path
from sqlite3 import Connection
from typing import Any, TypeVar, TypeVarTuple

from jambo_tui.page import Refused
from jambo_tui.server.codes import hash_of
from jambo_tui.server.store.names import appearance_of
from jambo_tui.server.store.schema import MIGRATIONS

log = logging.getLogger(__name__)

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

DATABASE_FILE = "jambo.sqlite"
_BUSY_SECONDS = 10.0  # for another process to finish its transaction
_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "fullfsync = ON",  # on macOS, a plain sync stops at the drive's cache
    "foreign_keys = ON",
    "secure_delete = ON",
    "wal_autocheckpoint = 0",  # before SQLite 3.51.3, two that checkpoint can corrupt the file
)
_CHECKPOINT_PAGES = 1000
_HEADER_BYTES = 100
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)

# When a step that had to wait for its turn was asked for, by `time.monotonic()`.
_asked_at: ContextVar[float] = ContextVar("asked_at")


class StoreError(Exception):
    """Nothing was changed. The message gives the cause, and names no path."""


@contextmanager
def store_errors() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise StoreError(str(error)) from None


@contextmanager
def naming_errors(database: Path) -> Iterator[None]:
    """Turn a database error into a refusal for the operator, which names the file."""
    try:
        with store_errors():
            yield
    except StoreError as error:
        raise Refused(f"{database}: {error}") from None


@contextmanager
def refusing_on_store_error(outcome: str) -> Iterator[None]:
    try:
        yield
    except StoreError as error:
        raise Refused(cannot_store(outcome, error)) from None


def cannot_store(outcome: str, cause: StoreError) -> str:
    return f"{outcome}: the server cannot store it ({cause}). Please try again soon."


def connect(path: Path) -> Connection:
    if not path.exists():
        path.touch(0o600)  # it holds messages, and the cards of unfinished games
    connection = sqlite3.connect(
        path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
    )
    try:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


@contextmanager
def transaction(connection: Connection) -> Iterator[None]:
    with store_errors(), connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


def value_of(connection: Connection, query: str, *parameters: object) -> Any:
    """The first column of the first row, or None."""
    rows = connection.execute(query, parameters).fetchall()
    return rows[0][0] if rows else None


def version_of(connection: Connection) -> int:
    version: int = value_of(connection, "PRAGMA user_version")
    if version > len(MIGRATIONS):
        raise StoreError("it was written by a newer Jambo; please upgrade")
    return version


def checked_version(path: Path) -> int | None:
    """Read a whole database, and change no file. None if it is damaged."""
    if (size := path.stat().st_size) < _HEADER_BYTES:  # SQLite may take it as new, and drop its log
        return None if size else 0
    # An ordinary reader would make the log and its index, or write to them.
    if not Path(f"{path}-wal").exists():
        mode = "immutable=1"
    else:
        mode = f"mode=ro&readonly_shm={int(Path(f'{path}-shm').exists())}"
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?{mode}", uri=True)) as connection:
            is_whole = value_of(connection, "PRAGMA integrity_check(1)") == "ok"
            return version_of(connection) if is_whole else None
    except UnicodeDecodeError:  # SQLite's message quotes the damaged bytes
        return None
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF in _DAMAGE_CODES:
            return None
        raise


def migrate(connection: Connection, populate: Callable[[Connection], None]) -> None:
    """Apply the missing migrations in one transaction, with `populate` for a new database."""
    version = version_of(connection)
    if due := "".join(MIGRATIONS[version:]):
        connection.create_function("appearance_of", 1, appearance_of)
        connection.create_function("hash_of", 2, hash_of)
        with connection:
            script = f"BEGIN IMMEDIATE; {due} PRAGMA user_version = {len(MIGRATIONS)};"
            connection.executescript(script)
            if version == 0:
                populate(connection)
    _erase_replaced_secrets(connection)


def _erase_replaced_secrets(connection: Connection) -> None:
    """The unused parts of pages may still hold the codes that a migration has hashed."""
    if value_of(connection, "SELECT is_vacuum_due FROM server"):
        try:
            connection.execute("VACUUM")
            connection.execute("UPDATE server SET is_vacuum_due = 0")
            value_of(connection, "PRAGMA wal_checkpoint(TRUNCATE)")
        except sqlite3.OperationalError as error:  # such as a full disk
            log.warning("old codes may be left in the database until the next start: %s", error)


class Database:
    """One thread writes, in the order of asking. The loop reads, by index only: with a
    write-ahead log, a reader waits for no writer. Only this writer checkpoints."""

    def __init__(self, path: Path, populate: Callable[[Connection], None]) -> None:
        with store_errors():
            self._writer = connect(path)
            try:
                self._writer.execute(f"PRAGMA wal_autocheckpoint = {_CHECKPOINT_PAGES}")
                migrate(self._writer, populate)
                self._data_version = value_of(self._writer, "PRAGMA data_version")
                self.reader = connect(path)
            except BaseException:
                self._writer.close()
                raise
        self.reader.execute("PRAGMA query_only = ON")
        self._log_may_hold_deleted = True  # an earlier run may have been killed
        self._thread = ThreadPoolExecutor(1, "database")
        self._tasks: set[asyncio.Task[Any]] = set()

    @property
    def size(self) -> int:
        """In bytes, without the pages that are free."""
        pages, free, page_size = (
            value_of(self.reader, f"PRAGMA {name}")
            for name in ("page_count", "freelist_count", "page_size")
        )
        return int((pages - free) * page_size)

    async def write(self, change: Callable[[Connection, *Arguments], T], *values: *Arguments) -> T:
        """Run `change` as one transaction. It is on disk once this returns."""
        deadline = _asked_at.get(time.monotonic()) + _BUSY_SECONDS

        def run() -> T:
            self._wait_for_others(deadline - time.monotonic())
            with transaction(self._writer):
                return change(self._writer, *values)

        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, run)
        except StoreError as error:
            log.error("the database cannot be written: %s", error)
            raise

    async def execute(self, statement: str, *parameters: object) -> None:
        """Like `write`, for a single statement."""
        await self.write(lambda connection: connection.execute(statement, parameters).close())

    def write_behind(
        self, change: Callable[[Connection, *Arguments], object], *values: *Arguments
    ) -> None:
        """Write in the background, for changes whose loss does no harm."""

        async def attempt() -> None:
            with suppress(StoreError):
                await self.write(change, *values)

        self.spawn(attempt())

    async def run_exclusively(
        self, lock: asyncio.Lock, if_refused: str, step: Callable[[], Coroutine[Any, Any, T]]
    ) -> T:
        """Run a step under a lock, so that what it has checked still holds when it is stored."""
        asked_at = _asked_at.get(time.monotonic())

        async def run() -> T:
            _asked_at.set(asked_at)
            async with lock:
                with refusing_on_store_error(if_refused):
                    return await step()

        return await self.spawn(run())

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Future[T]:
        """Run a task to its end even if its visitor leaves, so that memory matches the disk."""
        task = asyncio.create_task(work, context=Context())  # the usual one holds their app
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard, context=Context())
        return asyncio.shield(task)

    async def was_changed_elsewhere(self) -> bool:
        """Whether another process has written since this was last asked."""
        with store_errors():
            return await asyncio.get_running_loop().run_in_executor(self._thread, self._poll)

    async def drain(self) -> None:
        """Wait for all spawned tasks."""
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def close(self) -> None:
        await self.drain()
        self._thread.shutdown()
        self.reader.close()
        self._writer.close()

    def _poll(self) -> bool:
        before = self._data_version
        self._data_version = value_of(self._writer, "PRAGMA data_version")
        is_changed = bool(self._data_version != before)
        self._log_may_hold_deleted |= is_changed
        if self._log_may_hold_deleted:  # `jambo admin remove` leaves emptying it to the server
            with suppress(sqlite3.OperationalError):  # such as a full disk; the next poll tries
                self._wait_for_others(0)
                is_busy = value_of(self._writer, "PRAGMA wal_checkpoint(TRUNCATE)")
                self._log_may_hold_deleted = bool(is_busy)
        return is_changed

    def _wait_for_others(self, seconds: float) -> None:
        self._writer.execute(f"PRAGMA busy_timeout = {max(round(seconds * 1000), 0)}")
