"""What every command does about output that cannot be written, and about Ctrl+C."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from jambo_tui.text.sanitize import printable


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Letters that the encoding lacks become `?`, and a full disk is a message and status 1."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        yield
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        _fail(printable(f"Error: {place}{error.strerror or error}"))
    except (KeyboardInterrupt, Exception) as error:
        if not _was_interrupted(error):
            raise
        _fail("Aborted!")


def _was_interrupted(error: BaseException | None) -> bool:
    """Ctrl+C in the middle of an import can come out wrapped in another exception."""
    return error is not None and (
        isinstance(error, KeyboardInterrupt) or _was_interrupted(error.__context__)
    )


def _fail(message: str) -> NoReturn:
    for stream, text in ((sys.stdout, ""), (sys.stderr, f"{message}\n")):
        if stream is None:
            continue
        try:
            stream.write(text)
            stream.flush()
        except OSError:
            # Or Python would try again as it exits, and complain.
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    raise SystemExit(1)
