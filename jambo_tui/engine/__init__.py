"""The rules of Jambo, with no input or output.

docs/bots.md describes its public names.
"""

from jambo_tui.engine.core.moves import Move
from jambo_tui.engine.errors import IllegalMove
from jambo_tui.engine.events import Event
from jambo_tui.engine.game import Game, View

__all__ = ["Event", "Game", "IllegalMove", "Move", "View"]
