import contextlib

import pytest

from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.paths import Home
from jambo_tui.progress import daily
from jambo_tui.replay import Player
from tests.plain.consoles import choices_in, run, saved
from tests.ui.driving import using


def play_a_little(folder):
    """Pili is beaten, today's deal is lost, and a game against Juma waits."""
    ada, deal = Player("Ada"), daily.DailyDeal.of(daily.today())
    for setup, loser in (
        (Setup((ada, ai_player("rival:pili"))), 1),
        (deal.setup(ada, True), deal.seat),
    ):
        with contextlib.closing(setup.deal(folder)) as recorder:
            recorder.resign(loser)
    Setup((ada, ai_player("rival:juma"))).deal(folder).close()


NOTES = ("Juma, turn 1", "Hamisi is next; 1 of 24 stars", "lost today; streak of 1 day")


async def test_the_menu_tells_what_waits_and_follows_a_change(tmp_path):
    play_a_little(tmp_path / "replays")
    async with using(tmp_path) as user:
        await user.until(NOTES[0])
        assert all(note in user.text for note in NOTES)
        await user.press("c", "d", "y", "escape")
        await user.until("no game is waiting")
        await user.press("n")
        await user.until("Your next rival")
        assert "Hamisi" in next(line for line in user.lines if "▸" in line)
        assert "MCTS easy" not in user.text
        await user.press("o")
        assert "MCTS easy" in user.text
        await user.press("escape", "d")
        assert "Who starts" not in user.text


async def test_the_plain_menu_tells_the_same_in_eight_entries():
    play_a_little(Home.of_user().replays)
    told = (await run([])).text
    assert all(note in told for note in NOTES)
    assert len(choices_in(told)) == 8


@pytest.mark.parametrize("word", ["watch", "replays", "statistics", "rules", "settings", "learn"])
async def test_an_entry_that_is_not_listed_keeps_its_word(word):
    for lines in ([word], ["more", word]):
        assert word in (await run(lines)).replies[-1].splitlines()[0].lower()


@pytest.mark.parametrize(
    ("lines", "opponent"),
    [
        (["1"], "rival:pili"),
        (["greedy"], "greedy"),
        (["mcts hard"], "mcts:hard"),
        (["other", "mcts:normal"], "mcts:normal"),
        (["other", "back", "dummy"], "dummy"),
    ],
)
async def test_new_game_takes_any_opponent_by_name(lines, opponent):
    await run(["new game", "seed 7", *lines])
    assert opponent in [player.opponent for player in saved().players]
    assert saved().header.seed == 7
