"""A versioned log of JSON lines in two copies, which repair each other."""

import os
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from jambo_tui.files import replace_file
from jambo_tui.replay.framing import cause_of
from jambo_tui.text.sanitize import printable
from jambo_tui.text.spans import plural

EntryT = TypeVar("EntryT", bound=BaseModel)

MAX_BYTES = 50_000_000
_LOCK_SECONDS = 2.0
_DAMAGE_REPORTED_DAYS = 30
_LINE = re.compile(r'\{"version":([0-9]{1,9}),"check":"([0-9a-f]{8})","entry":(\{.*\})\}')


class LogContents(NamedTuple, Generic[EntryT]):
    entries: list[EntryT]  # as logged; equal ones count once, so give each a time or an id
    problem: str = ""  # a sentence for the player
    may_lack_today: bool = False  # something that was logged today may not be among the entries


class _Copy(NamedTuple):
    lines: list[str]  # the intact ones
    is_damaged: bool


class AppendLog(Generic[EntryT]):
    """It never raises for a bad file. It waits for the disk, so a server calls it in a thread."""

    def __init__(self, path: Path, model: type[EntryT], version: int = 1) -> None:
        self._path = path
        self._copies = (path, path.with_name(f"{path.name}.bak"))
        self._remains = path.with_name(f"{path.name}.damaged")
        self._model = model
        self._version = version

    def append(self, *entries: EntryT, key: Callable[[EntryT], object] | None = None) -> str:
        """Returns a sentence that says why they could not be saved, if so.

        With `key`, it leaves out those whose key is in the log.
        """
        if not entries:
            return ""
        with _locked(self._path):
            if key is not None:
                logged = set(map(key, self._entries_of(_merged(self._read_copies()[0])).values()))
                entries = tuple(entry for entry in entries if key(entry) not in logged)
            lines = [self._line_of(entry) for entry in entries]
            problems = [_append_lines(path, lines) for path in self._copies]
        return problems[0] if all(problems) else ""

    def read(self) -> LogContents[EntryT]:
        copies, problem = self._read_copies()
        lines = _merged(copies)
        if any(copy.is_damaged or copy.lines != lines for copy in copies.values()):
            self.revise(lambda entries: entries)
            copies, problem = self._read_copies()
            lines = _merged(copies)
        entries = list(self._entries_of(lines).values())
        if unknown := len(lines) - len(entries):
            count = plural(unknown, "line")
            problem = f"{self._path.name} has {count} that only a newer Jambo can read."
        if problem:
            return LogContents(entries, problem, may_lack_today=True)
        days = 0 if _is_beyond_repair(copies) else self._days_since_damage()
        if days is None or days > _DAMAGE_REPORTED_DAYS:
            return LogContents(entries)
        problem = f"Both copies of {self._path.name} were damaged, so some of it may be lost."
        return LogContents(entries, problem, may_lack_today=days == 0)

    def revise(self, change: Callable[[list[EntryT]], list[EntryT]]) -> None:
        """Repair the copies, and put `change`'s entries in place of the old ones, one for one."""
        with _locked(self._path) as has_lock, suppress(OSError):
            copies, problem = self._read_copies()
            if problem or not has_lock:
                return
            if _is_beyond_repair(copies):
                remains = [path for path in (self._remains, *self._copies) if path.exists()]
                replace_file(self._remains, b"\n".join(map(Path.read_bytes, remains))[-MAX_BYTES:])
            lines = _merged(copies)
            old = self._entries_of(lines)
            new = zip(old, change(list(old.values())), strict=True)
            changed = {line: self._line_of(entry) for line, entry in new if entry != old[line]}
            lines = [changed.get(line, line) for line in lines]
            for path, copy in copies.items():
                if not lines:
                    path.unlink(missing_ok=True)
                elif copy.is_damaged or copy.lines != lines:
                    replace_file(path.resolve(), _encoded(lines))

    def _read_copies(self) -> tuple[dict[Path, _Copy], str]:
        copies, problem = {}, ""
        for path in self._copies:
            try:
                copies[path] = _read_copy(path)
            except OSError as error:
                problem = problem or printable(f"{path.name} cannot be read: {cause_of(error)}.")
        return copies, problem

    def _days_since_damage(self) -> int | None:
        try:
            found = datetime.fromtimestamp(self._remains.stat().st_mtime, UTC)
        except OSError:
            return None
        return abs((datetime.now(UTC).date() - found.date()).days)

    def _line_of(self, entry: EntryT) -> str:
        text = entry.model_dump_json(exclude_defaults=True)
        check = _checksum(str(self._version), text)
        return f'{{"version":{self._version},"check":"{check}","entry":{text}}}'

    def _entries_of(self, lines: list[str]) -> dict[str, EntryT]:
        """By line, without those that only a newer release can read."""
        entries = {}
        for line in filter(None, map(_LINE.fullmatch, lines)):
            if int(line[1]) <= self._version:
                with suppress(ValidationError):
                    entries[line[0]] = self._model.model_validate_json(line[3])
        return entries


def _checksum(version: str, text: str) -> str:
    return f"{zlib.crc32(f'{version}{text}'.encode()):08x}"


def _is_intact(line: str) -> bool:
    found = _LINE.fullmatch(line)
    return found is not None and found[2] == _checksum(found[1], found[3])


def _merged(copies: dict[Path, _Copy]) -> list[str]:
    """Every intact line, in the order of the copy that has most."""
    fullest_first = sorted(copies.values(), key=lambda copy: -len(copy.lines))
    return list({line: None for copy in fullest_first for line in copy.lines})


def _is_beyond_repair(copies: dict[Path, _Copy]) -> bool:
    present = [copy for copy in copies.values() if copy.lines or copy.is_damaged]
    return bool(present) and all(copy.is_damaged for copy in present)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise OSError(f"it is larger than {MAX_BYTES // 10**6} MB")


def _read_copy(path: Path) -> _Copy:
    try:
        _check_size(path.stat().st_size)
        text = path.read_text("utf-8-sig", errors="replace")
    except (FileNotFoundError, NotADirectoryError):
        return _Copy([], is_damaged=False)
    lines = dict.fromkeys(filter(None, map(str.strip, text.split("\n"))))
    intact = list(filter(_is_intact, lines))
    return _Copy(intact, is_damaged=not intact or len(intact) < len(lines))


def _encoded(lines: Sequence[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def _append_lines(path: Path, lines: Sequence[str]) -> str:
    size = None
    try:
        with path.open("a+b") as file:
            _check_size(file.tell())
            size = file.tell()
            file.seek(max(size - 1, 0))
            after_half_a_line = file.read(1) not in (b"", b"\n")
            file.write(b"\n" * after_half_a_line + _encoded(lines))
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        with suppress(OSError):  # what a full disk has left would be taken for damage
            if size == 0:
                path.unlink()
            elif size is not None:
                os.truncate(path, size)
        return printable(f"{path.name} cannot be written: {cause_of(error)}.")
    return ""


@contextmanager
def _locked(path: Path) -> Iterator[bool]:
    """It yields whether it has the lock, since a lock that stays taken must stop no append."""
    import filelock  # slow to import, and of no use to those who only read

    lock = filelock.FileLock(path.with_name(f".{path.name}.lock"))
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=_LOCK_SECONDS)
    try:
        yield lock.is_locked
    finally:
        lock.release()
