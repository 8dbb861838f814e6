"""Random keys, clicks and resizes. For a long run: python -m tests.ui.monkey 50000"""

import asyncio
import random
import string
import sys
import tempfile
from collections import Counter
from pathlib import Path

from textual import events

from jambo_tui.app.menu import ENTRIES
from jambo_tui.controller.modes.seat import SeatMode
from jambo_tui.ui.reference import ReferenceScreen
from tests.ui.driving import game, using

NAMED_KEYS = """enter space escape tab shift+tab left right up down home end pageup pagedown minus
plus backspace delete question_mark slash comma full_stop
left_square_bracket right_square_bracket"""
KEYS = [*string.ascii_lowercase, *string.digits, *NAMED_KEYS.split(), "É", "世"]
EAGER_KEYS = ["enter"] * 4 + ["right", "down"]  # so that games get somewhere
SIZES = [(80, 24)] * 4 + [(81, 25), (100, 30), (124, 36), (140, 40), (250, 70), (79, 24), (12, 3)]
OPPONENTS = ["dummy", "random", "greedy", "mcts:10", "human"]
STARTS = [entry.key for entry in ENTRIES] + OPPONENTS


async def run_monkey(folder, seed, starts, inputs):
    """From each start, a menu key or an opponent, send random input. Counts inputs by screen."""
    chance = random.Random(seed)
    visits = Counter()
    async with using(folder) as user:
        for start in starts:
            if start in OPPONENTS:
                game(start, seed=chance.randrange(10**6))(user.app.session)
            else:
                await user.press(start)
            await user.rest()
            eagerness = chance.choice([0.2, 0.8])
            for _ in range(inputs):
                visits[type(user.app.screen).__name__] += 1
                await send_random_input(user, chance, eagerness)
                assert user.app.return_code is None, "the app has stopped"
            await user.resize(80, 24)
            await check_not_stuck(user)
    return visits


async def send_random_input(user, chance, eagerness):
    width, height = user.app.size
    roll = chance.random()
    if len(user.app.screen_stack) == 1:  # anything else here might quit
        await user.press(chance.choice(STARTS[: -len(OPPONENTS)]))
    elif isinstance(user.app.screen, ReferenceScreen) and roll > 0.8:
        await user.press("escape")  # so many keys lead here that it would get half of the input
    elif roll < 0.02:
        await user.resize(*chance.choice(SIZES))
    elif roll < 0.04:
        wheel = chance.choice([events.MouseScrollUp, events.MouseScrollDown])
        x, y = chance.randrange(width), chance.randrange(height)
        user.app.post_message(wheel(None, x, y, 0, 0, 0, False, False, False, x, y))
    elif roll < 0.2:
        await user.click_at(chance.randrange(width), chance.randrange(height))
    else:
        await user.press(chance.choice(EAGER_KEYS if chance.random() < eagerness else KEYS))


async def check_not_stuck(user):
    """A game must come to a question, and every screen must lead back to the menu."""
    screen = user.app.screen
    if isinstance(getattr(screen, "mode", None), SeatMode):
        await user.until(lambda: screen.controller.question.is_open)
    for key in ["escape", "q", "q"] * 8:
        if len(user.app.screen_stack) == 1:
            return
        await user.press(key)
    raise AssertionError(f"no way back to the menu:\n{user.text}")


def main(total):
    visits, seed = Counter(), 0
    while visits.total() < total:
        with tempfile.TemporaryDirectory() as folder:
            starts = random.Random(seed).sample(STARTS, len(STARTS))
            visits += asyncio.run(run_monkey(Path(folder), seed, starts, inputs=200))
        seed += 1
        print(f"{visits.total()} inputs", flush=True)
    print(dict(visits.most_common()))


if __name__ == "__main__":
    main(int(sys.argv[1]))
