"""Does a review see a close ending coming?

    make compiled && .venv-play/bin/python benchmarks/endings.py

`mcts:30` plays `mcts:31`. If the chaser is within 15 gold as the last turn starts, the moves around
that `end` are reviewed, and the chances are those that the review shows before and after it. A
Brier score is the mean squared difference between a chance and the result.
"""

import itertools
from statistics import fmean
from typing import NamedTuple

import click

from jambo_tui.coach.review import Review, analyze, tasks_of
from jambo_tui.engine import Game
from jambo_tui.opponents import create_opponent
from jambo_tui.replay import Header, Player, Recorder

PLAYERS = "mcts:30", "mcts:31"
CLOSE = 15  # gold
LEAP = 0.25


class Forecast(NamedTuple):
    """One seat's chances around the `end` that starts the last turn, and what came of them."""

    before: float
    after: float
    won: bool


def close_games(seed):
    """The replays of the games whose last turn starts with the chaser close behind."""
    names = tuple(Player(name, name) for name in PLAYERS)
    for deal in itertools.count(seed * 10**6):
        game, gap = Game.new(deal), None
        players = [create_opponent(name, deal) for name in PLAYERS]
        header = Header.of(game, kind="ai", players=names, seed=deal, fresh=True)
        recorder = Recorder.start(None, header)
        while (seat := game.to_move) is not None:
            view = game.view(seat)
            if view.last_turn and gap is None:
                gap = view.players[1 - seat].gold - view.players[seat].gold
                if gap > CLOSE:
                    break
            move = players[seat].choose(view)
            recorder.move(move)
            game.play(move)
        else:
            yield recorder.replay


def forecasts(replay):
    """The chaser's and the leader's. A move's chance depends on that move and the next alone."""
    tasks = list(tasks_of(replay))
    first = next(at for at, task in enumerate(tasks) if task.game.view(None).last_turn)
    review = Review([analyze(task) for task in tasks[first - 2 : first + 1]])
    chaser = tasks[first].game.to_move
    return [
        Forecast(*review.chances(seat)[-3:-1], replay.winner == seat)
        for seat in (chaser, 1 - chaser)
    ]


def report(name, found):
    leaps = sum(abs(each.after - each.before) > LEAP for each in found)
    yield f"The {name} won {fmean(each.won for each in found):.1%}"
    yield f"  leaps: {leaps} of {len(found)}, {leaps / len(found):.1%}"
    for when in ("before", "after"):
        mean = fmean(getattr(each, when) for each in found)
        brier = fmean((getattr(each, when) - each.won) ** 2 for each in found)
        yield f"  {when} the `end`: mean {mean:.1%}, Brier score {brier:.4f}"


@click.command(help=__doc__)
@click.option("--endings", type=click.IntRange(1), default=200)
@click.option("--seed", type=int, default=2027)
def main(endings, seed):
    found = map(forecasts, itertools.islice(close_games(seed), endings))
    for name, side in zip(("chaser", "leader"), zip(*found, strict=True), strict=True):
        click.echo("\n".join(report(name, side)))


if __name__ == "__main__":
    main()
