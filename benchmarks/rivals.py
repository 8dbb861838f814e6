"""The ratings and habits in docs/benchmarks.md. Run it compiled, with scipy:

    make compiled && .venv-play/bin/pip install scipy
    .venv-play/bin/python benchmarks/rivals.py fit|master|check|habits

`fit` prints the ratings for jambo_tui/progress/rivals.py, and `check` tries those on other deals.
"""

import math
import sys
from itertools import pairwise
from pathlib import Path

import click

sys.path.append(str(Path(__file__).resolve().parents[1]))

from benchmarks.strength import mcts
from benchmarks.support.habits import HABITS, habits_in
from jambo_tui.arena import Entrant, Series, Tally, wilson_interval
from jambo_tui.progress.rating import win_chance
from jambo_tui.progress.rivals import GREEDY_RATING, RATINGS, RIVALS

FIT_SEED, CHECK_SEED, HABITS_SEED = 3001, 3002, 3003  # tune with any other
LADDER = [rival.opponent for rival in RIVALS]
NEIGHBOURS = [(upper, lower) for lower, upper in pairwise(LADDER)]
# The two strongest search, so their games cost more.
FIT = {
    **dict(zip(NEIGHBOURS, (700, 700, 700, 700, 700, 500, 100), strict=True)),
    ("rival:hamisi", "greedy"): 300,
    ("rival:zawadi", "greedy"): 300,
    ("rival:baraka", "greedy"): 300,
    ("mcts:easy", "greedy"): 100,
    ("mcts:normal", "rival:baraka"): 100,
    ("mcts:hard", "rival:juma"): 100,
}
MASTER = {"rival:imani": 100, "rival:faraji": 100}
CHECK = dict(zip(NEIGHBOURS, (200, 200, 200, 200, 200, 100, 40), strict=True))
HABITS_GAMES = dict(zip(LADDER, (120, 120, 120, 120, 120, 120, 50, 16), strict=True))
SPARRING_PARTNER = "rival:neema"

jobs_option = click.option("--jobs", type=click.IntRange(1))


def wins_of(match, games, seed, jobs):
    entrants = [mcts("master") if name == "mcts:master" else Entrant(name) for name in match]
    tally = Tally(match, seed)
    for result in Series(tuple(entrants), games, seed).play(jobs):
        tally.add(result)
    if any(tally.forfeits) or tally.unfinished:
        raise click.ClickException(tally.as_text())
    return tally.wins[0]


def fitted_ratings(results):
    """Bradley and Terry's model by maximum likelihood, from {(first, second): (wins, games)}."""
    from scipy.optimize import minimize

    names = sorted({name for match in results for name in match} - {"greedy"})

    def ratings_of(hundreds):
        offsets = zip(names, hundreds, strict=True)
        return {"greedy": GREEDY_RATING} | {name: GREEDY_RATING + 100 * x for name, x in offsets}

    def negative_log_likelihood(hundreds):
        ratings, total = ratings_of(hundreds), 0.0
        for (first, second), (wins, games) in results.items():
            chance = win_chance(ratings[first], ratings[second])
            total -= wins * math.log(chance) + (games - wins) * math.log(1 - chance)
        return total

    return ratings_of(minimize(negative_log_likelihood, [0.0] * len(names)).x)


@click.group(help=__doc__)
def main():
    pass


@main.command()
@jobs_option
def fit(jobs):
    """Play the matches, and fit a rating to each opponent."""
    results = {}
    for match, games in FIT.items():
        results[match] = wins_of(match, games, FIT_SEED, jobs), games
        click.echo(f"{' against '.join(match)}: {results[match][0]} of {games}")
    for name, rating in sorted(fitted_ratings(results).items(), key=lambda each: each[1]):
        click.echo(f"{name}: {rating:.0f}")


@main.command()
@jobs_option
def master(jobs):
    """Rate mcts:master, on CPU time, against the two strongest rivals at their fitted ratings."""
    wins = 0
    for rival, games in MASTER.items():
        won = wins_of(("mcts:master", rival), games, FIT_SEED, jobs)
        click.echo(f"mcts:master against {rival}: {won} of {games}")
        wins += won

    def rating_for(share):
        def error(rating):
            expected = sum(n * win_chance(rating, RATINGS[name]) for name, n in MASTER.items())
            return abs(expected - share * total)

        return min(range(1200, 2600, 5), key=error)

    total = sum(MASTER.values())
    low, high = map(rating_for, wilson_interval(wins, total))
    click.echo(f"mcts:master: {rating_for(wins / total)} [{low}, {high}]")


@main.command()
@jobs_option
def check(jobs):
    """Whether each match between neighbours has the foretold share within its 95% interval."""
    for (first, second), games in CHECK.items():
        wins = wins_of((first, second), games, CHECK_SEED, jobs)
        foretold = win_chance(RATINGS[first], RATINGS[second])
        low, high = wilson_interval(wins, games)
        click.echo(
            f"{first} against {second}: {wins / games:.1%} [{low:.1%}, {high:.1%}] of {games},"
            f" foretold {foretold:.1%}: {'within' if low <= foretold <= high else 'OUTSIDE'}"
        )


@main.command()
def habits():
    """What each rival does against the same opponent, on the same deals."""
    click.echo(" | ".join(["Rival", "Games", *HABITS]))
    for name, games in HABITS_GAMES.items():
        found = habits_in(Series((Entrant(name), Entrant(SPARRING_PARTNER)), games, HABITS_SEED))
        click.echo(" | ".join([name, str(games), *(f"{each:.2f}" for each in found.values())]))


if __name__ == "__main__":
    main()
