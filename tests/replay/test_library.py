import shutil

import pytest

from benchmarks.support.games import ANA, BEN, GREEDY, begin, eventful_game, record, whole_game
from jambo_tui.engine import Game
from jambo_tui.replay import Cursor, Player, ReplayError, load
from jambo_tui.replay.library import BadFile, delete, scan, summarize
from jambo_tui.replay.statistics import statistics


def decided(folder, won, rounds=0, against=GREEDY, me=ANA, **header):
    """A game that is played out in `rounds + 1` turns each."""
    game = Game.from_position({"players": [{"gold": 60 - rounds - 1}, {"gold": 0 if won else 90}]})
    recorder = begin(folder, game, players=(me, against), **header)
    while not recorder.replay.finished:
        recorder.move("end")
    recorder.close()
    return recorder.path


def test_a_summary_agrees_with_the_whole_replay(tmp_path):
    record(tmp_path, whole_game(1), seed=1)
    record(tmp_path, whole_game(1)[:50], seed=1)
    eventful_game(tmp_path)
    truncated = record(tmp_path, whole_game(1), seed=1).path
    truncated.write_bytes(truncated.read_bytes()[:-1])
    summaries = scan(tmp_path)
    assert [summary.can_continue for summary in summaries] == [True, False, True, False]
    for summary in summaries:
        replay = load(summary.path)
        cursor = Cursor(replay)
        assert (summary.winner, summary.players) == (replay.winner, replay.players)
        assert (summary.turns, summary.hints) == (cursor.turns, replay.hints)
    assert summaries[-1].gold == cursor.gold_series[-1]


def test_a_summary_leaves_out_every_move_that_was_undone(tmp_path):
    recorder = begin(tmp_path, Game.new(0))
    for _ in range(4):
        recorder.move("end")
    recorder.undo(3)
    recorder.close()
    assert summarize(recorder.path).turns == 2


def test_bad_files_come_last_and_break_nothing(tmp_path):
    (tmp_path / "empty.jambo").touch()
    (tmp_path / "folder.jambo").mkdir()
    (tmp_path / "notes.txt").touch()
    older, newer = record(tmp_path, []).path, record(tmp_path, []).path
    entries = scan(tmp_path)
    assert [entry.path for entry in entries[:2]] == [newer, older]
    assert [type(entry) for entry in entries[2:]] == [BadFile, BadFile]
    assert scan(tmp_path / "missing") == []


def test_a_game_that_is_open_cannot_be_deleted(tmp_path):
    recorder = begin(tmp_path, Game.new(0))
    with pytest.raises(ReplayError, match="open elsewhere"):
        delete(summarize(recorder.path))
    recorder.close()
    delete(summarize(recorder.path))
    assert list(tmp_path.iterdir()) == []


def test_records_streaks_and_the_quickest_win(tmp_path):
    for won, rounds in [(True, 4), (True, 2), (True, 5), (False, 0)]:
        decided(tmp_path, won, rounds)
    for name in ("mcts", "mcts:normal"):
        decided(tmp_path, False, against=Player("MCTS", name))
    forfeit = begin(tmp_path, Game.new(0), players=(GREEDY, ANA))
    forfeit.hint(1)
    forfeit.resign(0, "illegal-move")
    forfeit.close()
    result = statistics(scan(tmp_path))
    greedy, mcts = result.against.values()
    assert (greedy.wins, greedy.losses, greedy.quickest_win, greedy.with_hints) == (4, 1, 3, 1)
    assert (mcts.wins, mcts.losses, mcts.streak, mcts.quickest_win) == (0, 2, -2, None)
    assert (result.overall.games, result.overall.streak, result.overall.best_streak) == (7, 1, 3)


def test_only_your_own_freshly_dealt_games_count_and_only_once(tmp_path):
    shutil.copy(decided(tmp_path, True), tmp_path / "copy.jambo")
    decided(tmp_path, True, fresh=False)
    decided(tmp_path, True, kind="tutorial")
    decided(tmp_path, True, kind="hotseat", against=BEN)
    decided(tmp_path, True, kind="arena", me=GREEDY)
    decided(tmp_path, False, me=Player("Visitor", identity="key"))
    record(tmp_path, ["end"])
    entries = scan(tmp_path, samples=True)
    assert statistics(entries).overall.results == [True]
    assert statistics(entries, identity="key").overall.results == [False]
