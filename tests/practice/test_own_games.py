"""Learning from the reviews of one's own games."""

import shutil
import time

from click.testing import CliRunner

from jambo_tui.cli import main
from jambo_tui.paths import Home
from jambo_tui.practice.drills import LearnedDrill
from jambo_tui.practice.study import Study
from jambo_tui.progress.log import AppendLog
from tests.coach.positions import finished, last_turn, small_budgets
from tests.plain.consoles import NOT_WORDS, run
from tests.ui.driving import using

__all__ = ["small_budgets"]

ME = {"gold": 52, "hand": "tea-tea-tea well", "wares": "tea tea tea"}


def thrown_away(folder):
    """The winning sale is passed up."""
    return finished(folder, last_turn(ME, actions=3), ["play well", "end"])


def won(folder):
    return finished(folder, last_turn(ME, actions=3), ["sell tea-tea-tea", "end"])


async def learn(*lines):
    console = await run(lines, lambda app: app.practice().open_study(begins_with_drills=True))
    assert NOT_WORDS.search(console.text) is None
    return console


def study():
    return Study.read(Home.of_user(), None)


async def test_with_no_reviews_it_says_what_to_do(tmp_path):
    assert "Finish a game" in (await learn()).text
    async with using(tmp_path, lambda app: app.practise(None, own_mistakes=True)) as user:
        await user.until("You have no reviews yet")
    thrown_away(tmp_path / "replays")
    assert "1. review: 1 new game" in (await learn()).text


async def test_a_mistake_comes_back_until_the_first_try_is_right_even_without_its_replay(tmp_path):
    thrown_away(tmp_path / "replays")
    won(tmp_path / "replays")
    console = await learn("review", "accuracy", "kinds")
    assert "You lose most on the ending: 50 points" in console.replies[1]
    assert "accuracy 100." in console.replies[2]
    assert "The ending: 50 points lost in a game, 1 fault in" in console.replies[3]
    for folder in ("replays", "reviews"):
        shutil.rmtree(tmp_path / folder)

    missed = await learn("end", "try again", "sell", "next")
    assert "Find a better move" in missed.replies[0]
    assert "blunder" in missed.replies[1]
    assert "Find a better move" in missed.replies[4]
    await learn("hint", "try again", "sell")
    assert len(study().drills) == 1

    assert "every one of these drills right" in (await learn("sell", "1")).text
    assert (len(study().games), study().drills, study().learned) == (2, [], 1)


def test_a_review_in_the_shell_counts_once_and_only_for_ones_own_game(tmp_path):
    own, foreign = thrown_away(tmp_path / "replays"), thrown_away(tmp_path / "downloads")
    for recorder in (own, own, foreign):
        assert CliRunner().invoke(main, ["replay", str(recorder.path), "--review"]).exit_code == 0
    assert (len(study().games), len(study().drills), study().unreviewed) == (1, 1, [])


async def test_on_the_screen_from_a_review_to_a_learned_drill(tmp_path, monkeypatch):
    def append_slowly(log, entry, append=AppendLog.append):
        time.sleep(0.5 * isinstance(entry, LearnedDrill))  # the overview must wait for the disk
        return append(log, entry)

    monkeypatch.setattr(AppendLog, "append", append_slowly)
    recorder = thrown_away(tmp_path / "replays")
    won(tmp_path / "replays")
    async with using(tmp_path, lambda app: app.review(recorder.replay, recorder.path)) as user:
        await user.until("Luck of the draw")
        await user.press("q", "z", "m")
        await user.until("Press r to review 1 new game")
        assert "1 mistake is waiting" in user.text
        await user.press("r")
        await user.until("Your accuracy ─")
        await user.press("down", "enter")
        await user.until("Find a better move")
        await user.press("1", "s")
        await user.until("Done: all learned")
        await user.press("enter")
        await user.until("You have put 1 right")
