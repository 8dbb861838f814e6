"""Play many seeded games, checking the engine after every move.

python benchmarks/simulate.py --games 2000
python benchmarks/simulate.py --games 100000 --counting-only
"""

import sys
import time
from pathlib import Path

import click

# At the end of the path, so that an installed, compiled engine is the one that gets checked.
sys.path.append(str(Path(__file__).resolve().parents[1]))

from benchmarks.support.simulation import SimulationStats, play_game
from jambo_tui.engine.core.step import STEP_BY_NAME
from jambo_tui.engine.rules import transitions
from jambo_tui.engine.rules.variants import RULESETS


@click.command(help="Play seeded games of every variant, checking the engine after each move.")
@click.option("--games", type=click.IntRange(min=1), default=2000, show_default=True)
@click.option("--seed", default=0, show_default=True, help="The first game's; the rest count up.")
@click.option("--counting-only", is_flag=True, help="Check only cards, wares, gold and limits.")
@click.option("--variant", type=click.Choice(list(RULESETS)), help="Play only this one.")
def main(games: int, seed: int, counting_only: bool, variant: str | None) -> None:
    if not __debug__:
        raise click.UsageError("the checks are assertions, which python -O switches off")
    stats = SimulationStats()
    with click.progressbar(range(seed, seed + games), file=sys.stderr) as seeds:
        for game_seed in seeds:
            play_game(game_seed, stats, all_checks=not counting_only, variant=variant)
    build = "interpreted" if transitions.__file__.endswith(".py") else "compiled"
    print(f"{stats.games:,} games and {stats.moves:,} moves with no failure")
    print(f"{stats.unfinished:,} unfinished after {transitions.TURN_LIMIT} turns")
    print(f"{len(stats.steps)} of {len(STEP_BY_NAME)} kinds of decision reached")
    for name, count in stats.choices.items():
        print(f"{count:,} choices of {name} unchanged by a redeal")
    print(f"{time.process_time():.0f} s of CPU, {build}")


if __name__ == "__main__":
    main()
