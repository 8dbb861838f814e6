"""The `jambo` command. Each subcommand imports its heavy parts only when it runs."""

import importlib
from typing import Any

import click

from jambo_tui.cli.streams import guarded_streams
from jambo_tui.cli.terminal import ascii_option, launch, plain_option

# Each is the `command` of the module of that name.
_COMMANDS = ("play", "daily", "rivals", "puzzle", "stats", "replay", "arena", "serve", "admin")


class _LazyGroup(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        with guarded_streams():
            return super().main(*arguments, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command


def _show_version(context: click.Context, _option: click.Parameter, wanted: bool) -> None:
    if not wanted:
        return
    from importlib.metadata import version

    from jambo_tui.engine.rules import transitions

    build = "interpreted" if transitions.__file__.endswith(".py") else "compiled"
    click.echo(f"jambo {version('jambo-tui')} ({build})")
    context.exit()


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version, and whether the compiled build runs.",
)
@plain_option
@ascii_option
@click.pass_context
def main(context: click.Context, plain: bool, ascii_only: bool) -> None:
    """Jambo, Rüdiger Dorn's trading card game for two. An unofficial fan project.

    With no command, opens the main menu.

    \b
    Examples:
      jambo play --opponent mcts:easy
      jambo replay
      jambo arena greedy dummy --games 200
    """
    if context.invoked_subcommand is not None:
        context.default_map = {context.invoked_subcommand: {"plain": plain}}
    else:
        launch(None, plain, ascii_only)
