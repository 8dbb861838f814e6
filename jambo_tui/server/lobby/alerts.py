"""Notifying the visitors who are online: one of them, or all in turn."""

import asyncio
from collections.abc import Callable, Iterable
from contextvars import Context

from jambo_tui.listeners import Listeners
from jambo_tui.server.store.accounts import Account

_SECONDS_APART = 0.02

Receiver = Callable[[str, str], object]  # it gets the text, and the address that a tap leads to


class Alerts:
    def __init__(self) -> None:
        self._receivers: dict[Account, Receiver] = {}
        self._followers: dict[str, Listeners] = {}  # by identity

    def receive(self, account: Account, receiver: Receiver) -> Callable[[], object]:
        """Register a receiver, which must return at once. Returns the function that removes it."""
        self._receivers[account] = receiver
        return lambda: self._receivers.pop(account, None)

    def send(self, account: Account, text: str, address: str = "") -> None:
        """Alert a player, if they are online, and wake their `wait`."""
        self.games_changed([account.identity])
        if (receiver := self._receivers.get(account)) is not None:
            receiver(text, address)

    def follow_games(self, account: Account, listener: Callable[[], object]) -> Callable[[], None]:
        """Call `listener` when the player's games may have changed. Returns its remover."""
        remove = self._followers.setdefault(account.identity, Listeners()).add(listener)

        def stop() -> None:
            remove()
            if not self._followers.get(account.identity):
                self._followers.pop(account.identity, None)

        return stop

    def games_changed(self, identities: Iterable[str] | None = None) -> None:
        """Call the listeners of these players, or of everyone."""
        for identity in list(self._followers if identities is None else identities):
            if (listeners := self._followers.get(identity)) is not None:
                listeners.call()


class StaggeredListeners(Listeners):
    """Listeners that are called a moment apart, so that a crowd does not hold up a game."""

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
