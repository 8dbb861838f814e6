"""Telling a crowd of a change without holding up those who play."""

import asyncio
from collections.abc import Callable
from contextvars import Context

from jambo_tui.listeners import Listeners

_SECONDS_APART = 0.02


class StaggeredListeners(Listeners):
    """They are called one at a time, and each only once for all that changes while it waits."""

    def __init__(self) -> None:
        super().__init__()
        self._due: dict[Callable[[], object], None] = {}  # in order
        self._is_calling = False

    def add(self, listener: Callable[[], object]) -> Callable[[], None]:
        stop = super().add(listener)

        def remove() -> None:
            stop()
            self._due.pop(listener, None)

        return remove

    def call(self) -> None:
        self._due |= self._listeners
        if not self._is_calling:
            self._call_next()

    def _call_next(self) -> None:
        self._is_calling = bool(self._due)
        if self._due:
            # The usual context would keep the app of whoever made the change.
            loop = asyncio.get_running_loop()
            loop.call_later(_SECONDS_APART, self._call_next, context=Context())
            listener = next(iter(self._due))
            del self._due[listener]
            listener()
