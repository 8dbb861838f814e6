import pytest

from jambo_tui.progress.rivals import RIVALS
from tests.ui.driving import using


async def open_ladder(user):
    await user.press("v")
    await user.until(lambda: "rating" in user.lines[0])


async def test_a_newcomer_is_led_to_the_weakest_and_the_result_shows_on_the_ladder(tmp_path):
    async with using(tmp_path) as user:
        await open_ladder(user)
        assert "You have no rating yet" in user.text
        assert "next for you" in user.text
        await user.press("enter")
        await user.until("The sunny end")
        await user.press("enter")
        await user.until("Your turn")
        assert "rival:pili" in [player.opponent for player in user.replay.players]
        await user.press("q", "r", "y")
        await user.until("Your rating falls")
    async with using(tmp_path) as user:
        await open_ladder(user)
        assert "Your rating is" in user.text
        assert "you won 0 of 1" in user.text
        await user.click("Imani")
        await user.click("plans the whole turn")
        await user.until(lambda: "Imani" in user.lines[0])


@pytest.mark.parametrize(("size", "is_ascii"), [((80, 24), True), ((120, 35), False)])
async def test_every_rival_can_be_reached_and_read_in_full(tmp_path, size, is_ascii):
    async with using(tmp_path, size=size, ascii=is_ascii) as user:
        await open_ladder(user)
        for rival in RIVALS:
            words = " ".join(user.text.split())
            assert all(str(each) in words for each in (rival.about, rival.style, rival.rating))
            assert "who starts is random" in words
            await user.press("right")
