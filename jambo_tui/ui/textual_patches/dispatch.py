"""Quicker forms of three look-ups that Textual makes for every message."""

from collections.abc import Callable, Iterator
from functools import cache
from inspect import isawaitable
from typing import Any

from textual import _callback
from textual.dom import DOMNode, NoScreen
from textual.message import Message
from textual.message_pump import MessagePump
from textual.screen import Screen

_get_dispatch_methods = MessagePump._get_dispatch_methods


@cache
def _named_handlers(
    receiver: type, method_name: str, message: type
) -> list[tuple[type, str]] | None:
    """The class and the name of each. None if `@on` names a handler, which may have a selector."""
    handlers = []
    for cls in receiver.__mro__:
        members = vars(cls)
        if not members.get("_decorated_handlers", {}).keys().isdisjoint(message.__mro__):
            return None
        name = f"_{method_name}" if members.get(f"_{method_name}") else method_name
        if members.get(name) and not getattr(members[name], "_textual_on", None):
            handlers.append((cls, name))
    return handlers


def _dispatch_methods(
    pump: MessagePump, method_name: str, message: Message
) -> Iterator[tuple[type, Callable[..., Any]]]:
    handlers = _named_handlers(pump.__class__, method_name, message.__class__)  # type: ignore[arg-type]
    if handlers is None:
        yield from _get_dispatch_methods(pump, method_name, message)
        return
    for cls, name in handlers:
        if message._no_default_action:
            return
        yield cls, vars(cls)[name].__get__(pump, cls)


def _screen_of(node: MessagePump | None) -> Screen[Any]:
    """Textual's own imports `Screen` at each call."""
    while node is not None:
        if isinstance(node, Screen):
            return node
        node = node._parent
    raise NoScreen("node has no screen")


async def _invoke(callback: Callable[..., object], *arguments: object) -> object:
    """Textual's own inspects the signature of each deferred call, which is offered no arguments."""
    if arguments:
        arguments = arguments[: _callback.count_parameters(callback)]
    result = callback(*arguments)
    return await result if isawaitable(result) else result


PATCHES = (
    (_callback, "_invoke", _invoke),
    (MessagePump, "_get_dispatch_methods", _dispatch_methods),
    (DOMNode, "screen", property(_screen_of)),
)
