"""The plain menu opens without what only a game needs."""

import subprocess
import sys


def test_the_menu_loads_neither_the_table_nor_the_coach():
    command = [sys.executable, "-X", "importtime", "-m", "jambo_tui", "--plain"]
    done = subprocess.run(command, input="quit\n", capture_output=True, text=True, check=True)
    assert "Jambo menu" in done.stdout
    assert "jambo_tui.plain.app" in done.stderr
    for module in ("jambo_tui.plain.table", "jambo_tui.coach", "pydantic"):
        assert module not in done.stderr
