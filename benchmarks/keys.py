"""How many keys a whole game takes, without and with the settings that draw and end the turn.

python -m benchmarks.keys
"""

import asyncio
import time
from collections import Counter

import click

from benchmarks.support.keys import keys_for
from jambo_tui.controller import automatic_moves, keymap
from jambo_tui.controller.modes.seat import SeatMode
from jambo_tui.controller.table import TableController
from jambo_tui.match.ai_seat import Clock
from jambo_tui.match.match import Match
from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.opponents import create_opponent
from jambo_tui.replay import Player
from jambo_tui.settings import Settings

CHANGES = {
    "neither": {},
    "auto_draw": {"auto_draw": True},
    "auto_end": {"auto_end": True},
    "both": {"auto_draw": True, "auto_end": True},
}


class NoScreen:
    """A frontend that draws nothing, and is its own pool of workers."""

    is_interactive = True

    def __init__(self, settings):
        self.settings, self.worker_pool = settings, self

    def draw(self, *_):
        pass

    draw_selection = show_result = draw

    def soon(self, command):
        asyncio.get_running_loop().call_soon(command)

    async def run(self, job, *arguments, seconds, background=False):
        return job(time.monotonic() + seconds, *arguments)


async def play(seed, changes):
    """The keys pressed, and the game's moves. The player begins each turn as `auto_draw` would."""
    frontend, player = NoScreen(Settings(pace="instant", **changes)), create_opponent("greedy", 1)
    setup = Setup.seating(Player("Ada"), ai_player("greedy"), seed % 2, seed)
    match = Match(setup.deal(None), frontend, Clock(reaction=0), opponent_seed=seed)
    table, keys = TableController(frontend), Counter()
    mode = SeatMode(table, match, seed % 2)
    mode.start()
    while not match.is_over:
        await asyncio.sleep(0)
        if mode.is_asked:
            habit = automatic_moves.by_settings(table.scene, Settings(auto_draw=True), False)
            move, before = habit or player.choose(table.scene.view), match.changes
            pressed = keys_for(table.selection, str(move))
            for key in pressed:
                table.dispatch(key)
            if match.changes == before:  # it asks whether the player is sure
                pressed.append(keymap.YES.key)
                table.dispatch(keymap.YES.key)
            assert match.changes > before, f"{pressed} did not {move}"
            keys[move.verb] += len(pressed)
    mode.close()
    await match.close()
    return keys, [step.move for step in match.replay.steps]


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(1), default=20, show_default=True)
def main(games):
    usual = None
    for name, changes in CHANGES.items():
        keys, moves = zip(*(asyncio.run(play(seed, changes)) for seed in range(games)), strict=True)
        usual, total = usual or moves, sum(keys, Counter())
        click.echo(
            f"{name}: {total.total() / games:.1f} keys a game, {total['draw'] / games:.1f} to draw"
            f" and {total['end'] / games:.1f} to end;"
            f" {sum(a == b for a, b in zip(usual, moves, strict=True))} of {games} games as before"
        )


if __name__ == "__main__":
    main()
