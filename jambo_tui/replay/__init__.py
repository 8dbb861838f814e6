"""Replay files: recording a game, reading it back, and stepping through it.

docs/replay-format.md describes the format.
"""

from jambo_tui.replay.cursor import Cursor, Perspective
from jambo_tui.replay.errors import ReplayError
from jambo_tui.replay.header import Header, Kind, Player
from jambo_tui.replay.reader import load
from jambo_tui.replay.recorder import Recorder
from jambo_tui.replay.records import Reason, Resignation, Step
from jambo_tui.replay.replay import Replay

Eyes = Perspective

__all__ = [
    "Cursor",
    "Eyes",
    "Header",
    "Kind",
    "Perspective",
    "Player",
    "Reason",
    "Recorder",
    "Replay",
    "ReplayError",
    "Resignation",
    "Step",
    "load",
]
