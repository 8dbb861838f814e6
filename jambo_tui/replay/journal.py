"""The file of a game in progress: locked against other writers, and only ever appended to."""

import re
import secrets
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import Self

from jambo_tui.replay.framing import MAX_FILE_BYTES, SUFFIX, ReplayError, cause_of
from jambo_tui.replay.header import Header


class Lock:
    """The right to write to a replay. The system takes it back when the process dies."""

    def __init__(self, replay: Path) -> None:
        import filelock  # slow to import, and of no use to those who only read

        real = replay.resolve()
        self._path = real.with_name(f".{real.name}.lock")
        self._lock = filelock.FileLock(self._path, blocking=False, thread_local=False)
        try:
            self._lock.acquire()
        except filelock.Timeout:
            raise ReplayError("this game is open elsewhere") from None

    def release(self) -> None:
        with suppress(OSError):
            self._path.unlink()
        self._lock.release()


class Journal:
    """Never raises for a failing disk. What could not be written is tried again with the next."""

    def __init__(self, wanted: Path | None) -> None:
        self.path: Path | None = None  # once there is a file
        self.problem: str | None = None
        self._wanted = wanted
        self._lock: Lock | None = None
        self._file: FileIO | None = None
        self._unsaved = bytearray()

    @classmethod
    def new(cls, folder: Path | None, header: Header) -> Self:
        return cls(None if folder is None else folder / file_name_for(header))

    @classmethod
    def existing(cls, path: Path) -> Self:
        journal = cls(None)
        journal.path = path
        try:
            journal._lock = Lock(path)
            journal._file = FileIO(path, "r+")
        except OSError as error:
            journal.stop_saving(cause_of(error))
        return journal

    def continue_at(self, size: int) -> None:
        """Drop what follows the last whole record."""
        if self._file is None:
            return
        try:
            if self._file.seek(0, 2) > size:
                self._file.truncate(size)
            self._file.seek(size)
        except OSError as error:
            self.stop_saving(cause_of(error))

    def append(self, data: bytes) -> None:
        if self._file is None and self._wanted is None:
            return
        self._unsaved += data
        try:
            self._write_unsaved()
        except OSError as error:
            self.problem = cause_of(error)

    def stop_saving(self, problem: str) -> None:
        self._release()
        self.problem = problem

    def close(self) -> None:
        if self._unsaved:
            self.append(b"")
        self._release()

    def _write_unsaved(self) -> None:
        file = self._file or self._create()
        if file.tell() + len(self._unsaved) > MAX_FILE_BYTES:
            self.stop_saving("the game is too long for a replay")
            return
        while self._unsaved:
            del self._unsaved[: file.write(self._unsaved)]
        self.problem = None

    def _create(self) -> FileIO:
        assert self._wanted is not None
        self._wanted.parent.mkdir(parents=True, exist_ok=True)
        self._lock = self._lock or Lock(self._wanted)
        self._file = FileIO(self._wanted, "x")
        self.path = self._wanted
        return self._file

    def _release(self) -> None:
        if self._file is not None:
            with suppress(OSError):
                is_empty = self._file.tell() == 0
                self._file.close()
                if is_empty and self._wanted is not None:
                    self._wanted.unlink()
                    self.path = None
        if self._lock is not None:
            self._lock.release()
        self._wanted = self._file = self._lock = None


def time_stamp(header: Header) -> str:
    """What the name of its file begins with."""
    return f"{header.date:%Y%m%d-%H%M%S}"


def file_name_for(header: Header) -> str:
    names = "-vs-".join(player.name[:20] for player in header.players)
    words = re.findall("[a-z0-9]+", names.lower())
    return "-".join([time_stamp(header), *words, secrets.token_hex(4)]) + SUFFIX
