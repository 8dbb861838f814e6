"""The table in a browser, played through its controls alone."""

import random

import pytest

from tests.web.tables import at_table, dealt


async def make_a_move(table, chooser):
    """Tap cards until one offers a move, and end the turn only when little else is left."""
    cards = table.controls("card/")
    for card in chooser.sample(cards, min(2, len(cards))):
        await table.tap(card)
    await table.tap(chooser.choice(table.controls("move/", "option/") or table.controls("card/")))


@pytest.mark.parametrize("opponent", ["greedy", "dummy"])
async def test_a_whole_game(tmp_path, opponent):
    chooser = random.Random(1)
    async with at_table(tmp_path, dealt(opponent=opponent)) as table:
        while not table.match.is_over:
            if table.match.awaited == 0:
                await make_a_move(table, chooser)
            await table.settle()
        assert table.match.replay.finished
