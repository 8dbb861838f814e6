import pytest

from jambo_tui.replay import Recorder
from tests.ui.driving import game, position, using

ADA = {"hand": "tea-tea-tea cheetah arabian-merchant"}


async def screens(folder, bos_hand, keys, **settings):
    start = position(ADA, {"hand": bos_hand}, deck="well boat drums")
    async with using(folder, game("human", start), **settings) as user:
        await user.click("I am Ada")
        await user.until("Ada's orders")
        await user.press("enter")
        seen = []
        for key in keys.split():
            await user.press(key)
            seen.append(user.text)
        return seen


async def test_hands_are_hidden_between_turns(tmp_path):
    handed_over, _, sitting = await screens(tmp_path, "snake lion", "e enter enter")
    assert "Over to Bo" in handed_over
    assert not {"Cheetah", "Snake", "Lion"} & set(handed_over.split())
    assert "Snake" in sitting
    assert "Cheetah" not in sitting


async def test_an_animal_waits_for_an_answer_with_or_without_a_guard(tmp_path):
    guarded = await screens(tmp_path, "guard lion", "3 enter enter enter")
    open_to_it = await screens(tmp_path, "snake lion", "3 enter enter enter")
    assert guarded[:2] == open_to_it[:2]
    assert "Over to Bo" in guarded[1]
    assert "Stop it with your Guard" in guarded[3]
    assert "Go on" in open_to_it[3]


@pytest.mark.parametrize(
    ("order", "then"), [("enter", "Ada's turn"), ("r r r enter", "Over to Bo")]
)
async def test_a_trade_follows_the_orders_with_or_without_a_rain_maker(tmp_path, order, then):
    keys = f"e enter {order} e enter 1 b"
    holding = await screens(tmp_path / "a", "rain-maker", keys)
    lacking = await screens(tmp_path / "b", "snake", keys)
    assert holding[-1] == lacking[-1]
    assert then in lacking[-1]


async def test_an_auction_changes_places_once_each_way(tmp_path):
    keys = "2 enter 9 b enter enter 5 enter enter"
    *_, to_bo, _, _, _, to_ada, back = await screens(tmp_path, "snake", keys)
    assert "15 gold" in back
    assert "Over to Bo" in to_bo
    assert "Over to Ada" in to_ada
    assert not {"Cheetah", "Snake"} & set((to_bo + to_ada).split())


async def test_there_is_no_undo(tmp_path):
    *_, bought, after = await screens(tmp_path, "snake", "1 b u")
    assert "17 gold" in bought
    assert after == bought


@pytest.mark.parametrize("bos_hand", ["rain-maker", "snake"])
async def test_a_continued_game_asks_about_the_last_trade_with_the_card_or_without(
    tmp_path, bos_hand
):
    await screens(tmp_path, bos_hand, "e enter enter e enter 1 b")
    (path,) = tmp_path.rglob("*.jambo")
    async with using(tmp_path, lambda session: session.play(Recorder.reopen(path))) as user:
        await user.click("I am Bo")
        await user.until("Bo's orders")
        await user.press("enter")
        await user.until("Over to Ada")


async def test_a_draft_changes_places_once_each_way(tmp_path):
    start = position({"hand": "ape well boat"}, {"hand": "lion rain-maker drums"})
    async with using(tmp_path, game("human", start)) as user:
        await user.press("enter", "enter", "3", "p", "enter", "enter", "enter", "enter")
        assert "Ape: what do you want most?" in user.text
        await user.press("1", "enter", "escape", "5", "enter", "4", "enter")
        assert "Your secret order: Lion; Rain Maker." in user.text
        await user.press("d", "enter")
        assert "secret order" not in user.text
        await user.press("d", "enter")
        assert "Ada's turn" in user.text
        assert "useful" in user.text  # on the Rain Maker in her hand
    taken = [step.move.split()[1] for step in user.replay.steps[1:]]
    assert taken[::2][:2] == ["lion", "rain-maker"]
