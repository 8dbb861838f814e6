"""Environment variables, by which Textual learns about a terminal. It must not learn of ours."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

_ABOUT_THE_TERMINAL = {
    *("TERM", "COLORTERM", "NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE"),
    *("COLUMNS", "LINES", "ESCDELAY", "TERM_PROGRAM", "LC_TERMINAL"),
}
_TRUE_COLOUR = ("direct", "truecolor", "alacritty", "foot", "ghostty", "kitty", "wezterm")


def forget_own_terminal() -> None:
    """Call this before importing Textual, which reads most of its variables then."""
    for name in list(os.environ):
        if name in _ABOUT_THE_TERMINAL or name.startswith("TEXTUAL"):
            del os.environ[name]


def colours_of(term: str, sent: Mapping[str, str]) -> dict[str, str]:
    """The variables that give an app a client's colour depth. No text of the client's is kept."""
    # OpenSSH sends COLORTERM only if it is told to, so TERM usually has to do.
    is_true = sent.get("COLORTERM") in ("truecolor", "24bit") or any(
        word in term for word in _TRUE_COLOUR
    )
    return {
        "TERM": "xterm-256color" if "256" in term else "xterm",
        "COLORTERM": "truecolor" if is_true else "",
        **({"NO_COLOR": "1"} if sent.get("NO_COLOR") else {}),
    }


@contextmanager
def overriding(variables: Mapping[str, str]) -> Iterator[None]:
    """Await nothing inside this, or another visitor's app would see the variables too."""
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            del os.environ[name]
        os.environ.update(before)
