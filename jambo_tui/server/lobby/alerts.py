"""Calling a visitor's attention to something, wherever in the app they are."""

from collections.abc import Callable

from jambo_tui.server.store.accounts import Account


class Alerts:
    def __init__(self) -> None:
        self._receivers: dict[Account, Callable[[str], object]] = {}

    def receive(self, account: Account, receiver: Callable[[str], object]) -> Callable[[], object]:
        """Like a listener, it may only post a message. Returns the function that removes it."""
        self._receivers[account] = receiver
        return lambda: self._receivers.pop(account, None)

    def send(self, account: Account, text: str) -> None:
        """A sentence, with the bell and the window's title. Nothing, if they are not online."""
        if (receiver := self._receivers.get(account)) is not None:
            receiver(text)
