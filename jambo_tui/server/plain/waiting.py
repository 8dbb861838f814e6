"""Waiting for another person, with a way to give up."""

import asyncio
from collections.abc import Callable

from jambo_tui.listeners import Listeners
from jambo_tui.plain.choices import words_of
from jambo_tui.plain.dialogue import QUITTING, Dialogue, Quit


async def wait_for(
    dialogue: Dialogue, changes: Listeners, is_done: Callable[[], object], *other_ways_out: str
) -> str:
    """Until it is done, or the visitor types `back` or another way out, which is returned."""
    changed = asyncio.Event()
    unsubscribe = changes.add(changed.set)
    try:
        while not is_done():
            changed.clear()
            if (line := await dialogue.read_until(changed)) is None:
                continue
            if (typed := " ".join(words_of(line))) in QUITTING:
                raise Quit
            if typed in ("back", "menu", *other_ways_out):
                return typed
            if not await dialogue.send_if_message(line):
                dialogue.say("Still waiting. Type back to stop.")
        return ""
    finally:
        unsubscribe()
