"""What happens at the terminal in which the server runs."""

import os
import re
import signal
import sys
from contextlib import closing

import pytest

from jambo_tui.cli import serve as serve_command
from jambo_tui.replay import Recorder
from tests.server.clients import PtyClient, until
from tests.server.hosting import AGAINST_GREEDY

CTRL_C, CTRL_S = b"\x03", b"\x13"
# As a shell starts it: with a controlling terminal, whose closing and Ctrl+C send it signals.
ON_ITS_TERMINAL = """
import fcntl, os, signal, termios
os.setpgid(0, os.getpgid(os.getppid()))  # the leader of a group cannot begin a session
os.setsid()
fcntl.ioctl(0, termios.TIOCSCTTY, 0)
signal.signal(signal.SIGHUP, signal.{on_hang_up})
from jambo_tui.cli import main
main()
"""


@pytest.fixture
async def operator(host):
    started = []

    async def start(on_hang_up="SIG_DFL"):
        code = ON_ITS_TERMINAL.format(on_hang_up=on_hang_up)
        command = [sys.executable, "-c", code, "serve", "--port=0", f"--data={host.data}"]
        started.append(terminal := await PtyClient.start(command, (80, 24), os.environ))
        host.port = int((await until(lambda: re.search(rb"ssh -p (\d+) ", terminal.output)))[1])
        return terminal

    yield start
    for terminal in started:
        await terminal.drop()


@pytest.mark.parametrize(
    "stop",
    [
        lambda terminal: terminal.close_pty(),
        lambda terminal: terminal.send(CTRL_C),
        lambda terminal: terminal.process.send_signal(signal.SIGTERM),
    ],
    ids=["closed", "ctrl+c", "sigterm"],
)
async def test_ctrl_s_holds_up_nobody_and_a_stop_is_clean(host, operator, stop):
    terminal = await operator()
    terminal.send(CTRL_S)
    ada = await host.visit("ada")
    await ada.do(*AGAINST_GREEDY)
    assert b"joined" not in terminal.output

    stop(terminal)
    await ada.hear("The server is stopping. Your games are saved")
    assert (await ada.status(), await terminal.status()) == (0, 0)
    modes = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", bytes(ada.output)))
    assert {mode for mode, state in modes.items() if state == b"h"} == {b"7", b"25"}  # wrap, cursor
    assert b"1049" in modes
    (saved,) = (host.home("ada") / "replays").iterdir()
    with closing(Recorder.reopen(saved)) as recorder:
        assert not recorder.replay.finished


async def test_under_nohup_it_outlives_its_terminal(host, operator):
    terminal = await operator(on_hang_up="SIG_IGN")
    terminal.close_pty()
    assert [(await host.run(name, "help")).status for name in ("ada", "bo")] == [0, 0]


def test_a_log_that_nobody_reads_is_bounded_and_counts_what_it_dropped(monkeypatch):
    monkeypatch.setattr(serve_command, "_CLOSING_SECONDS", 0)
    reading, writing = os.pipe()
    with os.fdopen(reading) as reader, os.fdopen(writing, "w", encoding="ascii") as pipe:
        with closing(serve_command.NonBlockingStream(pipe)) as stream:
            for _ in range(10_000):
                stream.write(f"Zoë {'.' * 100}\n")
        kept = dropped = 0
        while kept + dropped < 10_000:
            first_word = reader.readline().split()[0]
            if first_word == r"Zo\xeb":
                kept += 1
            else:
                dropped += int(first_word.removeprefix("("))
    assert kept + dropped == 10_000
    assert 2000 <= kept < 5000
