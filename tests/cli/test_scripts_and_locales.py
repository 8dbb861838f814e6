"""Names in any script keep the rows in line, and each locale gets what it can show."""

import json
import shutil
import subprocess
import sys
import time

import pytest
from rich.cells import cell_len

from jambo_tui.text.ansi import lacks_unicode
from jambo_tui.ui.terminal import pin_widths
from jambo_tui.ui.textual_patches.apps import patch_process
from jambo_tui.ui.toolkit.canvas import cut
from tests.ui.driving import SETTINGS

if sys.platform == "win32":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

import pyte

from benchmarks.support.terminal import JAMBO, Terminal

NAMES = ["Al❤️", "👍🏽", "1️⃣", "🇰🇪", "☰", "किरण", "முருகன்", "สมศักดิ์", "山田", "민준", "علي", "Zoë"]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("terminal_width", [1, 2])
def test_what_follows_a_name_is_in_place_however_wide_a_terminal_draws_it(
    monkeypatch, name, terminal_width
):
    monkeypatch.setattr(pyte.screens, "wcwidth", lambda c: terminal_width if c > "ԯ" else 1)
    patch_process()
    screen = pyte.Screen(40, 1)
    pyte.Stream(screen).feed(pin_widths(f"|{name}|"))
    assert screen.cursor.x == cell_len(f"|{name}|") == 2 + sum(map(cell_len, name))


def test_a_name_that_starts_with_a_combining_mark_can_be_cut():
    assert cut("\u0301abcdef", 3) == "\u0301ab…"


@pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")
def test_the_table_lines_up_in_tmux(tmp_path):
    (tmp_path / "settings.json").write_text(json.dumps(SETTINGS | {"name": "Al❤️ किरण 👍🏽"}))
    tmux = ["tmux", "-u", "-f", "/dev/null", "-S", tmp_path / "tmux"]

    def rows_once(text):
        deadline = time.monotonic() + 60
        while text not in (
            shown := subprocess.check_output([*tmux, "capture-pane", "-p"]).decode()
        ):
            assert time.monotonic() < deadline, shown
            time.sleep(0.1)
        return shown.splitlines()

    game = [*JAMBO, "play", "--opponent", "human:山田☰", "--seed", "1"]
    subprocess.run([*tmux, "new", "-d", "-x80", "-y24", "env", "LC_ALL=C.UTF-8", *game], check=True)
    try:
        rows = rows_once("look away")
    finally:
        subprocess.run([*tmux, "kill-server"], check=True)
    patch_process()
    named = [row for row in rows if "Al❤ किरण 👍" in row and row[-1] in "│╮╯"]
    assert named
    assert {cell_len(row.replace("☰", "=")) for row in named} == {80}


@pytest.mark.parametrize(
    ("term", "locale", "is_ascii"),
    [
        ("vt100", "C", True),
        ("vt220", "en_US.UTF-8", False),
        ("xterm", "POSIX", False),
        ("xterm", "de_DE.ISO-8859-1", True),
        ("", "sr_RS.utf8@latin", False),
    ],
)
def test_the_charset_decides_or_else_the_terminal(term, locale, is_ascii):
    assert lacks_unicode(term, {"LANG": locale}) == is_ascii


@pytest.mark.parametrize(
    ("variables", "is_ascii"),
    [
        ({"TERM": "vt100", "LC_ALL": "C"}, True),
        ({"TERM": "vt100", "LANG": "C"}, True),
        ({"TERM": "no-such-terminal", "LC_ALL": "C.UTF-8", "COLUMNS": "9"}, False),
    ],
)
def test_a_local_terminal_is_judged_by_the_same_rule(variables, is_ascii):
    unset = dict.fromkeys(("LC_ALL", "LC_CTYPE", "LANG", "PYTHONUTF8", "COLORTERM"), "")
    with Terminal(JAMBO, **unset | variables) as terminal:
        terminal.until("q quit")
        assert terminal.transcript.isascii() == is_ascii


def test_a_dumb_terminal_is_shown_the_way_to_plain_text():
    with Terminal(JAMBO, TERM="dumb") as terminal:
        assert terminal.wait() == 1
        assert b"--plain" in terminal.transcript
        assert b"\x1b" not in terminal.transcript
