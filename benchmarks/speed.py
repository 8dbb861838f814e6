"""How quick the engine and the search are, and how much memory an opponent needs.

    make compiled && .venv-play/bin/python benchmarks/speed.py [engine|search|master|memory]...

All times are CPU time.
"""

import itertools
import random
import resource
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

import click

from ai.evaluation.evaluator import Evaluator
from ai.evaluation.network import Network
from ai.mcts import WEIGHTS, Mcts
from ai.observation import candidate_moves, observation_of
from ai.search.ismcts import Search
from jambo_tui.engine import Game
from jambo_tui.engine.core.rng import Rng
from jambo_tui.engine.game import information_set_of
from jambo_tui.opponents import create_opponent

SEED = 2004


def decisions(players, seed):
    """Play a game, and yield each view with the time that its answer took."""
    game = Game.new(seed)
    while game.to_move is not None:
        view = game.view(game.to_move)
        began = time.thread_time()
        move = players[game.to_move].choose(view)
        yield view, time.thread_time() - began
        game.play(move)


def engine():
    rolls = itertools.cycle(random.Random(SEED).choices(range(720720), k=100_003))
    moves, began = 0, time.process_time()
    for seed in itertools.count(SEED):
        game = Game.new(seed)
        for roll in itertools.islice(rolls, 2000):
            legal = game.legal_moves()
            if not legal:
                break
            game.play(legal[roll % len(legal)])
            moves += 1
        if (spent := time.process_time() - began) > 3:
            return f"{moves / spent:,.0f} legal_moves + play a second, in random games"
    return None


def search():
    players = [create_opponent("mcts:hard", SEED)] * 2
    views = [view for seed in range(2) for view, _ in decisions(players, SEED + seed)]
    rates = []
    for path in (WEIGHTS / "master.weights", Path(__file__).with_name("baseline.weights")):
        evaluator = Evaluator(Network(path.read_bytes()))
        iterations, began = 0, time.process_time()
        for view in views:
            moves = candidate_moves(observation_of(view))
            if len(moves) > 1 and time.process_time() - began < 10:
                tree = Search(information_set_of(view), moves, evaluator, Rng(SEED))
                tree.run(1000)
                iterations += tree.iterations
        rates.append(f"{iterations / (time.process_time() - began):,.0f} with {path.name}")
    return f"iterations a second, in searches of up to 1,000: {', '.join(rates)}"


def master():
    players = [Mcts(SEED, "master", clock=time.thread_time), create_opponent("mcts:hard", SEED)]
    turns, longest = Counter(), 0.0
    for seed in range(SEED, SEED + 5):
        for view, seconds in decisions(players, seed):
            if view.seat == 0:
                longest = max(longest, seconds)
                if view.active == 0:
                    turns[seed, view.turn] += seconds
    return (
        f"{len(turns)} turns: median {statistics.median(turns.values()):.2f} s, "
        f"longest {max(turns.values()):.2f} s; longest decision {longest:.2f} s"
    )


def memory():
    """Master thinks at one decision in 25, which keeps it short."""
    strongest, quick = (create_opponent(name, SEED) for name in ("mcts:master", "mcts:hard"))
    peaks = []
    for games in range(1, 101):
        for view, _ in itertools.islice(decisions([quick, quick], SEED + games), 0, None, 25):
            strongest.choose(view)
        if games in (10, 50, 100):
            unit = 2**20 if sys.platform == "darwin" else 2**10
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit
            peaks.append(f"{peak:.0f} MB after {games} games")
    return f"peak {', '.join(peaks)}"


MEASURES = {measure.__name__: measure for measure in (memory, engine, search, master)}


@click.command(help=__doc__)
@click.argument("measures", nargs=-1, type=click.Choice(list(MEASURES)))
def main(measures):
    for name in measures or MEASURES:
        click.echo(f"{name}: {MEASURES[name]()}")


if __name__ == "__main__":
    main()
