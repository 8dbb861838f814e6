"""A versioned log of JSON lines that is only ever appended to, and kept in two copies."""

import os
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from jambo_tui.replay.framing import cause_of
from jambo_tui.text.sanitize import printable
from jambo_tui.text.spans import plural

EntryT = TypeVar("EntryT", bound=BaseModel)

MAX_BYTES = 50_000_000
_LOCK_SECONDS = 2.0
_LINE = re.compile(r'\{"version":([0-9]{1,9}),"check":"([0-9a-f]{8})","entry":(\{.*\})\}')


class LogContents(NamedTuple, Generic[EntryT]):
    entries: list[EntryT]  # equal ones count once, so give each a time or an id
    problem: str = ""  # a sentence for the player


class AppendLog(Generic[EntryT]):
    """It never raises for a bad file. It waits for the disk, so a server calls it in a thread.

    A line that one copy has lost comes back from the other, at the end: sort by a time of your own.
    """

    def __init__(self, path: Path, model: type[EntryT], version: int = 1) -> None:
        self._path = path
        self._copies = (path, path.with_name(f"{path.name}.bak"))
        self._model = model
        self._version = version

    def append(self, *entries: EntryT) -> str:
        """Returns a sentence that says why they could not be saved, if so."""
        lines = [self._line_of(entry) for entry in entries]
        problems = [self._write(path, lines) for path in self._copies]
        return problems[0] if all(problems) else ""

    def read(self) -> LogContents[EntryT]:
        copies, problem = {}, ""
        for path in self._copies:
            try:
                copies[path] = dict.fromkeys(_lines_in(path))
            except OSError as error:
                problem = problem or printable(f"{path.name} cannot be read: {cause_of(error)}.")
        every_line = {line: None for lines in copies.values() for line in lines}
        intact = [found for line in every_line if (found := _verified(line))]
        for path, lines in copies.items():
            self._write(path, [found[0] for found in intact if found[0] not in lines])
        entries = [entry for found in intact if (entry := self._entry_of(found)) is not None]
        if unknown := len(intact) - len(entries):
            count = plural(unknown, "line")
            problem = f"{self._path.name} has {count} that only a newer Jambo can read."
        return LogContents(entries, problem)

    def _line_of(self, entry: EntryT) -> str:
        text = entry.model_dump_json(exclude_defaults=True)
        check = _checksum(str(self._version), text)
        return f'{{"version":{self._version},"check":"{check}","entry":{text}}}'

    def _entry_of(self, line: re.Match[str]) -> EntryT | None:
        if int(line[1]) <= self._version:
            with suppress(ValidationError):
                return self._model.model_validate_json(line[3])
        return None

    def _write(self, path: Path, lines: Sequence[str]) -> str:
        if not lines:
            return ""
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with _locked(self._path):
                _append_lines(path, lines)
        except OSError as error:
            return printable(f"{path.name} cannot be written: {cause_of(error)}.")
        return ""


def _checksum(version: str, text: str) -> str:
    return f"{zlib.crc32(f'{version}{text}'.encode()):08x}"


def _verified(line: str) -> re.Match[str] | None:
    found = _LINE.fullmatch(line)
    return found if found and found[2] == _checksum(found[1], found[3]) else None


def _lines_in(path: Path) -> Iterable[str]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise OSError(f"it is larger than {MAX_BYTES // 10**6} MB")
        return map(str.strip, path.read_text("utf-8-sig", errors="replace").split("\n"))
    except (FileNotFoundError, NotADirectoryError):
        return ()


def _append_lines(path: Path, lines: Sequence[str]) -> None:
    with path.open("a+b") as file:
        file.seek(max(file.tell() - 1, 0))
        after_half_a_line = file.read(1) not in (b"", b"\n")
        file.write(b"\n" * after_half_a_line + "".join(f"{line}\n" for line in lines).encode())
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Only Windows can interleave two appends, so a lock that stays taken stops no write."""
    import filelock  # slow to import, and of no use to those who only read

    lock = filelock.FileLock(path.with_name(f".{path.name}.lock"))
    with suppress(OSError):
        lock.acquire(timeout=_LOCK_SECONDS)
    try:
        yield
    finally:
        lock.release()
