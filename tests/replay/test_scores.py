"""Best scores against the Dummies."""

import json
from concurrent.futures import ThreadPoolExecutor

import filelock
import pytest

from benchmarks.support.games import ANA, GREEDY, begin, record
from jambo_tui.engine import Game
from jambo_tui.engine.rules.variants import RULESETS
from jambo_tui.match.setup import ai_player
from jambo_tui.paths import Home
from jambo_tui.replay import Player, scores
from jambo_tui.replay.library import scan, summary_of


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path, tmp_path)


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


def best(home, identity=None):
    board = scores.update(home, [], identity)
    assert not board.problem
    return {variant: scores.listed(each, "*") for variant, each in board.best.items()}


def test_wins_rank_by_your_gold_and_then_losses_by_the_dummys(home):
    results = [(40, 58), (55, 50), (49, 51), (61, 52), (10, 70), (54, 54), (10, 60)]
    reports = [scores.report(home, played(None, *golds)).split("\n") for golds in results]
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
        assert "your best yet" in scores.report(home, newest)
    for entry in scan(home.replays):
        entry.path.unlink()
    expected = {"solo": "won with 66*", "solo-ruthless": "lost to 64", "solo-full": "won with 52"}
    assert best(home) == expected
    assert json.loads(home.scores.read_bytes())["version"] == 1


def test_only_your_own_fresh_games_that_were_played_out_are_kept(home):
    assert "Only freshly dealt" in scores.report(home, played(home.replays, 55, 50, fresh=False))
    watched = played(home.replays, 55, 50, me=GREEDY, kind="watch")
    resigned = begin(home.replays, Game.new(1, "solo"), players=(ANA, ai_player("dummy")))
    resigned.resign(0)
    resigned.close()
    standard = record(home.replays, ["end"], position={"last_turn": True}).replay
    assert [scores.report(home, each) for each in (watched, resigned.replay, standard)] == [""] * 3
    assert (best(home), home.scores.exists()) == ({}, False)


def test_a_visitor_is_known_by_their_identity(home):
    game = played(None, 55, 50, me=Player("Ada", identity="key-1"))
    assert scores.report(home, game, "key-2") == ""
    assert "your best yet" in scores.report(home, game, "key-1")


def test_writers_at_the_same_time_lose_no_score(home):
    variants = [name for name, ruleset in RULESETS.items() if ruleset.is_solo]
    games = [summary_of(played(None, 60 + n, 0, each)) for n in range(5) for each in variants]
    with ThreadPoolExecutor(4) as pool:
        boards = list(pool.map(lambda game: scores.update(home, [game]), games))
    retried = [game for game, board in zip(games, boards, strict=True) if "locked" in board.problem]
    scores.update(home, retried)  # on a busy machine, a wait for the lock can time out
    assert best(home) == dict.fromkeys(variants, "won with 64, 63, 62, 61, 60")


def test_a_lock_that_is_never_released_is_reported(home, monkeypatch):
    monkeypatch.setattr(scores, "_LOCK_SECONDS", 0)
    with filelock.FileLock(home.data / ".scores.lock"):
        assert "another copy of Jambo has locked it" in scores.report(home, played(None, 55, 50))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"version": 2, "scores": []}', "from a newer release"),
        ('{"version": 1, "scores": {"solo": [{"won": 1}]}}', "solo.0.won is not valid"),
        ('{"version": 1, "scores": {"\\u001b[31m": 3}}', "?[31m is not valid"),
        ('{"version": 1,', "not valid JSON at line 1"),
        ("[]", "the whole file is not valid"),
        ("", "the file is empty"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_and_left_alone(home, content, cause):
    home.scores.write_text(content)
    told = scores.report(home, played(None, 55, 50))
    assert told.startswith("Score: won with 55.\nBest scores are not kept. scores.json: ")
    assert cause in told
    assert home.scores.read_text() == content


def test_a_folder_that_cannot_be_written_is_reported(tmp_path):
    (tmp_path / "file").touch()
    home = Home(tmp_path / "file" / "data", tmp_path)
    assert "not a directory" in scores.report(home, played(None, 55, 50))


def test_a_file_saved_by_an_editor_keeps_the_scores_of_unknown_variants(home):
    score = {"won": True, "gold": 77, "date": "2026-01-01T10:00:00Z"}
    content = json.dumps({"version": 1, "scores": {"solo-later": [score]}}, indent=2)
    home.scores.write_text(content, encoding="utf-16", newline="\r\n")
    scores.report(home, played(None, 55, 50))
    assert best(home) == {"solo-later": "won with 77", "solo-full": "won with 55"}
