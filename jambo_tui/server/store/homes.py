"""The players' folders, each laid out like a local player's home. All of this blocks."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from jambo_tui.files import replace_file

PLAYERS_FOLDER = "players"

_BLOCK = 4096  # the least that a file or a folder takes on disk
_NOT_PROGRESS = ("settings.json", "at-table", "guest-code")


def size_of(folder: Path) -> int:
    size = 0
    with suppress(OSError):
        for path in (folder, *folder.rglob("*")):
            size += -(-path.stat().st_size // _BLOCK) * _BLOCK
    return size


def holds_progress(folder: Path) -> bool:
    """Whether there is a game, or anything else that its player would miss."""
    return any(path.name not in _NOT_PROGRESS for path in files_in(folder))


def files_in(folder: Path) -> Iterator[Path]:
    """Without locks, and the drafts of files that are being replaced."""
    for parent, _, names in os.walk(folder):
        yield from (Path(parent, name) for name in names if not name.endswith((".lock", ".tmp")))


def write_durably(path: Path, content: bytes) -> None:
    replace_file(path, content)
    sync(path)
    sync(path.parent)


def copy_durably(source: Path | str, target: Path | str) -> None:
    Path(target).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy2(source, target)
    sync(Path(target))


def sync(path: Path) -> None:
    if os.name == "posix":  # elsewhere, neither a folder nor a file opened to read can be synced
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def remove(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
