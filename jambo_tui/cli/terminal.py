"""The user's terminal: opening the full-screen app in it, and printing to it."""

import codecs
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from jambo_tui.ui.app import JamboApp

ascii_option = click.option(
    "--ascii", "ascii_only", is_flag=True, help="Draw with ASCII characters only."
)


def echo(text: str) -> None:
    """A name or a bot's error may have letters that the encoding lacks; they become `?`."""
    encoding = sys.stdout.encoding or "ascii"
    click.echo(text.encode(encoding, "replace").decode(encoding))


def launch(opening: "Callable[[JamboApp], object] | None" = None, ascii_only: bool = False) -> None:
    """Run the app until the player quits. `opening` takes it from the menu to another screen."""
    # Textual draws on standard error.
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise click.ClickException(
            "Jambo needs a terminal. Without one, try `jambo replay FILE --text` or `jambo arena`."
        )
    from jambo_tui.ui.textual_patches.gc_policy import collect_less_often

    collect_less_often()
    from jambo_tui.paths import Home
    from jambo_tui.ui.app import JamboApp

    context = click.get_current_context(silent=True)
    asked_for_ascii = ascii_only or bool(context and context.find_root().params.get("ascii_only"))
    lacks_unicode = codecs.lookup(sys.stdout.encoding).name != "utf-8"
    app = JamboApp(Home.of_user(), opening, ascii_only=asked_for_ascii or lacks_unicode)
    app.run()
    if app.return_code:
        raise SystemExit(1)
