"""Reviews kept for next time. They are a cache: one that is damaged or stale counts as missing.

A file has three lines: the path of its replay, a checksum, and the analyses as JSON.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

from jambo_tui.coach.review import Review, StepAnalysis, task_count
from jambo_tui.files import replace_file
from jambo_tui.replay import Replay

_METHOD = 3  # count up when analyses are worked out in another way
_SUFFIX = ".review"
_MOST_BYTES = 1 << 25
_ANALYSES = TypeAdapter(list[StepAnalysis])


class ReviewStore:
    """A folder of reviews. `signature` is the analyst's. Disk errors are never raised."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def load(self, source: Path, replay: Replay, signature: str) -> Review | None:
        try:
            with self._file(source).open("rb") as file:
                _, checksum, body = file.read(_MOST_BYTES).splitlines()
            analyses = _ANALYSES.validate_json(body)
        except (OSError, ValueError):
            return None
        is_intact = checksum == _checksum(replay, signature, body)
        return Review(analyses) if is_intact and len(analyses) == task_count(replay) else None

    def save(self, source: Path, replay: Replay, signature: str, review: Review) -> None:
        body = _ANALYSES.dump_json(list(review.analyses))
        lines = _source_line(source), _checksum(replay, signature, body), body
        with suppress(OSError):
            replace_file(self._file(source), b"\n".join(lines))
        self.remove_orphans()

    def forget(self, source: Path) -> None:
        with suppress(OSError):
            self._file(source).unlink()

    def remove_orphans(self) -> None:
        """Drop the reviews whose replays were moved or deleted behind the program's back."""
        with suppress(OSError):
            for file in self._folder.glob(f"*{_SUFFIX}"):
                with suppress(OSError):
                    if _is_orphan(file):
                        file.unlink()

    def _file(self, source: Path) -> Path:
        return self._folder / (hashlib.sha256(_source_line(source)).hexdigest()[:24] + _SUFFIX)


def _source_line(source: Path) -> bytes:
    return os.path.realpath(source).encode("unicode_escape")


def _is_orphan(file: Path) -> bool:
    with file.open("rb") as lines:
        source = lines.readline(1 << 16).removesuffix(b"\n")
    try:
        return not Path(source.decode("unicode_escape")).is_file()
    except ValueError:
        return True


def _checksum(replay: Replay, signature: str, body: bytes) -> bytes:
    """A hash that changes if the analyses, the game or the analyst change."""
    steps = [step.packable() for step in replay.steps]
    facts = _METHOD, signature, replay.header.seed, replay.header.opening, steps
    return hashlib.sha256(ascii(facts).encode() + body).hexdigest().encode()
