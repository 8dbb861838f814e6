"""Replay files: recording a game, reading it back, and stepping through it.

docs/formats.md describes the format.
"""

from jambo_tui.replay.cursor import Cursor, Perspective
from jambo_tui.replay.framing import ReplayError
from jambo_tui.replay.reader import load
from jambo_tui.replay.recorder import Recorder
from jambo_tui.replay.records import GameKind, Header, Player, Reason, Replay

__all__ = [
    "Cursor",
    "GameKind",
    "Header",
    "Perspective",
    "Player",
    "Reason",
    "Recorder",
    "Replay",
    "ReplayError",
    "load",
]
