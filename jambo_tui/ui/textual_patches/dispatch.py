"""Finding a message's handlers once for each class, rather than for each message."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from textual.message import Message
from textual.message_pump import MessagePump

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


PATCHES = ((MessagePump, "_get_dispatch_methods", _dispatch_methods),)
