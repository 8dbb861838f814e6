import os
import random
import subprocess
import sys
import time

import pytest
from pydantic import BaseModel

from jambo_tui.progress.log import AppendLog


class Note(BaseModel):
    number: int
    text: str = "Zoë\u2028"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "home" / "notes.jsonl"


def filled(path, count=5):
    log = AppendLog(path, Note)
    assert log.append(*(Note(number=number) for number in range(count))) == ""
    return log


def numbers(log):
    entries, problem, _ = log.read()
    assert problem == ""
    return sorted(entry.number for entry in entries)


def backup(path):
    return path.with_name("notes.jsonl.bak")


def test_reading_creates_nothing(path):
    assert numbers(AppendLog(path, Note)) == []
    assert not path.parent.exists()


def test_a_half_written_line_spoils_neither_earlier_nor_later_ones(path):
    log = filled(path)
    for copy in (path, backup(path)):
        copy.write_bytes(copy.read_bytes()[:-9])
    log.append(Note(number=9))
    assert [entry.number for entry in log.read().entries] == [0, 1, 2, 3, 9]


@pytest.mark.parametrize("ruin", [b"", b"\xff\0" * 9])
def test_damage_to_both_copies_is_kept_aside_and_reported_for_a_month(path, ruin):
    log, remains = filled(path), path.with_name("notes.jsonl.damaged")
    for copy in (path, backup(path)):
        copy.write_bytes(ruin)
    told = "Both copies of notes.jsonl were damaged, so some of it may be lost."
    assert log.read() == ([], told, True)
    assert ruin in remains.read_bytes()
    log.append(Note(number=9))
    for days, problem in [(1, told), (31, "")]:
        os.utime(remains, (0, time.time() - days * 86400))
        assert log.read() == ([Note(number=9)], problem, False)


def test_a_repair_keeps_the_order_and_later_damage_to_the_other_copy_is_no_loss(path):
    log = filled(path)
    for copy in (path, backup(path)):
        copy.write_bytes(copy.read_bytes().replace(b'"number":1', b'"number":8'))
        assert log.read() == ([Note(number=number) for number in range(5)], "", False)


def test_any_damage_to_one_copy_is_mended_from_the_other(path):
    log, rng = filled(path), random.Random(1)
    whole = path.read_bytes()
    for _ in range(40):
        at, noise = rng.randrange(len(whole)), rng.randbytes(rng.choice([1, 1, 200]))
        path.write_bytes(whole[:at] + noise + rng.choice([b"", whole[at + len(noise) :]]))
        assert numbers(log) == [0, 1, 2, 3, 4]
        backup(path).unlink()
        assert numbers(log) == [0, 1, 2, 3, 4]


def test_a_changed_digit_is_not_believed(path):
    log = filled(path)
    path.write_bytes(path.read_bytes().replace(b'"number":3', b'"number":8'))
    assert numbers(log) == [0, 1, 2, 3, 4]


def test_a_log_saved_by_a_windows_editor_is_the_same(path):
    log = filled(path)
    backup(path).unlink()
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n").rstrip())
    assert numbers(log) == [0, 1, 2, 3, 4]


def test_lines_of_a_newer_version_are_kept_and_reported(path):
    AppendLog(path, Note, version=2).append(Note(number=7))
    entries, problem, _ = filled(path, 1).read()
    assert [entry.number for entry in entries] == [0]
    assert problem == "notes.jsonl has 1 line that only a newer Jambo can read."
    assert numbers(AppendLog(path, Note, version=2)) == [0, 7]


def test_a_failing_disk_is_a_message(tmp_path):
    (tmp_path / "home").touch()
    problem = AppendLog(tmp_path / "home" / "notes.jsonl", Note).append(Note(number=1))
    assert problem.startswith("notes.jsonl cannot be written: ")


_WRITER = """
import pathlib, sys, pydantic
from jambo_tui.progress.log import AppendLog
log = AppendLog(pathlib.Path(sys.argv[1]), Note := pydantic.create_model("Note", number=int))
print(flush=True), input()
for number in range(int(sys.argv[2]), 40, 2):
    log.append(Note(number=number)), log.read()
"""


def test_two_processes_that_write_at_once_lose_nothing(path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", _WRITER, path, n], **pipes) for n in "01"]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.write(b"\n")
        writer.stdin.flush()
    for writer in writers:
        writer.communicate()
    assert numbers(AppendLog(path, Note)) == list(range(40))
