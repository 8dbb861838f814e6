"""Opponents against each other: many games, on all cores, with seats swapped on the same deals."""

from jambo_tui.arena.game import Entrant, Result
from jambo_tui.arena.series import Series
from jambo_tui.arena.tally import Tally
from jambo_tui.arena.workers import ArenaError

__all__ = ["ArenaError", "Entrant", "Result", "Series", "Tally"]
