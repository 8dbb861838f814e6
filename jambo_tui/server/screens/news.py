"""How a screen hears of what other visitors do."""

import asyncio
from collections.abc import Callable
from contextvars import Context
from typing import TYPE_CHECKING, cast

from textual.dom import DOMNode
from textual.message import Message

from jambo_tui.server.duel import Listeners

if TYPE_CHECKING:
    from jambo_tui.server.app import VisitorApp


class News(Message, bubble=False):
    def can_replace(self, message: Message) -> bool:
        return isinstance(message, News)


def subscribe(node: DOMNode, listeners: Listeners) -> Callable[[], None]:
    """Have `on_news` called until the returned function is.

    It has to be a message: called directly, a widget would take the caller's app for its own.
    """
    return listeners.add(lambda: node.post_message(News()))


def remind(node: DOMNode, seconds: float) -> Callable[[], None]:
    """Have `on_news` called once, unless the returned function is called first."""
    # Even cancelled, a timer keeps its context until it is due, and with the usual one the app.
    loop = asyncio.get_running_loop()
    return loop.call_later(seconds, lambda: node.post_message(News()), context=Context()).cancel


def visitor(node: DOMNode) -> "VisitorApp":
    return cast("VisitorApp", node.app)
