import json
import os
import signal
import subprocess
import sys
import time

import pytest
from click.testing import CliRunner

from jambo_tui.cli import main
from tests.arena.plugins import install


def arena(*arguments):
    return CliRunner().invoke(main, ["arena", *map(str, arguments)], catch_exceptions=False)


def test_the_same_seed_gives_the_same_games_with_any_number_of_jobs():
    runs = [
        arena("random", "dummy", "--games", 4, "--seed", 2, "--json", "--jobs", jobs)
        for jobs in (1, 2)
    ]
    one, two = (json.loads(run.stdout) for run in runs)
    assert one["games"] == sum(one["wins"]) == 4
    for field in ("wins", "unfinished", "mean_turns"):
        assert one[field] == two[field]


def test_the_report_and_the_saved_games(tmp_path):
    run = arena("greedy", "random", "--games", 2, "--seed", 1, "--save", tmp_path / "new")
    assert run.exit_code == 0
    assert run.stdout.splitlines()[1].split()[:4] == ["greedy", "2", "100.0%", "34.2-100.0%"]
    assert [path.suffix for path in (tmp_path / "new").iterdir()] == [".jambo"] * 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("greedy nobody", "choose from dummy, random, greedy, mcts"),
        ("mcts:0 greedy", "a budget above 0"),
        ("dummy dummy:ruthless", "cannot play against itself"),
        ("greedy random --games 0", "--games"),
        ("greedy random --jobs 0", "--jobs"),
    ],
)
def test_a_wrong_call_exits_with_2(arguments, message):
    run = arena(*arguments.split())
    assert run.exit_code == 2
    assert message in run.stderr


def test_saving_into_a_file_exits_with_1(tmp_path):
    (tmp_path / "file").touch()
    run = arena("greedy", "random", "--save", tmp_path / "file")
    assert run.exit_code == 1
    assert "not a folder" in run.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="sends a Unix signal")
def test_ctrl_c_prints_what_it_has_unmixed_with_a_bots_chatter(tmp_path, monkeypatch):
    install(tmp_path, monkeypatch, chatty="tests.arena.bots:Chatty")
    saved = tmp_path / "saved"
    arguments = ["chatty", "dummy", "--games", "999999", "--jobs", "1", "--json", "--save", saved]
    with (
        (tmp_path / "errors").open("w") as errors,
        subprocess.Popen(
            [sys.executable, "-m", "jambo_tui", "arena", *arguments],
            stdout=subprocess.PIPE,
            stderr=errors,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        ) as process,
    ):
        while len(list(saved.glob("*.jambo"))) < 5 and process.poll() is None:
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGINT)
        output, _ = process.communicate(timeout=60)
    assert process.returncode == 0
    assert 0 < json.loads(output)["games"] < 999999
    told = (tmp_path / "errors").read_text()
    assert "Interrupted after" in told
    assert "Traceback" not in told
