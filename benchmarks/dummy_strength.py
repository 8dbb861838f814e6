"""How often `greedy` and `mcts` beat each Dummy: the figures in docs/benchmarks.md and in the menu.

    make compiled && .venv-play/bin/python benchmarks/dummy_strength.py [PLAYER]...

Budgets of time are in CPU time, as in `strength.py`.
"""

import sys
from pathlib import Path

import click

# At the end of the path, so that an installed, compiled AI is the one that gets measured.
sys.path.append(str(Path(__file__).resolve().parents[1]))

from benchmarks.strength import GREEDY, SEED, mcts, report
from jambo_tui.arena import Entrant
from jambo_tui.engine.rules.variants import RULESETS
from jambo_tui.progress.rivals import RIVALS

MASTER = Entrant(RIVALS[-1].opponent)  # as in the daily deal; it plays alike on any machine
PLAYERS = {"greedy": (GREEDY, 1000), "20ms": (mcts("20ms"), 1000), "master": (MASTER, 40)}
DUMMIES = [ruleset.opponent for ruleset in RULESETS.values() if ruleset.is_solo]


@click.command(help=__doc__)
@click.argument("players", nargs=-1, type=click.Choice(list(PLAYERS)), metavar="[PLAYER]...")
@click.option("--against", type=click.Choice(DUMMIES), help="Play only this Dummy.")
@click.option("--games", type=click.IntRange(1), help="In place of each player's own number.")
@click.option("--jobs", type=click.IntRange(1))
def main(players, against, games, jobs):
    for name in players or PLAYERS:
        player, usual_games = PLAYERS[name]
        for dummy in [against] if against else DUMMIES:
            report(player, Entrant(dummy), games or usual_games, SEED, jobs)


if __name__ == "__main__":
    main()
