"""What is rated, and that no result is lost."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from benchmarks.rating import median_error
from jambo_tui.cli import main
from jambo_tui.progress import rated_games
from jambo_tui.progress.record import load_record
from jambo_tui.progress.results import delete_game
from jambo_tui.progress.rivals import RIVALS, ladder_setup
from jambo_tui.replay import Player, Recorder, ReplayError, load
from jambo_tui.replay.library import scan, summarize, summary_of
from tests.progress.games import finished, nearly_over, paused
from tests.ui.driving import seeded_secrets

FIXTURES = Path(__file__).parents[1] / "fixtures"


def jambo(*arguments):
    return CliRunner().invoke(main, [str(each) for each in arguments], catch_exceptions=False)


def stats():
    return json.loads(jambo("stats", "--json").stdout)


def test_simulated_players_are_rated_within_100_points_after_30_games():
    assert median_error(players=60, games=30) < 100


def test_lots_decide_who_begins_on_the_ladder():
    with seeded_secrets():
        setups = [ladder_setup(Player("Ada"), RIVALS[0]) for _ in range(20)]
    assert {setup.players[0].name for setup in setups} == {"Ada", RIVALS[0].name}
    assert rated_games.label(setups[0].deal(None)) == "Rated game"


def test_the_command_follows_wins_and_losses(folder):
    assert stats().items() >= {"rating": 1200, "games": 0, "wins": 0}.items()
    for wins in (True, True, False):
        finished(folder, wins)
    data = stats()
    first, second, third = data["history"]
    assert 1200 < first < second > third == data["rating"]
    assert (data["games"], data["wins"], data["rated_games"]) == (3, 2, 3)
    assert f"Rating: {third} (provisional), give or take" in jambo("stats").stdout


def test_replays_of_earlier_releases_seed_the_record(home, folder):
    shutil.copytree(FIXTURES / "648dd49/home/replays", folder)
    games = [game for game in scan(folder) if game.finished and game.fresh]
    assert games
    assert [result.begun for result in load_record(home).games] == [game.date for game in games]


@pytest.mark.parametrize(
    ("take_help", "reason"),
    [
        (lambda game: game.hint(0), "you took a hint"),
        (lambda game: game.hint(0, "tutor"), "the tutor helps"),
        (lambda game: game.reseat(1, Player("MCTS", "mcts")), "unrated opponent"),
        (lambda game: (game.move("play well"), game.undo(1)), ""),
    ],
)
def test_the_file_remembers_what_makes_a_game_unrated(home, folder, take_help, reason):
    recorder = nearly_over(folder, me={"hand": ["well"]})
    take_help(recorder)
    recorder.move("end")
    recorder.close()
    assert rated_games.why_unrated(summarize(recorder.path)) == reason
    assert rated_games.can_gain(summary_of(load(recorder.path))) == (not reason)
    record = load_record(home)
    assert (len(record.games), len(record.history)) == (1, int(not reason))


def test_deleting_a_finished_game_changes_nothing_even_before_it_was_logged(home, folder):
    finished(folder)
    assert delete_game(home, *scan(folder)) == ""
    assert not scan(folder)
    assert (stats()["wins"], stats()["rating"] > 1200) == (1, True)


def test_leaving_pauses_a_rated_game_and_deleting_it_loses_it(home, folder):
    paused(folder)
    paused(folder, fresh=False)
    assert stats()["games"] == 0
    for game in scan(folder):
        delete_game(home, game)
    assert (stats()["games"], stats()["wins"], stats()["rating"] < 1200) == (1, 0, True)


def test_a_game_that_another_copy_plays_is_not_lost_by_a_stale_list(home, folder):
    recorder = nearly_over(folder)
    (listed,) = scan(folder)
    with pytest.raises(ReplayError, match="open elsewhere"):
        delete_game(home, listed)
    recorder.move("end")
    recorder.close()
    delete_game(home, listed)
    assert [game.won for game in load_record(home).games] == [True]


def test_a_saved_copy_gives_no_second_chance(home, folder):
    path = paused(folder).path
    before = path.read_bytes()
    for finish in (lambda game: game.resign(0), lambda game: game.move("end")):
        path.write_bytes(before)
        finish(recorder := Recorder.reopen(path))
        recorder.close()
        assert [game.won for game in load_record(home).games] == [False]


def test_a_ruined_log_loses_no_game(home, folder):
    for wins in (True, False, True):
        finished(folder, wins)
    before = stats()
    for log in home.data.glob("results.jsonl*"):
        log.write_bytes(b"\xff\0" * 99)
    assert stats() == before  # from the replays
    shutil.rmtree(folder)
    home.results.write_bytes(home.results.read_bytes()[:300])
    assert stats() == before  # from the other copy


@pytest.mark.parametrize("is_copy", [False, True])
def test_revealing_a_game_or_its_copy_on_the_command_line_makes_it_unrated(home, folder, is_copy):
    path = paused(folder).path
    shown = shutil.copy(path, home.data / "copy.jambo") if is_copy else path
    jambo("replay", shown, "--text")
    assert rated_games.can_gain(summarize(path))
    assert "then unrated" in jambo("replay", shown, "--text", "--reveal").stderr
    assert rated_games.why_unrated(summarize(path)) == "hidden cards seen"


def test_a_rated_game_that_is_being_played_is_not_revealed(folder):
    recorder = nearly_over(folder)
    result = jambo("replay", recorder.path, "--json", "--reveal")
    recorder.close()
    assert (result.exit_code, result.stdout) == (1, "")
    assert "open elsewhere" in result.stderr
