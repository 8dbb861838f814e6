"""Drawing a screen once when it opens.

Textual draws it four or five times, as its size, its styles and its widgets settle, and on a
server everybody waits for each of those.
"""

import asyncio
from typing import Any
from weakref import WeakSet

from textual import events
from textual.screen import Screen

_MOST_ROUNDS = 50  # of the event loop; a screen that is still changing then is drawn as it is

_on_screen_resume = Screen._on_screen_resume
_compositor_refresh = Screen._compositor_refresh

settling: WeakSet[Screen[Any]] = WeakSet()


def _resume_undrawn(screen: Screen[Any], event: events.ScreenResume) -> None:
    if screen not in settling:
        settling.add(screen)
        asyncio.get_running_loop().call_soon(_settle, screen, _MOST_ROUNDS)
    _on_screen_resume(screen, event)


def _refresh_if_settled(screen: Screen[Any]) -> None:
    if screen in settling:
        screen._dirty_widgets.clear()  # the compositor has their regions
    else:
        _compositor_refresh(screen)


def _settle(screen: Screen[Any], rounds: int) -> None:
    if rounds and screen.is_running and screen.is_active:
        is_busy = any(node.message_queue_size for node in screen.walk_children(with_self=True))
        if is_busy or screen._layout_required or screen._repaint_required:
            if not is_busy:
                screen._on_timer_update()  # rather than wait for the next tick
            asyncio.get_running_loop().call_soon(_settle, screen, rounds - 1)
            return
    settling.discard(screen)
    screen.refresh()


PATCHES = (
    (Screen, "_on_screen_resume", _resume_undrawn),
    (Screen, "_compositor_refresh", _refresh_if_settled),
)
