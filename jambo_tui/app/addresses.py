"""The parts of an address, which anyone may have typed."""

import re
from pathlib import Path

from jambo_tui.page import Refused
from jambo_tui.paths import SAMPLE_REPLAYS, Home

NO_SUCH_PAGE = "There is no such page."


def replay_name(home: Home, path: Path | None) -> str:
    """Empty for a game that is not in the player's own list, which no name would find."""
    return path.stem if path and path.parent in (home.replays, SAMPLE_REPLAYS) else ""


def number_in(part: str) -> int:
    if not re.fullmatch("[0-9]{1,6}", part):
        raise Refused(NO_SUCH_PAGE)
    return int(part)


def seat_in(part: str) -> int:
    """An address counts the seats from 1."""
    if part not in ("1", "2"):
        raise Refused(NO_SUCH_PAGE)
    return int(part) - 1
