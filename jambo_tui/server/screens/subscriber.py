"""How a screen learns what other visitors do."""

import asyncio
from collections.abc import Callable
from contextvars import Context
from typing import cast

from textual import events, on
from textual.message import Message
from textual.message_pump import MessagePump

from jambo_tui.listeners import Listeners
from jambo_tui.server.screens.base_app import BaseVisitorApp


class ServerUpdate(Message, bubble=False):
    def can_replace(self, message: Message) -> bool:
        return isinstance(message, ServerUpdate)


class Subscriber(MessagePump):
    """A screen that listens to the lobby or a game, until it closes or its app crashes."""

    def subscribe(self, listeners: Listeners) -> None:
        """Have `on_server_update` called after every change."""
        self.add_cleanup(listeners.add(self.post_update))

    def add_cleanup(self, undo: Callable[[], object]) -> None:
        visitor_app(self).cleanups.setdefault(self, []).append(undo)

    @on(events.Unmount)
    def run_cleanups(self) -> None:
        visitor_app(self).run_cleanups(self)

    def schedule_update(self, seconds: float) -> asyncio.TimerHandle:
        """Have `on_server_update` called once."""
        # Even cancelled, a timer keeps its context until it is due, and with the usual one the app.
        return asyncio.get_running_loop().call_later(seconds, self.post_update, context=Context())

    def post_update(self) -> None:
        # It has to be a message: called directly, a widget would take the caller's app for its own.
        self.post_message(ServerUpdate())


def visitor_app(node: MessagePump) -> BaseVisitorApp:
    return cast(BaseVisitorApp, node.app)
