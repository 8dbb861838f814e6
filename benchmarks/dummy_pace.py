"""How soon each Dummy reaches its goal if it is left alone.

    python benchmarks/dummy_pace.py

The player only ends their turn, passes where that is allowed, and otherwise answers at random.
"""

import random
from statistics import fmean, stdev
from typing import NamedTuple

import click

from jambo_tui.engine import Game
from jambo_tui.engine.core.moves import END, FLIP, PASS
from jambo_tui.engine.core.state import DUMMY
from jambo_tui.engine.rules.variants import RULESETS


class Pace(NamedTuple):
    turns: int  # the Dummy's own, until it ends one at the goal
    flips: int
    questions: int


def pace(variant, seed):
    """None if the player's bonus gold reaches the goal first."""
    game, rng = Game.new(seed, variant), random.Random(seed)
    flips = questions = 0
    while True:
        moves, seat = game.legal_moves(), game.to_move
        move = END if END in moves else PASS if PASS in moves else rng.choice(moves)
        flips += move is FLIP
        questions += move not in (END, FLIP)
        game.play(move)
        if move is END and game.view(None).last_turn:
            return Pace(game.turn // 2, flips, questions) if seat == DUMMY else None


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(2), default=1000, show_default=True)
@click.option("--seed", default=0, show_default=True, help="The first game's; the rest count up.")
def main(games, seed):
    for ruleset in RULESETS.values():
        if not ruleset.is_solo:
            continue
        paces = [pace(ruleset.name, each) for each in range(seed, seed + games)]
        turns, flips, questions = zip(*filter(None, paces), strict=True)
        click.echo(
            f"{ruleset.opponent} is first at {ruleset.goal} in {len(turns):,} of {games:,} games,"
            f" in {fmean(turns):.2f} +-{1.96 * stdev(turns) / len(turns) ** 0.5:.2f} turns, with"
            f" {sum(flips) / sum(turns):.1f} flips and {sum(questions) / sum(turns):.1f} questions"
            " a turn"
        )


if __name__ == "__main__":
    main()
