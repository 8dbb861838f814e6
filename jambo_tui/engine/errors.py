"""What the engine raises."""


class IllegalMove(ValueError):
    """The move cannot be made now. The message says why."""


class UnknownMove(IllegalMove):
    """The text is not a move of Jambo at all."""
