"""Of the positions rated 70%, are 70% won?

    make compiled && .venv-play/bin/python benchmarks/calibration.py

`mcts` plays itself, or the Dummy. Every tenth decision is rated from the side that must answer,
both by `chance` and by the best move of `rank`. Positions of one game share its result, so the
intervals are computed over games. The Dummy gets a head start, or it would hardly ever be ahead.
"""

import math
from collections import defaultdict
from statistics import fmean

import click

from ai.evaluation.evaluator import Evaluator, model_for, sigmoid
from ai.mcts import WEIGHTS, load_network
from ai.observation import observation_of
from jambo_tui.engine import Game
from jambo_tui.engine.rules.variants import DEFAULT_VARIANT, RULESETS
from jambo_tui.opponents import create_opponent

BANDS = 10
MOST_HEAD_START = 30  # gold


def new_game(variant, seed):
    game = Game.new(seed, variant)
    if not game.ruleset.is_solo:
        return game
    position = game.position()
    position["players"][1]["gold"] += seed % (MOST_HEAD_START + 1)
    return Game.from_position(position, seed=seed)


def rated_games(variant, games, seed, iterations):
    """For each game, its positions as (quick rating, searched rating, won)."""
    player, dummy = create_opponent(f"mcts:{iterations}", seed), create_opponent("dummy")
    for number in range(games):
        game, rated = new_game(variant, seed * 10**6 + number), []
        decisions = number
        while (seat := game.to_move) is not None:
            view = game.view(seat)
            if seat not in game.ruleset.player_seats:
                game.play(dummy.choose(view))
                continue
            decisions += 1
            if decisions % 10 == 0:
                rated.append((player.chance(view), player.rank(view, iterations)[0].chance, seat))
            game.play(player.choose(view))
        yield [(quick, searched, seat == game.winner) for quick, searched, seat in rated]


def table(games, column):
    bands = defaultdict(lambda: defaultdict(list))
    for number, positions in enumerate(games):
        for *ratings, won in positions:
            band = min(int(ratings[column] * BANDS), BANDS - 1)
            bands[band][number].append((ratings[column], won))
    for band, by_game in sorted(bands.items()):
        positions = [position for game in by_game.values() for position in game]
        rated, won = (sum(values) / len(positions) for values in zip(*positions, strict=True))
        spread = math.hypot(*(sum(win - won for _, win in game) for game in by_game.values()))
        yield (
            f"{100 * band // BANDS:3}-{(band + 1) / BANDS:<4.0%} {len(positions):6,} positions"
            f"  rated {rated:5.1%}  won {won:5.1%} +-{196 * spread / len(positions):.1f}"
        )


def fitted(variant, games, seed, iterations):
    """The slope and the offset for `MODELS`, by maximum likelihood on the network's own logits."""
    from scipy.optimize import minimize

    player, dummy = create_opponent(f"mcts:{iterations}", seed), create_opponent("dummy")
    evaluator = Evaluator(load_network(WEIGHTS / model_for(RULESETS[variant])[0]))
    results = []
    for number in range(games):
        game, logits = new_game(variant, seed * 10**6 + number), []
        while (seat := game.to_move) is not None:
            view, is_player = game.view(seat), seat in game.ruleset.player_seats
            if is_player and view.decision.kind == "action" and not view.last_turn:
                logits.append((evaluator.best_logit(observation_of(view)), seat))
            game.play((player if is_player else dummy).choose(view))
        results += [(logit, 1 if seat == game.winner else -1) for logit, seat in logits]

    def loss(line):
        slope, offset = line
        return -fmean(math.log(sigmoid(sign * (slope * x + offset))) for x, sign in results)

    return minimize(loss, [1, 0]).x


@click.command(help=__doc__)
@click.option("--variant", type=click.Choice(list(RULESETS)), default=DEFAULT_VARIANT)
@click.option("--games", type=click.IntRange(1), default=900)
@click.option("--iterations", type=click.IntRange(1), default=30)
@click.option("--seed", type=int, default=2005)
@click.option("--fit", is_flag=True, help="Instead, fit a new network's slope and offset.")
def main(variant, games, iterations, seed, fit):
    if fit:
        click.echo("Slope {:.2f}, offset {:.2f}".format(*fitted(variant, games, seed, iterations)))
        return
    played = list(rated_games(variant, games, seed, iterations))
    for column, method in enumerate(["chance", "rank"]):
        click.echo("\n".join([f"By {method}:", *table(played, column)]))


if __name__ == "__main__":
    main()
