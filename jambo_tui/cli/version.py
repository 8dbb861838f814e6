"""`jambo --version`."""

import click


def show_version(context: click.Context, _option: click.Parameter, wanted: bool) -> None:
    if not wanted:
        return
    from importlib.metadata import version

    from jambo_tui.engine.rules import transitions

    build = "interpreted" if transitions.__file__.endswith(".py") else "compiled"
    click.echo(f"jambo {version('jambo-tui')} ({build})")
    context.exit()
