"""Where `make play` keeps what it builds, for each state of the sources."""

from __future__ import annotations

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

VENV = Path(".venv-play")
PIP = (str(VENV / "bin/python"), "-m", "pip", "--disable-pip-version-check", "--no-input")
STAMP = VENV / ".installed"  # which build of which sources; absent while that changes
SOURCES = ("pyproject.toml", "setup.py", "jambo_tui", "ai", "styles", "replays")
METADATA = ("README.md", "LICENSE")


class Build:
    """The folder in which one state of the sources is built."""

    def __init__(self, fingerprint: str) -> None:
        self.fingerprint = fingerprint
        self.folder = VENV / "builds" / fingerprint
        self.log = self.folder / "compile.log"
        self.lock = self.folder / "lock"  # held while it compiles
        self.failure = self.folder / "failure"  # says why, and prevents another try
        self.finished = self.folder / "finished"  # holds the wheel

    @property
    def wheel(self) -> Path | None:
        return None if self.failure.exists() else next(self.finished.glob("*.whl"), None)

    def is_installed(self, kind: str) -> bool:
        return STAMP.exists() and STAMP.read_text() == f"{kind} {self.fingerprint}"

    def mark_installed(self, kind: str) -> None:
        STAMP.write_text(f"{kind} {self.fingerprint}")

    def remove_others(self) -> None:
        """That also stops their compilers."""
        self.folder.mkdir(parents=True, exist_ok=True)
        for other in set(self.folder.parent.iterdir()) - {self.folder}:
            shutil.rmtree(other, ignore_errors=True)

    @contextmanager
    def copy_of_sources(self, name: str) -> Iterator[Path]:
        """Setuptools builds in place, and would pack what an earlier build left there."""
        copy = self.folder / name
        shutil.rmtree(copy, ignore_errors=True)
        for path in [*source_files(), *map(Path, METADATA)]:
            (copy / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy / path)
        try:
            yield copy
        finally:
            shutil.rmtree(copy, ignore_errors=True)


def source_files() -> list[Path]:
    paths = (path for name in SOURCES for path in (Path(name), *Path(name).rglob("*")))
    return sorted(path for path in paths if path.is_file() and "__pycache__" not in path.parts)


def fingerprint_of_sources() -> str:
    digest = hashlib.sha256()
    for path in source_files():
        digest.update(bytes(path) + b"\0" + path.read_bytes())
    return digest.hexdigest()[:16]
