"""Bindings that still work with Caps Lock on."""

from textual.binding import Binding


def bind(keys: str, action: str, *, priority: bool = False) -> Binding:
    """`keys` are Textual's names, with commas between."""
    names = keys.split(",")
    capitals = [name.upper() for name in names if len(name) == 1 and name.isalpha()]
    return Binding(",".join([*names, *capitals]), action, priority=priority)
