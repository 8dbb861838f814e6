"""A replay is played by the rules of its own version, beside those of any other."""

import pytest

from benchmarks.support.games import ANA, BEN, GREEDY, begin, packed, record, unpacked
from jambo_tui.arena import Entrant, Series
from jambo_tui.coach.review import tasks_of
from jambo_tui.engine import Game
from jambo_tui.engine.core.ruleset import Automaton, Ruleset
from jambo_tui.engine.rules.dummy import DUMMY_TURN
from jambo_tui.match.match import Match
from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.opponents import default_opponent
from jambo_tui.processes import WorkerPool
from jambo_tui.replay import Cursor, Recorder, ReplayError, load
from jambo_tui.replay.transcript import verdict
from tests.coach.positions import reviewed, small_budgets
from tests.engine.rulesets import registered

__all__ = ["small_budgets"]

# Passing a turn brings 1 gold, so by these rules the second turn is the last.
SHORT = Ruleset("standard", 2, goal=21)


@pytest.fixture
def paths(tmp_path):
    """By version, the same first move. Version 2 is the newest while the test runs."""
    old = record(tmp_path, ["end"], players=(ANA, BEN)).path
    with registered(SHORT):
        yield {1: old, 2: record(tmp_path, ["end"], players=(ANA, BEN)).path}


def relabelled(path, rules):
    header, *rest = unpacked(path.read_bytes())
    path.write_bytes(packed([header | {"rules": rules}, *rest]))
    return path


@pytest.mark.parametrize(("version", "is_short"), [(1, False), (2, True)])
async def test_each_version_is_read_and_continued_by_its_own_rules(paths, version, is_short):
    replay = load(paths[version])
    assert replay.header.rules == replay.ruleset.version == version
    cursor = Cursor(replay)
    cursor.seek(1)
    assert cursor.game().view(0).last_turn == is_short
    match = Match(Recorder.reopen(paths[version]), WorkerPool())
    match.play(1, "end")
    assert match.is_over == is_short
    await match.close()
    again = load(paths[version])
    assert (len(again.steps), again.finished) == (2, is_short)


@pytest.mark.parametrize("redeal_for", [None, 1])
@pytest.mark.parametrize("version", [1, 2])
def test_a_fork_keeps_the_version_of_its_source(paths, tmp_path, version, redeal_for):
    source = load(paths[version])
    fork = Recorder.fork(
        tmp_path, source, 1, kind="ai", players=(GREEDY, ANA), redeal_for=redeal_for
    )
    fork.move("end")
    fork.close()
    replay = load(fork.path)
    assert (replay.header.rules, replay.finished) == (version, version == 2)


def test_the_result_names_the_goal_of_its_version(paths):
    recorder = Recorder.reopen(paths[2])
    recorder.move("end")
    recorder.close()
    assert "with 21 gold or more" in verdict(recorder.replay, None)[1]


def test_a_review_deals_and_plays_by_the_version_of_its_game():
    recorder = begin(None, Game.new(0))
    recorder.move("end")
    recorder.resign(1)
    before = reviewed(recorder.replay).analyses
    assert any(before[0].luck)
    with registered(Ruleset("standard", 2, goal=21, starting_cards=2)):
        assert {task.game.ruleset.version for task in tasks_of(recorder.replay)} == {1}
        assert reviewed(recorder.replay).analyses == before


def test_an_unknown_version_opens_only_if_its_moves_fit_the_newest_rules(paths):
    replay = load(relabelled(paths[2], 9))
    assert (replay.header.rules, replay.ruleset) == (9, SHORT)
    with pytest.raises(ReplayError, match=r"move 1 does not fit.*version 9, not 2"):
        load(relabelled(paths[1], 9))


def test_registering_a_variant_is_enough_to_deal_record_and_schedule_it(tmp_path):
    with registered(Ruleset("solo-short", 1, Automaton("random", DUMMY_TURN), goal=30)) as ruleset:
        assert default_opponent("solo-short") == "random"
        recorder = Setup.seating(ai_player("random"), ANA, begins=0).deal(tmp_path)
        recorder.close()
        replay = load(recorder.path)
        assert (replay.ruleset, replay.players[0]) == (ruleset, ANA)
        games = Series((Entrant("random"), Entrant("greedy")), 2, 1).schedule()
        assert {(game.variant, game.first) for game in games} == {("solo-short", 1)}
    with pytest.raises(ReplayError, match="variant: should be 'standard', 'solo"):
        load(recorder.path)
