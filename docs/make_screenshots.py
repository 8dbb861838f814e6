"""Takes the README's screenshots from the running app: python -m docs.make_screenshots"""

import asyncio
import itertools
import os
import re
import tempfile
from pathlib import Path

from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.opponents import create_opponent
from tests.ui.driving import using

FOLDER = Path(__file__).with_name("screenshots")
RIVAL = "rival:zawadi"


def mid_game(session):
    """Greedy plays a rival until it has a sale to make at a well-stocked table."""
    for seed in itertools.count():
        recorder = Setup((session.player, ai_player(RIVAL)), seed).deal(None)
        game = recorder.replay.opening()
        traders = [create_opponent(name, seed) for name in ("greedy", RIVAL)]
        while game.to_move is not None:
            if is_worth_a_picture(game.view(0)):
                session.play(recorder)
                return
            move = traders[game.to_move].choose(game.view(game.to_move))
            game.play(move)
            recorder.move(move)


def is_worth_a_picture(view):
    me, them = view.players
    can_sell = any(move.verb == "sell" for move in view.legal_moves())
    kinds = {CARD_BY_NAME[card].kind for card in me.hand}
    is_stocked = len(set(me.hand)) in (6, 7) and len(kinds) > 2 and len(set(them.wares)) > 2
    is_stocked = is_stocked and me.utilities and them.utilities
    return can_sell and is_stocked and view.phase == "playing" and view.turn > 8


async def take(name, opening, size, **settings):
    with tempfile.TemporaryDirectory() as home:
        async with using(Path(home), opening, size, **settings) as user:
            await user.pilot.pause(0.2)
            svg = user.app.export_screenshot(simplify=True)
    # Without the web fonts, showing the picture fetches nothing.
    svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    (FOLDER / f"{name}.svg").write_text(svg, encoding="utf-8")


async def main():
    os.environ["COLORTERM"] = "truecolor"
    FOLDER.mkdir(exist_ok=True)
    await take("table", mid_game, (160, 45))
    await take("small", mid_game, (80, 24), theme="daylight")


if __name__ == "__main__":
    asyncio.run(main())
