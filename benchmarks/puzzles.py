"""Whether the shipped puzzles hold on other deals, how greedy fares, and how soon a move is judged.

python -m benchmarks.puzzles
"""

import random
import time
from statistics import median, quantiles

import click

from jambo_tui.engine import Game
from jambo_tui.opponents import create_opponent
from jambo_tui.practice.puzzles import SOLVER, shipped
from jambo_tui.practice.referee import referee

REACTIONS = ("guard", "rain-maker")
MOST_ANSWERS = 8  # of an auction's: the lowest bids, the highest, and the pass


def redealt(puzzle, seed):
    """With an odd seed, the other hand gets all the Guards and Rain Makers that it can hold."""
    position, rng = puzzle.position, random.Random(seed)
    other = position["players"][1 - SOLVER]
    hidden, held = other["hand"] + position["deck"], len(other["hand"])
    rng.shuffle(hidden)
    if seed % 2:
        hidden.sort(key=lambda card: REACTIONS.index(card) if card in REACTIONS else len(REACTIONS))
    other["hand"], position["deck"] = hidden[:held], rng.sample(hidden[held:], len(hidden) - held)
    return Game.from_position(position, seed)


def wins_against_every_answer(game):
    """The referee chooses from the solver's view. The real engine decides what comes of it."""
    if game.to_move is None:
        return game.winner == SOLVER
    moves = game.legal_moves()
    if game.to_move == SOLVER:
        moves = referee().plan(game.view(SOLVER))[:1]
    elif len(moves) > MOST_ANSWERS and moves[0].verb == "bid":
        moves = moves[: MOST_ANSWERS - 2] + moves[-2:]
    return bool(moves) and all(wins_against_every_answer(_after(game, move)) for move in moves)


def _after(game, move):
    game = game.copy()
    game.play(move)
    return game


def is_solved_by_greedy(puzzle, against_itself=False):
    game, greedy = puzzle.game(), create_opponent("greedy")
    while (seat := game.to_move) is not None:
        is_greedy = seat == SOLVER or against_itself
        game.play(greedy.choose(game.view(seat)) if is_greedy else referee().defend(game))
    return game.winner == SOLVER


def judgements(puzzle):
    """For each move that is legal along the solution: the CPU time, and the flaw if any."""
    game = puzzle.game()
    for text in puzzle.solution:
        view = game.view(SOLVER)
        for move in view.legal_moves()[:20]:
            began = time.process_time()
            refutation = referee().refute(view, move)
            yield time.process_time() - began, refutation and refutation.flaw
        game.play(text)


@click.command(help=__doc__)
@click.option("--sample", type=click.IntRange(1), default=300, show_default=True)
@click.option("--deals", type=click.IntRange(1), default=4, show_default=True)
@click.option("--timed", type=click.IntRange(1), default=60, show_default=True)
def main(sample, deals, timed):
    puzzles = list(shipped().values())
    for against_itself, defence in ((False, "the referee"), (True, "itself")):
        solved = sum(is_solved_by_greedy(each, against_itself) for each in puzzles)
        click.echo(f"greedy solves {solved} of {len(puzzles)} against {defence}")
    chosen = random.Random(0).sample(puzzles, min(sample, len(puzzles)))
    games = [(each.id, redealt(each, seed)) for each in chosen for seed in range(deals)]
    lost = [name for name, game in games if not wins_against_every_answer(game)]
    click.echo(f"{len(games) - len(lost)} of {len(games)} redeals are won {' '.join(lost)}")
    seconds, flaws = zip(*(each for one in chosen[:timed] for each in judgements(one)), strict=True)
    click.echo(
        f"{len(seconds)} moves judged, {flaws.count('unproven')} left unproven: median"
        f" {median(seconds) * 1000:.0f} ms, p95 {quantiles(seconds, n=20)[-1] * 1000:.0f} ms,"
        f" longest {max(seconds) * 1000:.0f} ms"
    )


if __name__ == "__main__":
    main()
