"""The bytes of a replay: a signature, then msgpack records that are each followed by a checksum."""

import hashlib
import stat
from collections.abc import Iterator
from pathlib import Path

import msgpack

from jambo_tui.text.sanitize import printable

SUFFIX = ".jambo"
FORMAT_VERSION = 1

MAX_FILE_BYTES = 5_000_000
MAX_RECORD_BYTES = 8192
MAX_RECORDS = 50_000

_SIGNATURE: bytes = msgpack.packb("jambo replay")
START: bytes = _SIGNATURE + msgpack.packb(FORMAT_VERSION)

_CHECKSUM_MARK = b"\xc4\x04"  # msgpack for "four bytes follow"
_CHECKSUM_BYTES = 6
_LIMITS = {"max_array_len": 256, "max_map_len": 64, "max_str_len": 1024, "max_ext_len": 0}
# Unpacked all at once, a larger file could take too much memory.
_UNPACK_ALL_BYTES = 100_000
_MALFORMED = (ValueError, msgpack.UnpackException)


class ReplayError(Exception):
    """A replay cannot be read, continued or deleted. The message leaves out the file's name."""

    def __init__(self, cause: str) -> None:
        super().__init__(printable(cause, 300))


class CorruptRecordError(ReplayError):
    """The next record is unreadable. The caller adds the number of the move."""


def cause_of(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


class RunningChecksum:
    """Makes the bytes that continue a file. Each checksum covers all that comes before it."""

    def __init__(self, so_far: bytes) -> None:
        self._hash = hashlib.sha256(so_far)

    def frame(self, packed_record: bytes) -> bytes:
        """The record with its checksum."""
        self._hash.update(packed_record)
        checksum = _CHECKSUM_MARK + self._hash.digest()[:4]
        self._hash.update(checksum)
        return packed_record + checksum


class Frames:
    """The records of a file, each checked as it is reached."""

    def __init__(self, data: bytes) -> None:
        _check_start(data)
        self._data = data
        self.end = len(START)  # of the last whole record so far
        self.count = 0

    @property
    def is_truncated(self) -> bool:
        """Whether the file ends in the middle of a record. Read all records first."""
        return self.end < len(self._data)

    def __iter__(self) -> Iterator[object]:
        checksums = RunningChecksum(START)
        scanner = msgpack.Unpacker(max_buffer_size=MAX_FILE_BYTES)
        scanner.feed(memoryview(self._data)[len(START) :])
        while self.count <= MAX_RECORDS:
            packed = self._next_packed(scanner)
            if packed is None or not self._data.startswith(checksums.frame(packed), self.end):
                self._check_rest_is_partial()
                return
            scanner.read_bytes(_CHECKSUM_BYTES)
            self.end += len(packed) + _CHECKSUM_BYTES
            self.count += 1
            yield _unpack(packed)
        raise ReplayError(f"too long: a replay has at most {MAX_RECORDS:,} records")

    def _next_packed(self, scanner: msgpack.Unpacker) -> bytes | None:
        try:
            scanner.skip()
        except msgpack.StackError:
            raise CorruptRecordError("a record is nested too deeply") from None
        except _MALFORMED:
            return None
        stop = len(START) + scanner.tell()
        if stop - self.end > MAX_RECORD_BYTES:
            raise CorruptRecordError(f"a record is longer than {MAX_RECORD_BYTES:,} bytes")
        return self._data[self.end : stop]

    def _check_rest_is_partial(self) -> None:
        # A write that was interrupted leaves less than one record, and so no whole checksum.
        too_long = len(self._data) - self.end > MAX_RECORD_BYTES + _CHECKSUM_BYTES
        if too_long or self._data.find(_CHECKSUM_MARK, self.end, -4) >= 0:
            raise CorruptRecordError("a checksum does not match")


def unpack_all(data: bytes) -> list[object] | None:
    """All records at once, if the file is small and its last checksum is right."""
    if len(data) > _UNPACK_ALL_BYTES or not data.startswith(START):
        return None
    if not data.endswith(_CHECKSUM_MARK + hashlib.sha256(data[:-_CHECKSUM_BYTES]).digest()[:4]):
        return None
    unpacker = msgpack.Unpacker(max_buffer_size=len(data), **_LIMITS)
    unpacker.feed(data[len(START) :])
    try:
        return list(unpacker)[::2]
    except _MALFORMED:
        return None


def read_file(path: Path) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise ReplayError("this is a folder, not a replay")
        if not stat.S_ISREG(status.st_mode):  # opening a pipe could wait for ever
            raise ReplayError("this is not a regular file")
        if status.st_size > MAX_FILE_BYTES:
            raise ReplayError(f"too large: a replay has at most {MAX_FILE_BYTES // 10**6} MB")
        with path.open("rb") as file:
            return file.read(status.st_size)
    except OSError as error:
        raise ReplayError(f"cannot be read: {cause_of(error)}") from None


def _check_start(data: bytes) -> None:
    if not data:
        raise ReplayError("the file is empty")
    if data.startswith(START) or START.startswith(data):
        return
    if not data.startswith(_SIGNATURE):
        raise ReplayError("this is not a Jambo replay")
    version = data[len(_SIGNATURE)]
    if not FORMAT_VERSION < version < 0x80:
        raise ReplayError("damaged at the start: the format version is missing")
    raise ReplayError(
        f"written in the newer format {version}, and this Jambo reads format {FORMAT_VERSION}: "
        "please upgrade"
    )


def _unpack(packed: bytes) -> object:
    try:
        return msgpack.unpackb(packed, **_LIMITS)
    except _MALFORMED:
        raise CorruptRecordError("a record is malformed") from None
