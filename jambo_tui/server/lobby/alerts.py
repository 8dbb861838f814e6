"""Calling a visitor's attention to something, wherever in the app they are."""

from collections.abc import Callable, Iterable

from jambo_tui.listeners import Listeners
from jambo_tui.server.store.accounts import Account


class Alerts:
    def __init__(self) -> None:
        self._receivers: dict[Account, Callable[[str], object]] = {}
        self._followers: dict[str, Listeners] = {}  # by identity

    def receive(self, account: Account, receiver: Callable[[str], object]) -> Callable[[], object]:
        """Like a listener, it may only post a message. Returns the function that removes it."""
        self._receivers[account] = receiver
        return lambda: self._receivers.pop(account, None)

    def send(self, account: Account, text: str) -> None:
        """A sentence, with the bell and the window's title. Nothing, if they are not online."""
        if (receiver := self._receivers.get(account)) is not None:
            receiver(text)

    def follow_games(self, account: Account, listener: Callable[[], object]) -> Callable[[], None]:
        """Have it called when their list of games may have changed, as by `Listeners.add`."""
        remove = self._followers.setdefault(account.identity, Listeners()).add(listener)

        def stop() -> None:
            remove()
            if not self._followers.get(account.identity):
                self._followers.pop(account.identity, None)

        return stop

    def games_changed(self, identities: Iterable[str] | None = None) -> None:
        """For these players, or else for all."""
        for identity in list(self._followers if identities is None else identities):
            if (listeners := self._followers.get(identity)) is not None:
                listeners.call()
