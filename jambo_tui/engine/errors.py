"""The engine's exception, in a module of its own because that is not compiled."""


class IllegalMove(ValueError):
    """The move is unknown, or cannot be made now. The message says why."""
