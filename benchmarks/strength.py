"""The matches behind the figures in docs/benchmarks.md. Run it compiled:

    make compiled && .venv-play/bin/python benchmarks/strength.py [MATCH]...

A budget of time is measured here in CPU time, so that a busy machine gives the same figures.
"""

import time
from functools import partial
from pathlib import Path

import click

from ai.mcts import WEIGHTS, Mcts
from jambo_tui.arena import Entrant, Series, Tally, wilson_interval

SEED = 2004  # kept for these figures: tune with any other
BASELINE = Path(__file__).with_name("baseline.weights")


def mcts(option, weights=None):
    name = f"mcts:{option}" + (f" with {weights.name}" if weights else "")
    return Entrant(name, partial(Mcts, option=option, weights=weights, clock=time.thread_time))


GREEDY, DUMMY = Entrant("greedy"), Entrant("dummy")
MATCHES = {
    "greedy-random": (GREEDY, Entrant("random"), 1000),
    "greedy-dummy": (GREEDY, DUMMY, 1000),
    "200-greedy": (mcts("200"), GREEDY, 300),
    "20ms-dummy": (mcts("20ms"), DUMMY, 1000),
    "20ms-greedy": (mcts("20ms"), GREEDY, 1000),
    "20ms-baseline": (mcts("20ms"), mcts("20ms", BASELINE), 400),
    "20ms-standard": (mcts("20ms"), mcts("20ms", WEIGHTS / "standard.weights"), 1000),
    "5000-500": (mcts("5000"), mcts("500"), 400),
    "easy-greedy": (mcts("easy"), GREEDY, 400),
    "normal-easy": (mcts("normal"), mcts("easy"), 200),
    "hard-normal": (mcts("hard"), mcts("normal"), 200),
    "master-hard": (mcts("master"), mcts("hard"), 200),
}


def report(first, second, games, seed, jobs):
    tally = Tally((first.name, second.name), seed)
    for result in Series((first, second), games, seed).play(jobs):
        tally.add(result)
    if any(tally.forfeits):
        raise click.ClickException(tally.as_text())
    low, high = wilson_interval(tally.wins[0], games)
    click.echo(
        f"{first.name} against {second.name}: {tally.wins[0] / games:.1%} [{low:.1%}, {high:.1%}]"
        f" of {games:,} games, {tally.mean_turns(0)} turns to win, {tally.unfinished} unfinished"
    )


@click.command(help=__doc__)
@click.argument("matches", nargs=-1, type=click.Choice(list(MATCHES)), metavar="[MATCH]...")
@click.option("--games", type=click.IntRange(1), help="In place of each match's own number.")
@click.option("--seed", type=int, default=SEED)
@click.option("--jobs", type=click.IntRange(1))
@click.option(
    "--challenger",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Instead, play these weights against the shipped ones.",
)
@click.option(
    "--against",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The weights that the challenger meets, in place of the shipped ones.",
)
@click.option("--budget", default="20ms", show_default=True, help="For both, with --challenger.")
def main(matches, games, seed, jobs, challenger, against, budget):
    if challenger:
        report(mcts(budget, challenger), mcts(budget, against), games or 400, seed, jobs)
        return
    for name in matches or MATCHES:
        first, second, usual_games = MATCHES[name]
        report(first, second, games or usual_games, seed, jobs)


if __name__ == "__main__":
    main()
