"""Reviews kept for next time. They are a cache: one that is damaged or stale counts as missing.

A file has three lines: the path of its replay, a seal, and the findings as JSON.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

from jambo_tui.coach.review import Finding, Review, task_count
from jambo_tui.files import replace_file
from jambo_tui.replay import Replay

_METHOD = 1  # count up when findings are worked out in another way
_SUFFIX = ".review"
_LARGEST = 1 << 25
_FINDINGS = TypeAdapter(list[Finding])


class ReviewStore:
    """`signature` is the analyst's. A failing disk never raises."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def load(self, source: Path, replay: Replay, signature: str) -> Review | None:
        try:
            with self._file(source).open("rb") as file:
                _, seal, body = file.read(_LARGEST).splitlines()
            findings = _FINDINGS.validate_json(body)
        except (OSError, ValueError):
            return None
        is_sound = seal == _seal(replay, signature, body) and len(findings) == task_count(replay)
        return Review(findings) if is_sound else None

    def save(self, source: Path, replay: Replay, signature: str, review: Review) -> None:
        body = _FINDINGS.dump_json(list(review.findings))
        lines = _label(source), _seal(replay, signature, body), body
        with suppress(OSError):
            replace_file(self._file(source), b"\n".join(lines))
        self.sweep()

    def forget(self, source: Path) -> None:
        with suppress(OSError):
            self._file(source).unlink()

    def sweep(self) -> None:
        """Drop the reviews whose replays were moved or deleted behind the program's back."""
        with suppress(OSError):
            for file in self._folder.glob(f"*{_SUFFIX}"):
                with suppress(OSError):
                    if _is_orphan(file):
                        file.unlink()

    def _file(self, source: Path) -> Path:
        return self._folder / (hashlib.sha256(_label(source)).hexdigest()[:24] + _SUFFIX)


def _label(source: Path) -> bytes:
    return os.path.realpath(source).encode("unicode_escape")


def _is_orphan(file: Path) -> bool:
    with file.open("rb") as lines:
        label = lines.readline(1 << 16).removesuffix(b"\n")
    try:
        return not Path(label.decode("unicode_escape")).is_file()
    except ValueError:
        return True


def _seal(replay: Replay, signature: str, body: bytes) -> bytes:
    """It breaks if the findings, the game or the analyst change."""
    steps = [step.packable() for step in replay.steps]
    facts = _METHOD, signature, replay.header.seed, replay.header.opening, steps
    return hashlib.sha256(ascii(facts).encode() + body).hexdigest().encode()
