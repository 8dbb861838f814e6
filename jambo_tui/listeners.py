"""Callbacks for a change in a match, in the lobby or at a table."""

from collections.abc import Callable


class Listeners:
    """A set of callbacks. They run in the app that made the change, so may only post a message."""

    def __init__(self) -> None:
        self._listeners: dict[Callable[[], object], None] = {}

    def __len__(self) -> int:
        return len(self._listeners)

    def add(self, listener: Callable[[], object]) -> Callable[[], None]:
        """Add a listener, and return the function that removes it."""
        self._listeners[listener] = None
        return lambda: self._listeners.pop(listener, None)

    def call(self) -> None:
        for listener in self._listeners.copy():
            listener()
