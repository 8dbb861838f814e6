"""`jambo puzzle`: win this turn, or drill your own mistakes."""

import json
from functools import partial
from typing import TYPE_CHECKING

import click

from jambo_tui.cli.terminal import ascii_option, launch, plain_option
from jambo_tui.text.sanitize import printable

if TYPE_CHECKING:
    from jambo_tui.practice.puzzles import Puzzle


@click.command("puzzle")
@click.argument("name", metavar="[ID]", required=False)
@click.option("--mine", is_flag=True, help="Drill the mistakes of your own reviewed games.")
@click.option("--json", "as_json", is_flag=True, help="Print all puzzles, with their solutions.")
@plain_option
@ascii_option
def command(name: str | None, mine: bool, as_json: bool, plain: bool, ascii_only: bool) -> None:
    """Solve a puzzle: win this turn.

    Without an ID, it is the next one that fits your puzzle rating.

    \b
    Examples:
      jambo puzzle
      jambo puzzle --mine --plain
      jambo puzzle --json
    """
    if mine and (name is not None or as_json):
        raise click.UsageError("--mine takes no ID, and no --json")
    puzzle = None if name is None else _named(name)
    if as_json:
        from jambo_tui.practice.puzzles import shipped

        click.echo(
            json.dumps([each.as_data() for each in ([puzzle] if puzzle else shipped().values())])
        )
    else:
        from jambo_tui.app.practice import drill, solve

        launch(drill if mine else partial(solve, puzzle=puzzle), plain, ascii_only)


def _named(name: str) -> "Puzzle":
    from jambo_tui.practice.puzzles import shipped

    if (puzzle := shipped().get(name.strip().lower())) is None:
        example = next(iter(shipped()))
        raise click.UsageError(
            f"there is no puzzle '{printable(name, 40)}': an ID looks like {example}, "
            "and `jambo puzzle` gives you the next one"
        )
    return puzzle
