import gc
import os
import signal
import sys

import pytest

from jambo_tui.cli.terminal import collect_less_often


@pytest.fixture(scope="session", autouse=True)
def many_apps_in_one_process():
    """What is loaded now is never collected, which makes each collection quicker."""
    collect_less_often()
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def interruptible_children():
    """In the background or under nohup these are ignored, and games would inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.fixture(autouse=True)
def own_home_and_terminal(tmp_path, monkeypatch):
    """No test touches the user's files, or depends on the terminal that runs it."""
    monkeypatch.setenv("JAMBO_HOME", str(tmp_path))
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture
def plug_ins(tmp_path, monkeypatch):
    """The test fails if a plug-in is imported into its own process, or leaves one behind."""
    if sys.platform == "win32":
        pytest.skip("needs process groups")
    from tests.plug_ins.unruly import PlugIns, wait_until

    plug_ins = PlugIns(tmp_path / "plug-ins", monkeypatch)
    yield plug_ins
    try:
        wait_until(lambda: not plug_ins.survivors())
    finally:
        for process in plug_ins.survivors():
            process.kill()
    assert os.getpid() not in plug_ins.noted("pid")
