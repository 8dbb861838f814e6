"""A scripted player goes from the tutorial to the ending, across kills. Run it compiled:

    make compiled && .venv-play/bin/python benchmarks/climb.py

It plays whole games through `jambo --plain`. After each SIGKILL, no move or star may be missing.
"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from jambo_tui.opponents import create_opponent
from jambo_tui.progress.rivals import RIVALS
from jambo_tui.replay import load
from jambo_tui.replay.records import own_seat

JAMBO = [sys.executable, "-P", "-m", "jambo_tui"]
PLAYER = "rival:imani"
KILLS_PER_MOVE = 0.02
TASK = re.compile(r"type ([\w -]+)\.\nYour choice\?\n$")


class Climber:
    def __init__(self, home, seed):
        self.replays, self.dice = home / "replays", random.Random(seed)
        self.environment = os.environ | {"JAMBO_HOME": str(home)}
        self.player = create_opponent(PLAYER, seed)
        self.kills = self.games = 0
        self.start()

    def start(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self.process = subprocess.Popen([*JAMBO, "--plain"], env=self.environment, **pipes)
        self.read()

    def stop(self):
        self.process.kill()
        self.process.communicate()

    def read(self):
        lines = []
        for line in self.process.stdout:
            lines.append(line)
            if line == "Your choice?\n":
                return "".join(lines)
        raise click.ClickException(f"the program has stopped after:\n{''.join(lines)}")

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)
        return self.read()

    def kill_and_restart(self):
        self.stop()
        self.kills += 1
        self.start()

    def stars(self):
        listed = subprocess.check_output([*JAMBO, "rivals", "--json"], env=self.environment)
        return [rival["stars"] for rival in json.loads(listed)]

    def take_tutorial(self):
        line = "tutorial"
        while line != "play":
            reply = self.type(line)
            if solution := re.search(r"The moves are: (.+)\.", reply):
                reply = [self.type(each) for each in solution[1].split(", then ")][-1]
            line = TASK.search(reply)[1]
        self.type(line)

    def play_game(self):
        """The one that has just begun. Returns whether it was won."""
        self.games += 1
        path = max(self.replays.glob("*.jambo"), key=lambda each: each.stat().st_mtime_ns)
        while not (replay := load(path)).finished:
            if self.dice.random() < KILLS_PER_MOVE:
                self.kill_and_restart()
                if "Your hand" not in self.type("continue"):
                    self.type("1")
                assert load(path).steps == replay.steps, "a move was lost"
            self.type(self.player.choose(replay.game_after().view(own_seat(replay.players))))
        return replay.winner == own_seat(replay.players)


@click.command(help=__doc__)
@click.option("--seed", default=1, help="Of the player and the kills. The deals are fresh.")
def main(seed):
    with tempfile.TemporaryDirectory() as home:
        climber, stars = Climber(Path(home), seed), [0] * len(RIVALS)
        try:
            climber.take_tutorial()
            for place, rival in enumerate(RIVALS):
                if place:
                    assert f"Play next: {rival.name}" in climber.type("rivals")
                    climber.type(rival.name)
                while not climber.play_game():
                    climber.type("rematch")
                climber.kill_and_restart()
                before, stars = stars, climber.stars()
                assert stars[place], "the win was lost"
                assert stars[:place] == before[:place], "a star was lost"
                click.echo(f"{rival.name}: {climber.games} games, {climber.kills} kills, {stars}")
            climber.type("rivals")
            ending = [climber.type(line) for line in ("ending", "go on", "go on")][-1]
            assert f"The end. You have {sum(stars)} of 24 stars." in ending
            click.echo("It has reached the ending, and lost nothing.")
        finally:
            climber.stop()


if __name__ == "__main__":
    main()
