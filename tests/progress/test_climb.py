"""Stars, locks and the next rival, from results and replays as they are stored."""

import json

import pytest

from jambo_tui.engine import Game
from jambo_tui.match.setup import ai_player
from jambo_tui.progress import rated_games
from jambo_tui.progress.daily import today
from jambo_tui.progress.goals import GOALS, PlayedGame
from jambo_tui.progress.log import AppendLog
from jambo_tui.progress.record import load_record, quick_record
from jambo_tui.progress.results import GameResult, delete_game
from jambo_tui.progress.rivals import RIVALS
from jambo_tui.progress.trials import TRIALS, trial_setup
from jambo_tui.replay import Header, Player, Recorder
from jambo_tui.replay.library import summarize, summary_of
from tests.cli.test_play import jambo
from tests.ui.driving import position

PILI, HAMISI, ZAWADI, BARAKA, NEEMA, JUMA, FARAJI, IMANI = RIVALS
ADA = Player("Ada")


def played(folder, rival, wins=True, climb="game", has_hint=False, daily=None):
    """It ends with an empty stand, which is Hamisi's goal. `climb` is None in an old release."""
    start = position({"gold": 65 if wins else 30}, {"gold": 60}, last_turn=True)
    players, fresh = (ADA, ai_player(rival.opponent)), climb != "trial"
    game = Game.from_position(start, 0)
    header = Header.of(
        game, kind="ai", players=players, seed=0, fresh=fresh, daily=daily, climb=climb
    )
    recorder = Recorder.start(folder, header)
    if has_hint:
        recorder.hint(0, "hint")
    recorder.move("end")
    recorder.close()
    return recorder


def test_a_win_opens_the_next_rival_and_a_loss_sends_nobody_back(home, folder):
    played(folder, PILI)
    played(folder, NEEMA, wins=False)
    record = load_record(home)
    assert record.next_rival == HAMISI
    assert [rival for rival in RIVALS if record.climb.is_unlocked(rival)] == [PILI, HAMISI]
    assert len(record.history) == 2  # the locked rival is rated too


def test_a_win_against_a_locked_rival_earns_no_star_but_skips_ahead(home, folder):
    played(folder, HAMISI)
    climb = load_record(home).climb
    assert (climb.total_stars, climb.next_rival) == (0, ZAWADI)
    played(folder, HAMISI)
    assert load_record(home).climb.stars(HAMISI) == ["win", "goal"]


@pytest.mark.parametrize("how", [{"has_hint": True}, {"daily": today()}, {"climb": "trial"}])
def test_nothing_else_skips_ahead(home, folder, how):
    played(folder, NEEMA, **how)
    climb = load_record(home).climb
    assert (climb.total_stars, climb.next_rival) == (0, PILI)


def test_after_the_top_come_those_who_were_skipped_and_then_nobody(home, folder):
    played(folder, IMANI)
    for rival in RIVALS[:-1]:
        assert load_record(home).next_rival == rival
        played(folder, rival)
    assert load_record(home).next_rival is None


def test_help_leaves_only_the_star_for_a_win(home, folder):
    played(folder, PILI)
    played(folder, HAMISI, has_hint=True)
    played(folder, HAMISI, climb="trial", has_hint=True)
    assert load_record(home).climb.stars(HAMISI) == ["win"]


def test_a_trial_counts_for_its_star_alone_and_outlives_its_replay(home, folder):
    delete_game(home, summarize(played(folder, PILI, climb="trial").path))
    record = load_record(home)
    assert (record.climb.stars(PILI), record.next_rival) == (["trial"], PILI)
    assert (record.overall.games, record.history) == (0, [])


def test_the_menu_counts_a_trial_that_was_not_logged_before_a_kill(home, folder):
    played(folder, PILI, climb="trial")
    assert quick_record(home).climb.total_stars == 1


def test_an_earlier_releases_record_is_credited_for_good(home, folder):
    games = [played(folder, rival, climb=None) for rival in (HAMISI, JUMA)]
    results = [GameResult.of(summarize(each.path), 0, each.replay.header.date) for each in games]
    AppendLog(home.results, GameResult).append(*results)
    assert "climb" not in home.results.read_text()
    games[1].path.unlink()
    rating = quick_record(home).rating  # as the menu reads it
    games[0].path.unlink()
    record = load_record(home)
    assert (record.climb.stars(HAMISI), record.climb.stars(JUMA)) == (["win", "goal"], ["win"])
    assert (record.next_rival, record.rating, record.overall.games) == (FARAJI, rating, 2)


def test_the_command_lists_stars_and_locks(tmp_path):
    for rival in (PILI, HAMISI):
        played(tmp_path / "replays", rival)
    listed = [
        (each["unlocked"], each["stars"]) for each in json.loads(jambo("rivals", "--json")[1])
    ]
    assert listed == [(True, 1), (True, 2), (True, 0), *[(False, 0)] * 5]


@pytest.mark.parametrize("rival", RIVALS, ids=lambda rival: rival.name)
def test_a_trial_is_dealt_afresh_and_asks_before_help(rival):
    first, second = (trial_setup(ADA, rival).deal(None) for _ in range(2))
    opening = first.replay.header.opening
    assert opening["deck"] != second.replay.header.opening["deck"]
    assert all(len(side["hand"]) >= 5 for side in opening["players"])
    assert opening["players"][0]["gold"] == TRIALS[rival.name].own.get("gold", 20)
    assert rated_games.label(first) == "Trial: win for a star"
    assert "no star" in rated_games.question_before("hint", summary_of(first.replay)).text


SALTS = {"hand": "salt-salt-salt salt-salt-salt", "wares": "salt " * 6}
TOOLS = {"hand": "well boat kettle drums", "utilities": "well"}


@pytest.mark.parametrize(
    ("name", "own", "other", "moves", "count"),
    [
        ("Pili", {"hand": "well stand wise-man"}, {}, "play well, play stand, play wise-man", 2),
        ("Hamisi", SALTS, {"wares": "tea"}, "sell salt-salt-salt", 3),
        (
            "Zawadi",
            {"hand": "arabian-merchant"},
            {},
            "play arabian-merchant, bid 1, bid 4, pass",
            4,
        ),
        ("Zawadi", {"hand": "arabian-merchant"}, {}, "play arabian-merchant, bid 4, pass", 0),
        ("Baraka", {"hand": "guard"}, {"hand": "cheetah"}, "end, play cheetah, play guard", 1),
        ("Baraka", {"hand": "cheetah"}, {"hand": "guard"}, "play cheetah, play guard", 0),
        ("Neema", TOOLS, {"utilities": "well"}, "use well, end, use well, end, use well", 2),
        ("Juma", {"hand": "rain-maker"}, SALTS, "end, sell salt-salt-salt, play rain-maker", 1),
        ("Faraji", {"hand": "crocodile"}, TOOLS, "play crocodile, take well", 1),
        ("Imani", SALTS, {}, "sell salt-salt-salt, sell salt-salt-salt", 20),
        ("Imani", SALTS, {}, "sell salt-salt-salt, end, end, sell salt-salt-salt", 11),
    ],
)
def test_a_goal_counts_only_what_it_names(name, own, other, moves, count):
    game = Game.from_position(position(own, other), 0)
    events = [event for move in moves.split(", ") for event in game.play(move)]
    assert GOALS[name].measure(PlayedGame(events, game, 0)) == count
