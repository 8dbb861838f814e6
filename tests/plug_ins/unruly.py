"""Plug-ins that do what they should not, and a way to see what became of their processes."""

import contextlib
import os
import textwrap
import time

import psutil

from tests.arena.plugins import install

_SOURCE = """
import os, pathlib, subprocess, sys, time
HERE = pathlib.Path(__file__).parent

def note(what, pid=None):
    (HERE / f"{{what}}.{{pid or os.getpid()}}").touch()

def wait_for(what):
    while not (HERE / what).exists():
        time.sleep(0.02)

def start_helper():
    note("pid", subprocess.Popen(["sleep", "600"]).pid)

note("pid")
{on_import}

class Bot:
    levels = {levels!r}

    def __init__(self, option=None):
{on_init}

    def choose(self, view):
{on_choose}
        return view.legal_moves()[-1]
"""
SPIN = "start_helper(); note('spinning'); sum(range(10**12))"  # it never lets go of the GIL


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)


class PlugIns:
    def __init__(self, folder, monkeypatch):
        self.folder = folder
        self._monkeypatch = monkeypatch
        folder.mkdir()

    def install(self, **bots):
        """Each bot is a dict, with code to run `on_import`, `on_init` or `on_choose`."""
        # What is known of a plug-in is kept by its entry point, so each test has its own.
        modules = {name: f"{name}_{abs(hash(self.folder))}" for name in bots}
        for name, parts in bots.items():
            source = _SOURCE.format(
                levels=parts.get("levels"),
                on_import=parts.get("on_import", ""),
                on_init=textwrap.indent(parts.get("on_init", "pass"), " " * 8),
                on_choose=textwrap.indent(parts.get("on_choose", "pass"), " " * 8),
            )
            (self.folder / f"{modules[name]}.py").write_text(source)
        install(self.folder, self._monkeypatch, **{name: f"{modules[name]}:Bot" for name in bots})

    def noted(self, what):
        """The processes that have come to this point."""
        return [int(path.suffix[1:]) for path in self.folder.glob(f"{what}.*")]

    def allow(self, what):
        (self.folder / what).touch()

    def survivors(self):
        alive = []
        for pid in set(self.noted("pid")) - {os.getpid()}:
            with contextlib.suppress(psutil.NoSuchProcess):
                if (process := psutil.Process(pid)).status() != psutil.STATUS_ZOMBIE:
                    alive.append(process)
        return alive
