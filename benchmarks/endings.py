"""Does the analyst see a close ending coming?

    make compiled && .venv-play/bin/python benchmarks/endings.py

`mcts:hard` plays itself until the goal is reached. If the chaser is then within 15 gold, both
seats' chances are taken before and after the `end` that starts the last turn, and `mcts:300` plays
that turn. A Brier score is the mean squared difference between a chance and the result.
"""

import itertools
import math
from statistics import fmean, stdev
from typing import NamedTuple

import click

from jambo_tui.engine import Game
from jambo_tui.opponents import create_opponent

CLOSE = 15  # gold
LEAP = 0.25
ITERATIONS = 300


class Ending(NamedTuple):
    """Each pair of chances is the chaser's own, then the leader's own."""

    before: tuple[float, float]
    after: tuple[float, float]
    searched: float  # the chaser's, by `rank`, after the `end`
    chaser_won: bool


def goal_reached(deal, player):
    """The game before and after the `end` that starts its last turn."""
    game = Game.new(deal)
    while not (view := game.view(game.to_move)).last_turn:
        before = game.copy()
        game.play(player.choose(view))
    return before, game


def close_endings(seed):
    player, analyst = (create_opponent(f"mcts:{level}", seed) for level in ("hard", ITERATIONS))
    for deal in itertools.count(seed * 10**6):
        before, game = goal_reached(deal, player)
        seats = chaser, leader = game.to_move, before.to_move
        view = game.view(chaser)
        if view.players[leader].gold - view.players[chaser].gold > CLOSE:
            continue
        chances = [tuple(analyst.chance(at.view(seat)) for seat in seats) for at in (before, game)]
        searched = analyst.rank(view, ITERATIONS)[0].chance
        while game.to_move is not None:
            game.play(analyst.choose(game.view(game.to_move)))
        yield Ending(*chances, searched, game.winner == chaser)


def report(endings):
    for side, name in enumerate(["chaser", "leader"]):
        leaps = sum(abs(each.after[side] - each.before[side]) > LEAP for each in endings)
        yield f"The {name}'s chance leaps in {leaps} of {len(endings)}: {leaps / len(endings):.1%}"
    yield f"The chaser won {fmean(each.chaser_won for each in endings):.1%}"
    searched = [(each.searched - each.chaser_won) ** 2 for each in endings]
    for name, chances in {
        f"`rank`, {ITERATIONS} iterations": [each.searched for each in endings],
        "`chance` after the `end`": [each.after[0] for each in endings],
        "`chance` before the `end`": [each.before[0] for each in endings],
        "`chance` after the `end`, from the leader's view": [1 - each.after[1] for each in endings],
    }.items():
        errors = [
            (rated - each.chaser_won) ** 2 for rated, each in zip(chances, endings, strict=True)
        ]
        excess = [error - other for error, other in zip(errors, searched, strict=True)]
        margin = 1.96 * stdev(excess) / math.sqrt(len(endings))
        yield (
            f"{name}: mean {fmean(chances):.1%}, Brier score {fmean(errors):.4f},"
            f" {fmean(excess):+.4f} +-{margin:.4f} beside `rank`"
        )


@click.command(help=__doc__)
@click.option("--endings", type=click.IntRange(2), default=200)
@click.option("--seed", type=int, default=2007)
def main(endings, seed):
    click.echo("\n".join(report(list(itertools.islice(close_endings(seed), endings)))))


if __name__ == "__main__":
    main()
