"""The rules of Jambo, with no input or output.

The names below and the event classes of `events` are public. The other modules are private.
"""

from jambo_tui.engine.core.moves import Move
from jambo_tui.engine.errors import IllegalMove, UnknownMove
from jambo_tui.engine.events import Event
from jambo_tui.engine.game import Game, View

__all__ = ["Event", "Game", "IllegalMove", "Move", "UnknownMove", "View"]
