"""Opponents against each other: many games, on all cores, with seats swapped on the same deals."""

from jambo_tui.arena.bout import Entrant, Result
from jambo_tui.arena.contest import ArenaError, Contest
from jambo_tui.arena.tally import Tally

__all__ = ["ArenaError", "Contest", "Entrant", "Result", "Tally"]
