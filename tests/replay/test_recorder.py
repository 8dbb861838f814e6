import errno
import os
import subprocess
import sys
from io import FileIO

import pytest

from benchmarks.support.games import ANA, GREEDY, begin, random_moves, record, whole_game
from jambo_tui.engine import Game, IllegalMove
from jambo_tui.replay import Player, Recorder, ReplayError, load

MOVES = random_moves(0, 30)


def moves_in(path):
    return [step.move for step in load(path).steps]


class Disk:
    room = 10**9


@pytest.fixture
def disk(monkeypatch):
    disk = Disk()

    class File(FileIO):
        def write(self, data):
            if disk.room == 0:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            written = super().write(data[: disk.room])
            disk.room -= written
            return written

    monkeypatch.setattr("jambo_tui.replay.recorder.FileIO", File)
    return disk


def test_each_move_is_on_disk_at_once_and_nothing_is_rewritten(tmp_path):
    recorder = begin(tmp_path / "not" / "yet", Game.new(0))
    for count, move in enumerate(MOVES, 1):
        before = recorder.path.read_bytes()
        recorder.move(move)
        recorder.undo(1)
        recorder.move(move)
        assert recorder.path.read_bytes().startswith(before)
        assert moves_in(recorder.path) == MOVES[:count]
    recorder.close()
    assert list(recorder.path.parent.iterdir()) == [recorder.path]


def test_an_illegal_move_is_never_written(tmp_path):
    recorder = begin(tmp_path, Game.new(0))
    with pytest.raises(IllegalMove):
        recorder.move("flip")
    recorder.close()
    assert moves_in(recorder.path) == []


def test_reopening_drops_a_partial_record(tmp_path):
    path = record(tmp_path, MOVES[:10]).path
    path.write_bytes(path.read_bytes()[:-3])
    recorder = Recorder.reopen(path)
    assert "cut short after move 9" in recorder.replay.notice
    for move in MOVES[9:]:
        recorder.move(move)
    recorder.close()
    assert moves_in(path) == MOVES
    assert load(path).notice is None


def test_no_part_of_a_long_partial_record_is_left_behind_a_short_one(tmp_path):
    path = record(tmp_path, ["end"]).path
    path.write_bytes(path.read_bytes()[:-3])
    recorder = Recorder.reopen(path)
    recorder.move("draw")
    recorder.close()
    assert (moves_in(path), load(path).notice) == (["draw"], None)


def test_a_file_has_one_writer(tmp_path):
    first = begin(tmp_path, Game.new(0))
    with pytest.raises(ReplayError, match="open elsewhere"):
        Recorder.reopen(first.path)
    first.close()
    Recorder.reopen(first.path).close()


def test_a_lock_dies_with_its_process(tmp_path):
    path = record(tmp_path, MOVES).path
    code = (
        "import pathlib, sys; from jambo_tui.replay import Recorder; "
        "held = Recorder.reopen(pathlib.Path(sys.argv[1])); print(flush=True); input()"
    )
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", code, path], stdin=pipe, stdout=pipe) as other:
        other.stdout.readline()
        with pytest.raises(ReplayError, match="open elsewhere"):
            Recorder.reopen(path)
        other.kill()
    Recorder.reopen(path).close()


def test_a_full_disk_is_reported_and_caught_up_with(tmp_path, disk):
    recorder = begin(tmp_path, Game.new(0))
    disk.room = 40
    for move in MOVES[:20]:
        recorder.move(move)
    assert recorder.problem == "no space left on device"
    assert len(recorder.replay.steps) == 20
    assert 0 < len(moves_in(recorder.path)) < 20
    disk.room = 10**6
    recorder.move(MOVES[20])
    assert recorder.problem is None
    assert moves_in(recorder.path) == MOVES[:21]
    recorder.close()


def test_a_disk_that_is_full_from_the_start_leaves_no_empty_file(tmp_path, disk):
    disk.room = 0
    assert record(tmp_path, MOVES).problem
    assert list(tmp_path.iterdir()) == []


def test_a_folder_that_cannot_be_made_does_not_stop_the_game(tmp_path):
    (tmp_path / "file").touch()
    recorder = record(tmp_path / "file" / "replays", MOVES)
    assert recorder.problem
    assert recorder.path is None
    assert len(recorder.replay.steps) == len(MOVES)


def test_a_read_only_file_can_be_played_on_unsaved(tmp_path, monkeypatch):
    path = record(tmp_path, MOVES[:5]).path

    def refuse(*_):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    monkeypatch.setattr("jambo_tui.replay.recorder.FileIO", refuse)
    recorder = Recorder.reopen(path)
    recorder.move(MOVES[5])
    recorder.close()
    assert recorder.problem == "read-only file system"
    assert (len(recorder.replay.steps), len(moves_in(path))) == (6, 5)


def test_names_stay_plain_and_out_of_the_path(tmp_path):
    recorder = record(tmp_path, [], players=(Player("../\x1b[31m\ud800Zoë"), GREEDY))
    assert recorder.path.parent == tmp_path
    assert load(recorder.path).players[0].name == "../?[31m?Zoë"


def test_a_fork_of_a_finished_game_keeps_the_cards_and_leaves_the_original(tmp_path):
    original = record(tmp_path, whole_game(1), seed=1)
    before = original.path.read_bytes()
    fork = Recorder.fork(
        tmp_path, original.replay, 40, kind="ai", players=(GREEDY, ANA), redeal_for=None
    )
    for move in whole_game(1)[40:]:
        fork.move(move)
    fork.close()
    assert load(fork.path).steps == original.replay.steps
    assert not load(fork.path).header.fresh
    assert original.path.read_bytes() == before
