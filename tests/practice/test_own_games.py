"""Learning from the reviews of one's own games."""

import shutil
import time
from datetime import UTC, datetime, timedelta

from click.testing import CliRunner

from jambo_tui.app.practice import drill
from jambo_tui.cli import main
from jambo_tui.paths import Home
from jambo_tui.practice.own_games import KindTally, LearnedDrill, ReviewedGame, reviewed_games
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


async def learn(*lines, is_interactive=True):
    console = await run(lines, drill, is_interactive=is_interactive)
    assert NOT_WORDS.search(console.text) is None
    return console


def study():
    return Study.read(Home.of_user(), None)


async def test_with_no_reviews_it_says_what_to_do(tmp_path):
    assert "Finish a game" in (await learn()).text
    async with using(tmp_path, drill) as user:
        await user.until("You have no reviews yet")
    thrown_away(tmp_path / "replays")
    assert "1. review: 1 new game" in (await learn()).text


async def test_a_mistake_comes_back_until_the_first_try_is_right_even_without_its_replay(tmp_path):
    thrown_away(tmp_path / "replays")
    won(tmp_path / "replays")
    console = await learn("review", "accuracy", "kinds", is_interactive=False)
    assert "You lose most on the ending: 50 points" in console.replies[1]
    assert "Reviewing game 1 of 2: 50 percent." in console.replies[1]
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
    def append_slowly(log, *entries, append=AppendLog.append, **options):
        is_drill = any(isinstance(entry, LearnedDrill) for entry in entries)
        time.sleep(0.5 * is_drill)  # the overview must wait for the disk
        return append(log, *entries, **options)

    monkeypatch.setattr(AppendLog, "append", append_slowly)
    recorder = thrown_away(tmp_path / "replays")
    won(tmp_path / "replays")
    async with using(
        tmp_path, lambda session: session.review(recorder.replay, recorder.path)
    ) as user:
        await user.until("Luck of the draw")
        await user.press("q", "z", "m")
        await user.until("can review 1 new game")
        assert "1 mistake is waiting" in user.text
        await user.press("r")
        await user.until("latest 2 reviewed games")
        assert "Your accuracy ─" not in user.text  # a chart would have only two points
        await user.press("down", "enter")
        await user.until("Find a better move")
        await user.press("1", "s")
        await user.until("Done: all learned")
        await user.press("enter")
        await user.until("You have put 1 right")


def reviewed(home, days, **fields):
    """Copies of the one reviewed game, as from so many earlier days."""
    (game,) = reviewed_games(home).read().entries
    for copy in home.data.glob("reviewed.jsonl*"):
        copy.unlink()
    changes = [{"begun": game.begun - timedelta(day)} | fields for day in range(days, 0, -1)]
    reviewed_games(home).append(*(game.model_copy(update=each) for each in changes))


def review(recorder):
    assert CliRunner().invoke(main, ["replay", str(recorder.path), "--review"]).exit_code == 0


def test_five_years_of_daily_reviews_stay_small():
    home = Home.of_user()
    review(thrown_away(home.replays))
    reviewed(home, 1825)
    review(thrown_away(home.replays))
    assert (len(study().games), len(study().drills)) == (1826, 30)
    assert study().costs()[0].faults == 20
    assert home.reviewed_games.stat().st_size < 350_000


async def test_an_earlier_releases_drills_wait_until_they_are_learned():
    home = Home.of_user()
    review(thrown_away(home.replays))
    reviewed(home, 40, expires=False)
    review(won(home.replays))
    assert len(study().drills) == 40
    await learn("sell")
    review(won(home.replays))
    assert (len(study().drills), study().learned) == (39, 1)
    assert sum(bool(game.replay_file) for game in study().games) == 39


async def test_accuracy_is_weighted_by_decisions():
    for day, accuracy, choices in [(1, 60, 39), (2, 100, 1)]:
        kinds = {"buying": KindTally(choices=choices, faults=0, loss=0)}
        begun = datetime(2026, 1, day, tzinfo=UTC)
        reviewed_games(Home.of_user()).append(
            ReviewedGame(begun=begun, accuracy=accuracy, kinds=kinds)
        )
    assert "Your accuracy is 61 of 100 in your latest 2" in (await learn()).text
