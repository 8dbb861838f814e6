"""The players' folders, each laid out like a local player's home. All of this blocks."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from jambo_tui.files import replace_file

PLAYERS_FOLDER = "players"

_BLOCK = 4096  # the least that a file or a folder takes on disk
_NOT_PROGRESS = ("settings.json", "at-table", "guest-code")


def size_of(folder: Path | str) -> int:
    size = 0
    with suppress(OSError), os.scandir(folder) as entries:
        size = _BLOCK
        for entry in entries:
            with suppress(OSError):  # it has just been deleted
                is_folder = entry.is_dir(follow_symlinks=False)
                size += size_of(entry.path) if is_folder else _on_disk(entry.stat())
    return size


def trim(cache: Path, most_bytes: float) -> None:
    """Keep the newest files that fit."""
    with suppress(OSError):
        files = {path: path.stat() for path in files_in(cache)}
        for path in sorted(files, key=lambda path: -files[path].st_mtime):
            most_bytes -= _on_disk(files[path])
            if most_bytes < 0:
                path.unlink()


def holds_progress(folder: Path) -> bool:
    """Whether there is a game, or anything else that its player would miss."""
    try:
        return any(path.name not in _NOT_PROGRESS for path in files_in(folder))
    except OSError:
        return True


def files_in(folder: Path) -> Iterator[Path]:
    """All files but locks and temporary ones. Raises OSError."""

    def raise_unless_gone(error: OSError) -> None:
        if not isinstance(error, FileNotFoundError | NotADirectoryError):
            raise error

    for parent, _, names in os.walk(folder, onerror=raise_unless_gone):
        yield from (Path(parent, name) for name in names if not name.endswith((".lock", ".tmp")))


def write_durably(path: Path, content: bytes) -> None:
    replace_file(path, content)
    for each in (path, path.parent, path.parent.parent):  # its folder may be new
        sync(each)


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy2(source, target)


def publish(draft: Path, target: Path) -> None:
    """Give a file or a folder its name, once all of it is on disk."""
    for path in (*draft.rglob("*"), draft):
        sync(path)
    draft.rename(target)
    sync(target.parent)


def sync(path: Path) -> None:
    if os.name == "posix":  # elsewhere, neither a folder nor a file opened to read can be synced
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
            if sys.platform == "darwin":  # where that stops at the drive's cache
                import fcntl

                with suppress(OSError):  # not every file system can do more
                    fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        finally:
            os.close(descriptor)


def remove(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)


def _on_disk(file: os.stat_result) -> int:
    return -(-file.st_size // _BLOCK) * _BLOCK
