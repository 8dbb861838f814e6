"""Opening the whole log, and reading it."""

import re

import pytest

from benchmarks.support.games import record, whole_game
from jambo_tui.app.viewer import Viewer
from tests.ui.driving import game, using


def turns(user):
    return [int(number) for number in re.findall(r"── Turn (\d+)", user.text)]


@pytest.mark.parametrize("size", [(80, 24), (160, 45)], ids=str)
async def test_every_turn_of_a_game_can_be_read(tmp_path, size):
    replay = record(None, whole_game(1), seed=1).replay
    last = replay.game_after().view(0).turn
    async with using(tmp_path, lambda session: session.open(Viewer(session, replay)), size) as user:
        await user.press("l", "i")
        assert "── Last turn" in user.text
        await user.press("f", "right", "right", "left")
        assert min(turns(user)) == 2
        await user.press("f")
        seen, page = set(), None
        while user.text != page:
            seen, page = seen | set(turns(user)), user.text
            await user.press("space")
        assert seen == set(range(1, last))
        await user.press("i")
        assert "Move " in user.text


async def test_it_opens_by_mouse_and_takes_no_move(tmp_path):
    async with using(tmp_path, game()) as user:
        await user.press("d", "k")
        await user.click("whole log")
        assert "The whole log" in user.text
        assert "You draw and keep" in user.text
        await user.press("e", "enter")
        await user.click_at(user.lines[-1].index("back"), 23)
        assert "Your turn" in user.text
        assert len(user.replay.steps) == 2


async def test_it_follows_the_game_that_goes_on_behind_it(tmp_path):
    async with using(tmp_path, game(), pace="fast") as user:
        await user.press("e", "i")
        await user.until("Turn 3: You")
        assert "The whole log" in user.text
