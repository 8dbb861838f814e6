"""The user's terminal: opening the full-screen app in it, and printing to it."""

import codecs
import gc
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from jambo_tui.text.ansi import lacks_unicode

if TYPE_CHECKING:
    from jambo_tui.app.session import Session

plain_option = click.option(
    "--plain", is_flag=True, help="Scrolling lines of text, for screen readers and pipes."
)
ascii_option = click.option(
    "--ascii", "ascii_only", is_flag=True, help="Draw with ASCII characters only."
)


def echo(text: str) -> None:
    """Letters that the encoding lacks become `?`. Click alone would send UTF-8 for ASCII."""
    encoding = getattr(sys.stdout, "encoding", None) or "ascii"
    click.echo(text.encode(encoding, "replace").decode(encoding))


def collect_less_often() -> None:
    """Drawing makes many small objects, and collecting as often as usual would cause stutters."""
    gc.set_threshold(50_000, 20, 100)


def launch(opening: "Callable[[Session], object] | None", plain: bool, ascii_only: bool) -> None:
    """Run the app until the player quits. `opening` takes it from the menu to another page."""
    if plain:
        _launch_plain(opening)
        return
    _require_terminal()
    collect_less_often()
    from jambo_tui.app.local import LocalSession
    from jambo_tui.paths import Home
    from jambo_tui.ui.local_app import LocalApp

    context = click.get_current_context(silent=True)
    asked_for_ascii = ascii_only or bool(context and context.find_root().params.get("ascii_only"))
    app = LocalApp(
        LocalSession(Home.of_user()), opening, ascii_only=asked_for_ascii or _shows_only_ascii()
    )
    app.run()
    if app.crash is not None:
        import traceback

        traceback.print_exception(app.crash)
        raise click.ClickException("Jambo has crashed. A game in progress is under Continue.")
    if app.return_code:
        raise SystemExit(app.return_code)


def _launch_plain(opening: "Callable[[Session], object] | None") -> None:
    """Run until the player quits or the input ends. With an `opening`, a game's end is the end."""
    import asyncio

    from jambo_tui.app.local import LocalSession
    from jambo_tui.paths import Home
    from jambo_tui.plain.app import PlainApp
    from jambo_tui.plain.console import StandardConsole

    session = LocalSession(Home.of_user())
    session.ends_with_game = opening is not None
    with suppress(KeyboardInterrupt):  # it is one more way to quit
        asyncio.run(PlainApp(StandardConsole(), session).run(opening))


def _require_terminal() -> None:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise click.ClickException(
            "Jambo needs a terminal. Without one, try `jambo play --plain`, "
            "`jambo replay FILE --text` or `jambo arena`."
        )
    if os.environ.get("TERM") == "dumb":
        raise click.ClickException(
            "TERM=dumb says that this terminal cannot move its cursor. Try `jambo play --plain`."
        )


def _shows_only_ascii() -> bool:
    variables = dict(os.environ)
    # In the C locale, Python turns on its UTF-8 mode and sets this variable itself (PEP 538).
    if sys.flags.utf8_mode and variables.get("LC_CTYPE") in ("C.UTF-8", "C.utf8"):
        del variables["LC_CTYPE"]
    is_utf_8 = codecs.lookup(sys.stdout.encoding).name == "utf-8"
    return not is_utf_8 or lacks_unicode(variables.get("TERM", ""), variables)
