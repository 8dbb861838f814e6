"""Bindings that still work with Caps Lock on, and hooks for keys that no binding can name."""

from textual import events
from textual.binding import Binding


def bind(
    keys: str, action: str, description: str = "", note: str = "", *, priority: bool = False
) -> Binding:
    """`keys` are Textual's names, with commas between."""
    names = keys.split(",")
    capitals = [name.upper() for name in names if len(name) == 1 and name.isalpha()]
    return Binding(
        ",".join([*names, *capitals]), action, description, tooltip=note, priority=priority
    )


class KeyInterceptor:
    """For the focused widget, or a screen with none: sees each key just before the bindings do."""

    def intercept(self, event: events.Key) -> bool:
        """Returns whether it took the key."""
        raise NotImplementedError


class TypingScreen(KeyInterceptor):
    """Opens for typing, so it also gets the letters that arrive with the key that opens it."""


class HeldKeyListener:
    """For a screen. Any other hears a key that is held down only once."""

    def repeat_key(self, key: str) -> None:
        raise NotImplementedError
