"""A match against an opponent whose moves are written down beforehand."""

from collections.abc import Mapping, Sequence
from typing import Any

from jambo_tui.engine import match_support
from jambo_tui.match.match import Match
from jambo_tui.match.setup import Setup
from jambo_tui.processes import WorkerPool
from jambo_tui.replay import Player

_SCRIPTED = 1


class ScriptedMatch(Match):
    """A match between a person in seat 0 and a script. It is not saved."""

    def __init__(
        self,
        players: tuple[Player, Player],
        position: Mapping[str, Any],
        script: Sequence[str],
        workers: WorkerPool,
    ) -> None:
        self._script = script
        super().__init__(Setup(players, 0, position).deal(None, "tutorial"), workers)

    @property
    def people(self) -> list[int]:
        return [1 - _SCRIPTED]

    def start(self) -> None:
        """Start no AI: the script makes the opponent's moves, even the Dummy's."""

    def _forced_move(self) -> str | None:
        if self._game.to_move != _SCRIPTED:
            return super()._forced_move()
        if match_support.is_forced_pass(self._game):
            return "pass"
        moves = [moment.move for moment in self.history if moment.recorded]
        return self._script[sum(move is not None and move.seat == _SCRIPTED for move in moves)]
