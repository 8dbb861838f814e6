"""Telling a visitor that what they asked for was not done."""

from collections.abc import Iterator
from contextlib import contextmanager

from jambo_tui.page import Refused


@contextmanager
def refusing_on(failure: type[Exception], outcome: str) -> Iterator[None]:
    """Turn a failure to store something into a refusal."""
    try:
        yield
    except failure as error:
        raise Refused(cannot_store(outcome, error)) from None


def cannot_store(outcome: str, cause: Exception) -> str:
    return f"{outcome}: the server cannot store it ({cause}). Please try again soon."
