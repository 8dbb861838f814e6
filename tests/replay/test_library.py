import pytest

from benchmarks.support.games import begin, eventful_game, record, whole_game
from jambo_tui.engine import Game
from jambo_tui.replay import Cursor, ReplayError, load
from jambo_tui.replay.library import BadFile, delete, scan, summarize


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
