"""Turning a move into key presses."""

import copy
from collections import deque


def keys_for(selection, move):
    """The fewest keys that choose a move."""
    if move.startswith("bid ") and selection.question.bids:
        return [*move.removeprefix("bid "), "b"]
    paths = deque([(selection, [])])
    seen = set()
    while paths:
        here, path = paths.popleft()
        if key := next((option.key for option in here.options if str(option.intent) == move), None):
            return [*path, key]
        for key in ("right", "tab", *(pick.key for pick in here.question.picks if pick.key)):
            there = copy.copy(here)
            if there.intent_of(key) is None and there.move(key) and id(there.pick) not in seen:
                seen.add(id(there.pick))
                paths.append((there, [*path, key]))
    raise AssertionError(f"no keys lead to {move}")
