"""`jambo daily`: the deal of the day."""

from functools import partial

import click

from jambo_tui.cli.terminal import ascii_option, launch, plain_option


@click.command("daily")
@click.option("--date", "typed", metavar="YYYY-MM-DD", help="An earlier day's deal, for practice.")
@plain_option
@ascii_option
def command(typed: str | None, plain: bool, ascii_only: bool) -> None:
    """Play the deal of the day, which is the same for everybody.

    Days go by UTC. Your first try counts, and goes on where you left it.

    \b
    Examples:
      jambo daily
      jambo daily --date 2026-03-01 --plain
    """
    from jambo_tui.app.daily import play_daily
    from jambo_tui.progress import daily

    try:
        day = daily.today() if typed is None else daily.parse_day(typed)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--date") from None
    launch(partial(play_daily, day=day, repeats=plain), plain, ascii_only)
