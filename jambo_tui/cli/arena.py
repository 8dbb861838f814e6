"""`jambo arena`."""

import json
import secrets
import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from jambo_tui.cli.terminal import echo
from jambo_tui.text.sanitize import printable

if TYPE_CHECKING:
    from jambo_tui.arena import Series, Tally


@click.command("arena")
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@click.option("--games", type=click.IntRange(1), default=100, metavar="N", help="100 unless given.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same deals.")
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="Processes; one for each core.")
@click.option(
    "--save",
    "folder",
    type=click.Path(path_type=Path, readable=False),
    metavar="DIR",
    help="Write a replay of every game into this folder.",
)
@click.option(
    "--move-seconds",
    type=click.IntRange(1, 86_400),
    default=60,
    metavar="N",
    help="A plug-in that takes longer over one decision forfeits; 60 unless given.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
def command(
    first: str,
    second: str,
    games: int,
    seed: int | None,
    jobs: int | None,
    folder: Path | None,
    move_seconds: int,
    as_json: bool,
) -> None:
    """Play two opponents against each other.

    Each deal is played twice, with seats swapped, except against the Dummy. An illegal move, an
    exception or a crash forfeits the game. Ctrl+C prints the results so far.

    \b
    Examples:
      jambo arena greedy dummy --games 1000
      jambo arena mcts:hard mcts:normal --save games
      jambo arena mcts:20ms mcts:200 --seed 7 --json
    """
    from jambo_tui.arena import Entrant, Series, Tally
    from jambo_tui.opponents import OpponentError

    seed = secrets.randbelow(10**9) if seed is None else seed
    try:
        series = Series((Entrant(first), Entrant(second)), games, seed, folder, move_seconds)
    except OpponentError as error:
        raise click.UsageError(printable(str(error))) from None
    if folder is not None:
        _make(folder)
    tally = Tally((first, second), seed)
    failure = _play(series, jobs, tally)
    echo(json.dumps(tally.as_data()) if as_json else tally.as_text())
    if failure:
        raise click.ClickException(printable(failure))
    if tally.games < games:
        click.echo(f"Interrupted after {tally.games:,} of {games:,} games.", err=True)


def _make(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise click.ClickException(printable(f"cannot save in {folder}: {cause}")) from None


def _play(series: "Series", jobs: int | None, tally: "Tally") -> str:
    """Fill the tally, and return what went wrong, if anything."""
    from jambo_tui.arena import ArenaError

    try:
        with (
            closing(series.play(jobs)) as results,
            click.progressbar(
                results,
                length=series.games,
                show_pos=True,
                item_show_func=lambda _: "{} to {}".format(*tally.wins),
                file=sys.stderr,
                hidden=not sys.stderr.isatty(),
            ) as bar,
        ):
            for result in bar:
                tally.add(result)
                if result.unsaved:
                    return f"cannot save in {series.folder}: {result.unsaved}"
    except ArenaError as error:
        return str(error)
    except KeyboardInterrupt:
        pass
    return ""
