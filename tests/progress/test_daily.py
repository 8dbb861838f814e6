"""The daily deal."""

from datetime import date, timedelta

import pytest

from jambo_tui.match import ai_seat
from jambo_tui.match.ai_seat import Clock
from jambo_tui.match.match import Match
from jambo_tui.opponents import create_opponent
from jambo_tui.progress import daily, rated_games, wording
from jambo_tui.progress.daily import DailyDeal, DailyProgress, streak_of
from jambo_tui.progress.results import delete_game
from jambo_tui.replay import Player
from jambo_tui.replay.library import scan
from tests.controller.frontend import Headless
from tests.plain.consoles import run
from tests.progress.test_record import jambo, stats
from tests.ui.driving import InlineWorkers, using

DAY = date(2026, 3, 14)
ADA = Player("Ada")


@pytest.fixture(autouse=True)
def a_fixed_day_and_a_quick_master(monkeypatch):
    for module in (daily, wording):
        monkeypatch.setattr(module, "today", lambda: DAY)
    monkeypatch.setattr(daily, "MASTER", Player("The master", "greedy"))


def sit_down(home, day=DAY):
    return DailyProgress.load(home).open_game(day, ADA, home.replays)


async def play_until(recorder, steps, clock):
    ai_seat._opponent.cache_clear()  # as in a new process
    match, player = Match(recorder, InlineWorkers(), clock), create_opponent("greedy")
    match.start()
    while True:
        await Headless().until(lambda: match.awaited is not None)
        if len(match.replay.steps) >= steps:
            await match.close()
            return [step.move for step in match.replay.steps]
        match.play(match.awaited, player.choose(match.history[-1].game.view(match.awaited)))


def test_a_date_has_its_deal_for_good():
    deal = DailyDeal.of(DAY)
    assert (deal.seed, deal.rival.name, deal.seat) == (13713033629353173117, "Juma", 0)
    month = [DailyDeal.of(DAY - timedelta(days)) for days in range(30)]
    assert len({each.seed for each in month}) == 30
    assert len({(each.rival, each.seat) for each in month}) > 5


async def test_neither_leaving_nor_a_slow_machine_changes_the_rivals_moves(home):
    straight = await play_until(DailyDeal.of(DAY).setup(ADA).deal(None), 45, Clock(reaction=0))
    for steps in range(0, 46, 9):
        moves = await play_until(sit_down(home), steps, Clock(thinking=0, reaction=0))
    assert moves == straight
    assert len(scan(home.replays)) == 1


def test_only_the_first_try_on_the_day_counts(home):
    labels = []
    for day in (DAY - timedelta(1), DAY, DAY):
        recorder = sit_down(home, day)
        labels.append(rated_games.label(recorder))
        recorder.resign(DailyDeal.of(day).seat)
        recorder.close()
    assert labels == ["Unrated: practice", "Rated daily deal", "Unrated: practice"]
    assert (len(scan(home.replays)), stats()["games"], stats()["daily"]["streak"]) == (3, 1, 1)


def test_deleting_a_first_try_gives_no_second_even_after_a_hint(home):
    recorder = sit_down(home)
    recorder.hint(0)
    recorder.close()
    delete_game(home, *scan(home.replays))
    assert not DailyProgress.load(home).awaits_first_try(DAY)
    assert stats()["rated_games"] == 0


@pytest.mark.parametrize(
    ("days_ago", "streak"), [([], (0, 0)), ([0, 1, 3], (2, 2)), ([1, 4, 5], (1, 2)), ([2], (0, 1))]
)
def test_a_streak_stands_until_a_whole_day_is_missed(days_ago, streak):
    assert streak_of([DAY - timedelta(days) for days in days_ago], DAY) == streak


@pytest.mark.parametrize(
    ("typed", "cause"), [("2026-03-15", "future"), ("2026-02-30", "not a date")]
)
def test_the_command_refuses_a_date_without_a_deal(folder, typed, cause):
    result = jambo("daily", "--plain", "--date", typed)
    assert (result.exit_code, cause in result.stderr, folder.exists()) == (2, True, False)


async def test_the_plain_menu_plays_compares_and_shares():
    lines = ["daily", "play", "resign", "y", "result", "calendar", "earlier", "2027-01-01"]
    replies = (await run(lines, is_interactive=False)).replies
    assert "Rated daily deal." in replies[2]
    for reply in replies[4:6]:
        assert "Jambo daily deal 2026-03-14\n" in reply
        assert "No help, streak 1" in reply
        assert "In your seat, the master " in reply
    assert "14 March 2026: gave up" in replies[6]
    assert "in the future" in replies[8]


async def test_the_screen_shows_the_master_only_after_the_first_try(home):
    master = await daily.master_game(home, DAY, InlineWorkers())
    async with using(home.data) as user:
        await user.press("d")
        await user.until("your first try, which counts")
        await user.press("right", "w")
        assert "[14 ]" in user.text
        assert wording.outcome(master) not in user.text
        await user.press("enter")
        await user.until("Rated daily deal")
        await user.until("Your turn")
        await user.press("q", "r", "y")
        await user.until(wording.outcome(master))
        await user.press("d")
        await user.until("[14L]")
        await user.press("c")
        assert user.app.clipboard.startswith("Jambo daily deal 2026-03-14\nAgainst ")
        await user.press("w")
        await user.until("The master")
