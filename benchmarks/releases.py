"""Play this build's `mcts` against that of another install, such as the last release's.

    make compiled && .venv-play/bin/python benchmarks/releases.py OTHER/.venv-play/bin/python

Each deal is played from both seats. The other build runs this script too, keeps its own copy of
the game, and is told the moves. Both measure their budgets in CPU time, and take turns to think.
"""

import json
import subprocess
import sys
import time

import click

from ai.mcts import Mcts
from jambo_tui.engine import Game

SEED = 2008  # kept for comparing releases: tune with any other


class Player:
    """One build's side of a game."""

    def __init__(self, deal, seat, budget):
        self.game, self.seconds = Game.new(deal), 0.0
        self._seat = seat
        self._mcts = Mcts(2 * deal + seat, budget, clock=time.thread_time)

    def answer(self, moves):
        """Make the other side's moves, and return this side's until it is theirs again."""
        for move in moves:
            self.game.play(move)
        answers, began = [], time.thread_time()
        while self.game.to_move == self._seat:
            answers.append(str(self._mcts.choose(self.game.view(self._seat))))
            self.game.play(answers[-1])
        self.seconds += time.thread_time() - began
        return answers


def serve():
    for request in map(json.loads, sys.stdin):
        if request["new"]:
            player = Player(*request["new"])
        print(json.dumps([player.answer(request["moves"]), player.seconds]), flush=True)


def play(other, deal, seat, budget):
    """Whether this build won, and the CPU time of each side."""
    player, new, answers = Player(deal, seat, budget), [deal, 1 - seat, budget], []
    while player.game.winner is None:
        request = {"new": new, "moves": player.answer(answers)}
        print(json.dumps(request), file=other.stdin, flush=True)
        new, (answers, seconds) = None, json.loads(other.stdout.readline())
    return player.game.winner == seat, player.seconds, seconds


@click.command(help=__doc__)
@click.argument("python", type=click.Path(exists=True, dir_okay=False))
@click.option("--games", type=click.IntRange(1), default=1000)
@click.option("--budget", default="20ms", show_default=True)
@click.option("--seed", type=int, default=SEED)
def main(python, games, budget, seed):
    from jambo_tui.arena import wilson_interval  # which the other build may lack

    command, results = [python, "-I", __file__, "--serve"], []
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as other:
        for played in range(1, games + 1):
            deal, seat = divmod(played - 1, 2)
            results.append(play(other, seed * 10**6 + deal, seat, budget))
            if played % 50 == 0 or played == games:
                wins, mine, theirs = map(sum, zip(*results, strict=True))
                low, high = wilson_interval(wins, played)
                click.echo(
                    f"This build wins {wins / played:.1%} [{low:.1%}, {high:.1%}] of {played:,}"
                    f" games, thinking {mine / played:.2f} s a game against {theirs / played:.2f} s"
                )


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["--serve"] else main()
