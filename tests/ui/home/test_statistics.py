"""The statistics screen."""

import re

from benchmarks.support.games import ANA, GREEDY, begin, record
from jambo_tui.engine import Game
from jambo_tui.replay import Player
from tests.progress.test_scores import played
from tests.ui.driving import position, using

RANDOM = Player("Random", "random")


def win(folder, opponent, **header):
    """In the user's second turn."""
    record(folder, ["end"] * 4, position=position({"gold": 58}), players=(ANA, opponent), **header)


def lose(folder, opponent):
    recorder = begin(folder, Game.new(0), players=(ANA, opponent))
    recorder.hint(0)
    recorder.resign(0)
    recorder.close()


async def test_the_samples_are_no_record(tmp_path):
    async with using(tmp_path) as user:
        await user.press("i")
        await user.until("Nothing to count yet")
        await user.click("q back")
        assert "New game" in user.text


async def test_the_record_overall_and_against_each_opponent(tmp_path):
    folder = tmp_path / "replays"
    for play, opponent in [(win, GREEDY), (win, RANDOM), (win, GREEDY), (lose, GREEDY)]:
        play(folder, opponent)
    win(folder, RANDOM, fresh=False)
    async with using(tmp_path) as user:
        await user.press("i")
        await user.until("all opponents")
        assert re.search(r"Greedy +2 +1 .* 67% +WWL +2 turns", user.text)
        assert re.search(r"Random +1 +0 .* 100% +W +2 turns", user.text)
        assert re.search(r"4 games.*75%.*1 loss.*3 wins.*2 turns.*\n.*1 with hints", user.text)
        await user.click("Random")
        assert re.search(r"1 game .*100%.*1 win .*1 win ", user.text)
        await user.resize(140, 40)
        assert "Wins less losses" not in user.text  # it would have only two points
        await user.press("up")
        await user.until("Wins less losses")


async def test_best_scores_stay_when_their_replays_are_deleted(tmp_path):
    played(tmp_path / "replays", 57, 50, hint=True)
    played(tmp_path / "replays", 40, 63, "solo")
    async with using(tmp_path) as user:
        await user.press("p")
        await user.until("Full Dummy")
        for left in (1, 0):
            await user.press("d")
            await user.until("scores stay")
            await user.press("y")
            await user.until(lambda left=left: len(list(tmp_path.glob("replays/*.jambo"))) == left)
        await user.press("q", "i")
        await user.until("Best scores")
        assert re.search(r"\n *Dummy +lost to 63 *\n *Full Dummy +won with 57\*", user.text)


async def test_a_long_list_and_the_chart_take_turns_in_a_small_window(tmp_path):
    for name in ("greedy", "greedy", "random", "mcts:easy", "mcts:hard", "mcts:master"):
        win(tmp_path / "replays", Player("AI", name))
    async with using(tmp_path) as user:
        await user.press("i")
        await user.until("MCTS easy")
        assert "Your rating" not in user.text
        await user.press("g")
        await user.until("Your rating")
        await user.press("down")
        await user.until("Wins less losses")


async def test_the_ratings_margin_has_a_sign_in_ascii(tmp_path):
    async with using(tmp_path, lambda session: session.open("statistics"), ascii=True) as user:
        await user.until("1200? ~ 700")
