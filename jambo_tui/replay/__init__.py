"""Replay files: recording a game, reading it back, and stepping through it.

docs/replay-format.md describes the format.
"""

from jambo_tui.replay.cursor import Cursor, Perspective
from jambo_tui.replay.framing import ReplayError
from jambo_tui.replay.header import GameKind, Header, Player
from jambo_tui.replay.reader import load
from jambo_tui.replay.recorder import Recorder
from jambo_tui.replay.records import Reason, Replay, ReplayStep, Resignation

# Earlier names, which keep working.
Eyes = Perspective
Kind = GameKind
Step = ReplayStep

__all__ = [
    "Cursor",
    "Eyes",
    "GameKind",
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
