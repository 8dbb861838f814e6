"""Reading the parts of an address, which anyone may have typed."""

import re

from jambo_tui.page import Refused


def number_in(part: str) -> int:
    if not re.fullmatch("[0-9]{1,6}", part):
        raise Refused("There is no such page.")
    return int(part)


def seat_in(part: str) -> int:
    """An address counts the seats from 1."""
    if part not in ("1", "2"):
        raise Refused("There is no such page.")
    return int(part) - 1
