"""A rival's goal stays within reach during the game, for as long as its star can be earned."""

import pytest

from jambo_tui.app.climb import stars_after
from jambo_tui.engine import Game
from jambo_tui.match.setup import Setup
from jambo_tui.paths import Home
from jambo_tui.progress import daily
from jambo_tui.progress.record import load_record
from jambo_tui.progress.rivals import RIVALS
from tests.plain.consoles import run
from tests.progress.test_climb import played
from tests.ui.driving import position, using


@pytest.fixture(autouse=True)
def wells_in_hand(monkeypatch):
    def opening(setup, seed):
        sides = [{} if each.opponent else {"hand": "well well"} for each in setup.players]
        start = position(*sides, active=int(setup.players[0].opponent is not None))
        return Game.from_position(start, seed)

    monkeypatch.setattr(Setup, "opening", opening)


async def test_the_log_shows_the_goal_and_counts_along(tmp_path):
    async with using(tmp_path, size=(160, 45)) as user:
        await user.press("n", "enter")
        await user.until("The sunny end")
        await user.press("enter")
        await user.until("So far: 0.")
        await user.press("1", "p")
        await user.until("So far: 1.")


async def test_in_a_small_window_the_game_menu_has_it(tmp_path):
    async with using(tmp_path) as user:
        await user.press("v", "enter", "enter")
        await user.until("Your turn")
        await user.press("1", "p", "q")
        await user.until("Star goal: play 4 people")


async def test_plain_tells_it_on_request_until_help_is_taken():
    lines = ["rivals", "pili", "play well", "goal", "undo", "goal", "hint", "take the hint", "goal"]
    replies = (await run(lines)).replies
    assert "So far: 0. Type goal" in replies[2]
    assert "So far: 1." in replies[4]
    assert "So far: 0." in replies[6]
    assert "can no longer earn" in replies[9]


async def test_no_goal_is_shown_that_would_earn_nothing(tmp_path):
    for rival in RIVALS[:2]:
        played(tmp_path / "replays", rival)
    earned, locked = await run(["rivals", "hamisi"]), await run(["rivals", "juma"])
    to_a_program = await run(["rivals", "pili"], is_interactive=False)
    for console in (earned, locked, to_a_program):
        assert "Rated game" in console.replies[2]
        assert "Type goal" not in console.replies[2]


def news_of(home, recorder):
    return stars_after(load_record(home).climb, recorder.replay)


def test_after_the_goal_the_result_points_to_the_trial(tmp_path):
    home = Home(tmp_path, tmp_path)
    played(home.replays, RIVALS[0])
    assert '"Clearance sale"' in news_of(home, played(home.replays, RIVALS[1]))[-1]
    assert len(news_of(home, played(home.replays, RIVALS[1], climb="trial"))) == 1


def test_a_daily_deal_does_not_dwell_on_a_locked_rival(tmp_path):
    home = Home(tmp_path, tmp_path)
    assert news_of(home, played(home.replays, RIVALS[3], daily=daily.today())) == []
    assert "was locked" in news_of(home, played(home.replays, RIVALS[3]))[0]
