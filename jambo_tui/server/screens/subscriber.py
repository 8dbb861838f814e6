"""How a screen hears of what other visitors do."""

import asyncio
from collections.abc import Callable
from contextvars import Context
from typing import TYPE_CHECKING, cast

from textual.message import Message
from textual.message_pump import MessagePump

from jambo_tui.listeners import Listeners

if TYPE_CHECKING:
    from jambo_tui.server.screens.app import VisitorApp


class News(Message, bubble=False):
    def can_replace(self, message: Message) -> bool:
        return isinstance(message, News)


class Subscriber(MessagePump):
    """A screen with ties to the lobby or a table, which end when it closes or its app crashes."""

    def subscribe(self, listeners: Listeners) -> None:
        """Have `on_news` called after every change."""
        self.tie(listeners.add(self._post_news))

    def tie(self, undo: Callable[[], object]) -> None:
        visitor(self).ties.setdefault(self, []).append(undo)

    def untie(self) -> None:
        visitor(self).untie(self)

    def remind(self, seconds: float) -> asyncio.TimerHandle:
        """Have `on_news` called once."""
        # Even cancelled, a timer keeps its context until it is due, and with the usual one the app.
        return asyncio.get_running_loop().call_later(seconds, self._post_news, context=Context())

    def _on_unmount(self) -> None:
        self.untie()

    def _post_news(self) -> None:
        # It has to be a message: called directly, a widget would take the caller's app for its own.
        self.post_message(News())


def visitor(node: MessagePump) -> "VisitorApp":
    return cast("VisitorApp", node.app)
