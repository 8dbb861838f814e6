"""How often a player about one rung stronger earns each star. Run it compiled:

    make compiled && .venv-play/bin/python benchmarks/stars.py [RIVAL]...

The player only tries to win, and knows nothing of the goals.
"""

import sys
import time
from pathlib import Path

import click

sys.path.append(str(Path(__file__).resolve().parents[1]))

from jambo_tui.engine import Game
from jambo_tui.engine.rules.transitions import TURN_LIMIT
from jambo_tui.opponents import create_opponent
from jambo_tui.progress.goals import GOALS, PlayedGame
from jambo_tui.progress.rivals import RIVALS
from jambo_tui.progress.trials import TRIALS

SEED = 28_000  # tune with any other
NAMES = [rival.name for rival in RIVALS]
# Nobody on the ladder is above Imani, so she meets a search of three times her iterations.
PLAYERS = dict(zip(NAMES, [*(each.opponent for each in RIVALS[1:]), "mcts:900"], strict=True))
# Of fresh games, and of trials. Those who search cost more.
GAMES = dict(zip(NAMES, (200, 200, 200, 200, 200, 100, 40, 40), strict=True))


def play(game, seat, rival, seed):
    names = [PLAYERS[rival.name], rival.opponent][:: -1 if seat else 1]
    players, events = [create_opponent(name, seed + at) for at, name in enumerate(names)], []
    while (to_move := game.to_move) is not None and game.turn <= TURN_LIMIT:
        events += game.play(players[to_move].choose(game.view(to_move)))
    return PlayedGame(events, game, seat)


def stars_earned(rival, seeds):
    wins = goals = trials = 0
    for seed in seeds:
        game = play(Game.new(seed), seed % 2, rival, seed)
        if game.end.winner == game.seat:
            wins += 1
            goals += GOALS[rival.name].is_met(game)
        start = Game.from_position(TRIALS[rival.name].position(seed), seed)
        trials += play(start, 0, rival, seed).end.winner == 0
    return wins, goals, trials


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(NAMES), metavar="[RIVAL]...")
@click.option("--games", type=click.IntRange(1), help="In place of each rival's own number.")
@click.option("--seed", type=int, default=SEED)
def main(names, games, seed):
    click.echo("Rival | Player | Games | Win | Goal | Trial | CPU seconds")
    never = []
    for rival in (each for each in RIVALS if each.name in (names or NAMES)):
        count, began = games or GAMES[rival.name], time.process_time()
        earned = stars_earned(rival, range(seed, seed + count))
        row = rival.name, PLAYERS[rival.name], count, *earned, round(time.process_time() - began)
        click.echo(" | ".join(map(str, row)))
        never += [rival.name] * (0 in earned)
    if never:
        raise click.ClickException(f"a star was never earned against {', '.join(never)}")


if __name__ == "__main__":
    main()
