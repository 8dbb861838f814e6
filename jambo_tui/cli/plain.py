"""Running the plain interface on standard input and output."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from jambo_tui.plain.app import PlainApp

plain_option = click.option(
    "--plain", is_flag=True, help="Scrolling lines of text, for screen readers and pipes."
)


def launch_plain(opening: "Callable[[PlainApp], Awaitable[object]] | None" = None) -> None:
    """Run the menu, or `opening` in its place, until the player quits or the input ends."""
    import asyncio

    from jambo_tui.paths import Home
    from jambo_tui.plain.app import PlainApp
    from jambo_tui.plain.console import StandardConsole
    from jambo_tui.processes import WorkerPool

    async def run() -> None:
        app = PlainApp(StandardConsole(), Home.of_user(), WorkerPool())
        try:
            await app.run(opening and partial(opening, app))
        finally:
            await app.worker_pool.close()

    with suppress(KeyboardInterrupt):  # it is one more way to quit
        asyncio.run(run())
