"""Best scores against the Dummies."""

import json
from concurrent.futures import ThreadPoolExecutor

from benchmarks.support.games import ANA, GREEDY, begin, record
from jambo_tui.engine import Game
from jambo_tui.engine.rules.variants import RULESETS
from jambo_tui.match.setup import ai_player
from jambo_tui.paths import Home
from jambo_tui.progress import wording
from jambo_tui.progress.log import AppendLog
from jambo_tui.progress.record import load_record
from jambo_tui.progress.results import GameResult
from jambo_tui.replay import Player
from jambo_tui.replay.library import scan, summary_of


def played(folder, mine, its, variant="solo-full", me=ANA, hint=False, **header):
    """A game against a Dummy that ends with this gold."""
    sides = [{"gold": mine}, {"gold": its}]
    start = {"variant": variant, "default_ware": "tea", "players": sides, "last_turn": True}
    game = Game.from_position(start | {"actions": 0}, 0)
    recorder = begin(folder, game, players=(me, ai_player(RULESETS[variant].opponent)), **header)
    if hint:
        recorder.hint(0)
    recorder.move("end")
    recorder.close()
    return recorder.replay


def report(home, replay):
    game = summary_of(replay)
    return "\n".join(wording.after_game(load_record(home, [game]), game))


def best(home):
    found = load_record(home)
    assert not found.problem
    return {variant: wording.listed(each, "*") for variant, each in found.best_scores.items()}


def test_wins_rank_by_your_gold_and_then_losses_by_the_dummys(home):
    results = [(40, 58), (55, 50), (49, 51), (61, 52), (10, 70), (54, 54), (10, 60)]
    reports = [report(home, played(None, *golds)).split("\n") for golds in results]
    assert [lines[0] for lines in reports] == [
        "Score: lost to 58, your best yet.",
        "Score: won with 55, your best yet.",
        "Score: lost to 51, your second best.",
        "Score: won with 61, your best yet.",
        "Score: lost to 70, your fifth best.",
        "Score: won with 54, your third best.",
        "Score: lost to 60.",
    ]
    assert (
        reports[-1][1] == "Your best against the Full Dummy: won with 61, 55, 54; lost to 51, 58."
    )


def test_replays_seed_the_scores_which_then_outlive_them(home):
    played(home.replays, 66, 60, "solo", hint=True)
    played(home.replays, 30, 64, "solo-ruthless")
    newest = played(home.replays, 52, 50)
    for _ in range(2):
        assert "your best yet" in report(home, newest)
    for entry in scan(home.replays):
        entry.path.unlink()
    expected = {"solo": "won with 66*", "solo-ruthless": "lost to 64", "solo-full": "won with 52"}
    assert best(home) == expected
    assert json.loads(home.results.read_bytes().splitlines()[0])["version"] == 1


def test_only_your_own_fresh_games_that_were_played_out_are_kept(home):
    assert "Only freshly dealt" in report(home, played(home.replays, 55, 50, fresh=False))
    watched = played(home.replays, 55, 50, me=GREEDY, kind="watch")
    resigned = begin(home.replays, Game.new(1, "solo"), players=(ANA, ai_player("dummy")))
    resigned.resign(0)
    resigned.close()
    standard = record(home.replays, ["end"], position={"last_turn": True}).replay
    assert [report(home, each) for each in (watched, resigned.replay)] == [""] * 2
    assert "Score" not in report(home, standard)
    assert best(home) == {}


def test_a_visitor_is_known_by_their_identity(home):
    game = played(None, 55, 50, me=Player("Ada", identity="key-1"))
    assert not load_record(home, [summary_of(game)], "key-2").best_scores
    assert load_record(home, [summary_of(game)], "key-1").best_scores


def test_writers_at_the_same_time_lose_no_score(home):
    variants = [name for name, ruleset in RULESETS.items() if ruleset.is_solo]
    games = [summary_of(played(None, 60 + n, 0, each)) for n in range(5) for each in variants]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda game: load_record(home, [game]), games))
    assert best(home) == dict.fromkeys(variants, "won with 64, 63, 62, 61, 60")


def test_a_folder_that_cannot_be_written_is_reported(tmp_path):
    (tmp_path / "file").touch()
    home = Home(tmp_path / "file" / "data", tmp_path)
    assert "not a directory" in report(home, played(None, 55, 50))


def test_results_of_a_variant_that_is_unknown_here_are_passed_over(home):
    (result,) = load_record(home, [summary_of(played(None, 55, 50))]).games
    later = result.model_copy(update={"variant": "solo-later", "opponent": Player("Later")})
    AppendLog(home.results, GameResult).append(later)
    assert best(home) == {"solo-full": "won with 55"}
