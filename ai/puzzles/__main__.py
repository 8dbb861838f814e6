"""`python -m ai.puzzles`."""

import json
from collections import Counter
from itertools import islice
from pathlib import Path
from typing import TextIO

import click

from ai.puzzles import mining, selection
from jambo_tui.files import replace_file
from jambo_tui.practice import puzzles


@click.group(context_settings={"show_default": True, "help_option_names": ["-h", "--help"]})
def main() -> None:
    """Mine puzzles from self-play, then pack the best of them for shipping."""


@main.command()
@click.argument("candidates", type=click.File("a"))
@click.option("--games", type=click.IntRange(1), default=800)
@click.option("--seed", type=click.IntRange(0), default=0, help="Of the first game.")
def mine(candidates: TextIO, games: int, seed: int) -> None:
    """Add proven positions to the file CANDIDATES, one a line."""
    with click.progressbar(range(seed, seed + games), label="Mining") as seeds:
        for game in seeds:
            for position in mining.mine(game):
                print(json.dumps([game, position]), file=candidates, flush=True)


@main.command()
@click.argument("candidates", type=click.File())
@click.argument("output", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--count", type=click.IntRange(1), default=1200)
def pack(candidates: TextIO, output: Path, count: int) -> None:
    """Choose among the CANDIDATES, solve and rate them, and write them to OUTPUT."""
    with click.progressbar(candidates.readlines(), label="Solving") as lines:
        examined = [selection.examine(*json.loads(line)) for line in lines]
    best = selection.ranked(filter(None, examined))
    usable = ((each, puzzle) for each in best if (puzzle := selection.as_puzzle(each)))
    with click.progressbar(islice(usable, count), count, "Rating") as rating:
        pairs = list(rating)
    chosen, made = [each for each, _ in pairs], {puzzle.id: puzzle for _, puzzle in pairs}
    replace_file(output, puzzles.pack(made.values()))
    patterns = len({each.pattern for each in chosen})
    click.echo(f"{len(made)} puzzles in {patterns} patterns, from {len(examined)} candidates")
    click.echo(f"greedy solves {sum(each.is_solved_by_greedy for each in chosen)}")
    for theme, times in Counter(name for each in chosen for name in each.themes).most_common():
        click.echo(f"{times:6} {theme}")


if __name__ == "__main__":
    main()
