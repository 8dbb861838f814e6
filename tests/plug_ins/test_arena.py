import json
import os
import signal
import subprocess
import sys

import psutil
import pytest

from jambo_tui.arena import Entrant, Series
from jambo_tui.replay import load
from tests.arena.test_command import arena
from tests.plug_ins.unruly import SPIN, wait_until

ARENA = (sys.executable, "-m", "jambo_tui", "arena")


def test_what_a_bot_prints_at_any_time_goes_to_standard_error(plug_ins):
    plug_ins.install(talker={"on_import": "print('imported')", "on_init": "print('built')"})
    command = [*ARENA, "talker", "dummy", "--games=1", "--json"]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    assert json.loads(run.stdout)["games"] == 1
    assert run.stderr == "imported\nbuilt\n"


def test_a_bot_that_cannot_be_built_is_a_wrong_call(plug_ins):
    plug_ins.install(quitter={"on_init": "sys.exit()"})
    run = arena("quitter", "random")
    assert run.exit_code == 2
    assert "'quitter' failed to load (it called sys.exit())" in run.stderr


def test_a_crash_forfeits_that_game_alone_and_its_replay_is_kept(plug_ins, tmp_path):
    crash = "if view.seat == 0 and view.turn > 2: start_helper(); os._exit(3)"
    plug_ins.install(crasher={"on_choose": crash})
    series = Series((Entrant("crasher"), Entrant("greedy")), 2, 1, tmp_path / "saved")
    assert [(each.winner, each.forfeit) for each in series.play(1)] == [(1, "crashed"), (1, "")]
    (lost,) = [game for game in map(load, series.folder.iterdir()) if game.resignation]
    assert (lost.resignation.seat, lost.game_after().turn) == (0, 3)


def test_a_bot_that_hangs_forfeits(plug_ins):
    plug_ins.install(sleeper={"on_choose": "start_helper(); time.sleep(600)"})
    run = arena("random", "sleeper", "--games=1", "--move-seconds=1")
    assert run.exit_code == 0
    assert "sleeper forfeited 1 game. In the first, it took more than 1 s" in run.stdout


def test_no_process_outlives_an_arena_that_is_killed(plug_ins):
    plug_ins.install(spinner={"on_choose": SPIN})
    with subprocess.Popen([*ARENA, "spinner", "random", "--games=1"]) as process:
        try:
            wait_until(lambda: plug_ins.noted("spinning"))
            assert len(plug_ins.survivors()) == 2
        finally:
            process.kill()
    wait_until(lambda: not plug_ins.survivors())


@pytest.mark.skipif(sys.platform == "win32", reason="sends a Unix signal")
def test_ctrl_c_while_the_workers_start_draws_no_traceback():
    def is_starting_a_worker():
        children = psutil.Process(process.pid).children()
        return any("jambo_tui.processes" in child.cmdline() for child in children)

    with subprocess.Popen(
        [*ARENA, "random", "random", "--games=999999", "--jobs=1"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        try:
            wait_until(is_starting_a_worker)
        finally:
            os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=60)
    assert process.returncode == 0
    assert errors.startswith("Interrupted after")
    assert len(errors.splitlines()) == 1
