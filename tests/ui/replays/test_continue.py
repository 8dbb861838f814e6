"""Taking up an unfinished game."""

import pytest

from benchmarks.support.games import ANA, record, whole_game
from jambo_tui.replay import Player, Recorder
from tests.ui.driving import game, position, using

BASKETS = position({"hand": "basket-maker"})


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "replays"


async def test_only_games_that_wait_for_the_user_are_listed(tmp_path, folder):
    async with using(tmp_path) as user:
        await user.press("c", "enter")
        assert "No unfinished games" in user.text
        record(folder, whole_game(1), seed=1, players=(ANA, Player("Over", "greedy")))
        record(folder, [], kind="watch", players=(Player("Bot", "random"),) * 2)
        record(folder, [], players=(ANA, Player("Waiting", "greedy")))
        (folder / "bad.jambo").write_text("not a replay")
        await user.press("q", "c")
        await user.until("1 game · 1 unreadable file")
        assert "Ana vs Waiting" in user.text


async def test_a_game_left_in_the_middle_of_a_card_is_found_there(tmp_path):
    async with using(tmp_path, game(position=BASKETS)) as user:
        await user.press("1", "enter")
        await user.until("Basket Maker: ")
        prompt = user.lines[-9:-1]
        await user.press("q", "q")
        await user.click("Continue")
        await user.click("Ada vs Greedy")
        await user.until("Basket Maker: ")
        assert user.lines[-9:-1] == prompt
        await user.press("3")
        assert user.replay.game_after().position()["players"][0]["wares"] == ["tea", "tea"]


async def test_a_torn_last_record_is_dropped(tmp_path, folder):
    path = record(folder, ["play basket-maker", "take tea"], position=BASKETS).path
    path.write_bytes(path.read_bytes()[:-3])
    async with using(tmp_path) as user:
        await user.press("c", "enter")
        await user.until("Basket Maker: ")
        assert "cut short after move 1" in user.notices[0]
        await user.press("4")
        assert user.replay.steps[-1].move == "take silk"
        assert user.replay.notice is None


async def test_a_game_that_is_open_elsewhere_says_so(tmp_path, folder):
    other_copy = Recorder.reopen(record(folder, []).path)
    async with using(tmp_path) as user:
        await user.press("c", "enter")
        assert user.notices == ["Cannot continue: this game is open elsewhere."]
        other_copy.close()
        await user.press("enter")
        await user.until("Your turn")


async def test_an_opponent_that_is_gone_is_replaced_by_choice(tmp_path, folder):
    record(folder, ["end"], players=(ANA, Player("Oracle", "oracle")))
    async with using(tmp_path) as user:
        await user.press("c", "enter")
        assert "Oracle is no longer installed" in user.text
        assert "Dummy" not in user.text
        await user.press("escape")
        assert user.replay.players[1].opponent == "oracle"
        await user.press("enter")
        await user.click("Greedy")
        await user.until(lambda: len(user.replay.steps) > 1)
        assert user.replay.players[1] == Player("Greedy", "greedy")
        assert not user.replay.steps[1].fallback


async def test_a_continued_game_begins_with_the_recap(tmp_path):
    start = position(them={"hand": "wise-man"}, variant="solo", default_ware="salt")
    async with using(tmp_path, game("dummy", start)) as user:
        await user.press("e")
        await user.until("Dummy: +3 gold.")
        await user.press("q", "q")
        await user.click("Continue")
        await user.click("Ada vs Dummy")
        await user.until("Dummy: +3 gold.")
        await user.press("d")
        assert "Dummy: +3 gold." not in user.text
